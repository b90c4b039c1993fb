#include "map/map.h"

#include "base/hash.h"
#include "base/memory.h"

#include "base/file.h"
#include "map/objects.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

void map_init(struct map *map, int width, int height)
{
    *map = (struct map){
        .width = width,
        .height = height,
        .wall = allocate((size_t)width, (size_t)height),
        .open_count = width * height,
        .wall_hash = hash_add(hash_add(0, (uint64_t)width), (uint64_t)height),
    };
}

void map_copy(struct map *copy, const struct map *map)
{
    contents_share(map->contents);
    *copy = *map;
    copy->wall = duplicate(map->wall, map_area(map), 1);
    copy->outside = map->outside ? duplicate(map->outside, map_area(map), 1) : NULL;
    copy->starts = duplicate(map->starts, map->start_count, sizeof *map->starts);
    copy->goals = duplicate(map->goals, map->goal_count, sizeof *map->goals);
    copy->start_capacity = map->start_count;
    copy->goal_capacity = map->goal_count;
}

void map_free(struct map *map)
{
    contents_release(map->contents);
    free(map->wall);
    free(map->starts);
    free(map->goals);
    free(map->outside);
    *map = (struct map){0};
}

void map_set_wall(struct map *map, struct cell cell, bool wall)
{
    const int index = map_index(map, cell);
    if (map->wall[index] == wall)
        return;
    map->wall[index] = wall;
    map->open_count += wall ? -1 : 1;
    map->wall_hash ^= hash_add(0, (uint64_t)index);
}

void map_add_start(struct map *map, struct cell cell)
{
    map->starts = grow(map->starts, &map->start_capacity, map->start_count + 1, sizeof cell);
    map->starts[map->start_count++] = cell;
}

void map_add_goal(struct map *map, struct cell cell)
{
    map->goals = grow(map->goals, &map->goal_capacity, map->goal_count + 1, sizeof cell);
    map->goals[map->goal_count++] = cell;
}

bool map_is_goal(const struct map *map, struct cell cell)
{
    for (int i = 0; i < map->goal_count; i++)
        if (cell_equal(map->goals[i], cell))
            return true;
    return false;
}

void map_take_mark(struct map *map, struct cell cell, char mark)
{
    if (mark == '&')
        map_add_start(map, cell);
    if (mark == '@' && !map->has_target) {
        map->has_target = true;
        map->target = cell;
    }
}

void map_set_label(char label[static MAP_LABEL_SIZE], const char *text)
{
    size_t length = strnlen(text, MAP_LABEL_SIZE - 1);
    while (length > 0 && (text[length] & 0xc0) == 0x80)
        length--;
    while (length > 0 && text[length - 1] == ' ')
        length--;
    memcpy(label, text, length);
    label[length] = '\0';
}

const char *map_short_name(const struct map *map)
{
    return file_base_name(map->name);
}

void map_drop_buried_starts(struct map *map)
{
    int kept = 0;
    for (int i = 0; i < map->start_count; i++)
        if (map_open(map, map->starts[i]))
            map->starts[kept++] = map->starts[i];
    map->start_count = kept;
}

struct cell map_nearest_open(const struct map *map, struct cell cell)
{
    for (int reach = 0; reach < map->width + map->height; reach++) {
        for (int dy = -reach; dy <= reach; dy++) {
            const int dx = reach - abs(dy);
            const struct cell west = {cell.x - dx, cell.y + dy}, east = {cell.x + dx, cell.y + dy};
            if (map_open(map, west))
                return west;
            if (map_open(map, east))
                return east;
        }
    }
    return cell;
}

void map_print_rows(FILE *stream, const struct map *map, unsigned marks)
{
    char *glyphs = allocate(map_area(map), 1);
    for (int i = 0; i < map_area(map); i++)
        glyphs[i] = map->wall[i] ? '#' : '.';
    for (int i = 0; marks & MARK_STARTS && i < map->start_count; i++)
        if (map_open(map, map->starts[i]))
            glyphs[map_index(map, map->starts[i])] = '&';
    if (marks & MARK_TARGET && map->has_target && map_open(map, map->target))
        glyphs[map_index(map, map->target)] = '@';
    for (int y = 0; y < map->height; y++)
        fprintf(stream, "%.*s\n", map->width, &glyphs[map_index(map, (struct cell){0, y})]);
    free(glyphs);
}

const char *direction_name(enum direction direction)
{
    static const char *const names[] = {"east", "south", "west", "north", "nowhere"};
    return names[direction];
}

double coordinate_shown(float coordinate, int decimals)
{
    const double last_in_cell = floor((double)coordinate) + 1 - pow(10, -decimals);
    return fmin((double)coordinate, last_in_cell);
}
