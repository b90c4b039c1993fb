#include "map/flood.h"

#include "base/memory.h"
#include "base/task.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void flood_free(struct flood *flood)
{
    free(flood->depth);
    free(flood->order);
    *flood = (struct flood){.diagonals = flood->diagonals};
}

void flood_clear(struct flood *flood, const struct map *map)
{
    if (!flood->depth || flood->width != map->width || flood->height != map->height) {
        flood_free(flood);
        flood->depth = allocate(map_area(map), sizeof *flood->depth);
        flood->order = allocate(map_area(map), sizeof *flood->order);
        flood->width = map->width;
        flood->height = map->height;
    }
    /* Undoing only what was reached keeps a short flood cheap on a large map. */
    if (flood->count > map_area(map) / 16)
        memset(flood->depth, 0, sizeof *flood->depth * map_area(map));
    else
        for (int i = 0; i < flood->count; i++)
            flood->depth[map_index(map, cell_widen(flood->order[i]))] = 0;
    flood->count = flood->next = 0;
    flood->wall_hash = 0;
}

static inline void reach(struct flood *flood, const struct map *map, struct cell cell, int depth)
{
    if (!map_open(map, cell) || flood->depth[map_index(map, cell)] != 0)
        return;
    flood->depth[map_index(map, cell)] = depth;
    flood->order[flood->count++] = (struct small_cell){(uint16_t)cell.x, (uint16_t)cell.y};
}

/* Spreads from at most so many more cells, and returns whether that was all there was to do.
 * It also stops once the wanted depth is known, unless that is NULL. */
static bool spread(struct flood *flood, const struct map *map, int limit, int most,
                   const int32_t *wanted)
{
    enum { CELLS_PER_CHECK = 256 };
    int next = flood->next;
    for (; next < flood->count; next++) {
        const struct cell cell = cell_widen(flood->order[next]);
        const int depth = flood->depth[map_index(map, cell)];
        if (depth > limit)
            break;
        if ((wanted && *wanted) || (next % CELLS_PER_CHECK == 0 && next > flood->next &&
                                    (next - flood->next >= most || task_abandoned()))) {
            flood->next = next;
            return false;
        }
        reach(flood, map, cell_step(cell, EAST), depth + 1);
        reach(flood, map, cell_step(cell, SOUTH), depth + 1);
        reach(flood, map, cell_step(cell, WEST), depth + 1);
        reach(flood, map, cell_step(cell, NORTH), depth + 1);
        for (int corner = 0; flood->diagonals && corner < 4; corner++)
            reach(flood, map,
                  (struct cell){cell.x + (corner & 1 ? 1 : -1), cell.y + (corner & 2 ? 1 : -1)},
                  depth + 1);
    }
    flood->next = flood->count;
    return true;
}

bool flood_from_all(struct flood *flood, const struct map *map, const struct cell *origins,
                    int count)
{
    flood_clear(flood, map);
    for (int i = 0; i < count; i++)
        reach(flood, map, origins[i], 1);
    return spread(flood, map, ANY_LENGTH, ANY_LENGTH, NULL);
}

bool flood_add(struct flood *flood, const struct map *map, struct cell origin, int limit)
{
    reach(flood, map, origin, 1);
    return spread(flood, map, limit, ANY_LENGTH, NULL);
}

/* Begins afresh, unless it is the flood that was last worked on. */
static void resume(struct flood *flood, const struct map *map, struct cell origin, int limit)
{
    if (!flood->depth || flood->wall_hash != map->wall_hash || !cell_equal(flood->origin, origin) ||
        flood->limit != limit) {
        flood_clear(flood, map);
        reach(flood, map, origin, 1);
        flood->wall_hash = map->wall_hash;
        flood->origin = origin;
        flood->limit = limit;
    }
}

bool flood_partly(struct flood *flood, const struct map *map, struct cell origin, int limit,
                  int most)
{
    resume(flood, map, origin, limit);
    return spread(flood, map, limit, most, NULL);
}

bool flood_from(struct flood *flood, const struct map *map, struct cell origin, int limit)
{
    return flood_partly(flood, map, origin, limit, ANY_LENGTH);
}

bool flood_until(struct flood *flood, const struct map *map, struct cell origin, struct cell wanted)
{
    resume(flood, map, origin, ANY_LENGTH);
    const int32_t *depth = &flood->depth[map_index(map, wanted)];
    return *depth > 0 || spread(flood, map, ANY_LENGTH, ANY_LENGTH, depth) || *depth > 0;
}

enum direction flood_downhill(const struct flood *flood, const struct map *map, struct cell cell)
{
    const int length = flood_length(flood, map, cell);
    for (enum direction direction = EAST; length > 0 && direction < NO_DIRECTION; direction++)
        if (flood_length(flood, map, cell_step(cell, direction)) == length - 1)
            return direction;
    return NO_DIRECTION;
}

static struct cell nearest_to_centre(const struct map *map, const struct small_cell *cells,
                                     int count)
{
    double centre_x = 0, centre_y = 0;
    for (int i = 0; i < count; i++) {
        centre_x += cells[i].x;
        centre_y += cells[i].y;
    }
    centre_x /= count;
    centre_y /= count;

    struct cell best = {0, 0};
    double least = HUGE_VAL;
    for (int i = 0; i < count; i++) {
        const struct cell cell = cell_widen(cells[i]);
        const double dx = cell.x - centre_x, dy = cell.y - centre_y, square = dx * dx + dy * dy;
        if (square < least || (square == least && map_index(map, cell) < map_index(map, best))) {
            least = square;
            best = cell;
        }
    }
    return best;
}

static struct cell find_centre(const struct map *map, const uint8_t *left_out)
{
    struct flood flood = {0};
    flood_clear(&flood, map);
    int largest_first = 0, largest_count = 0;
    for (int i = 0; i < map_area(map) && flood.count < map->open_count; i++) {
        const int first = flood.count;
        if (left_out && left_out[i])
            continue;
        if (!flood_add(&flood, map, map_cell(map, i), ANY_LENGTH))
            break;
        if (flood.count - first > largest_count) {
            largest_first = first;
            largest_count = flood.count - first;
        }
    }
    const struct cell centre = nearest_to_centre(map, flood.order + largest_first, largest_count);
    flood_free(&flood);
    return centre;
}

struct cell flood_centre(const struct map *map)
{
    return find_centre(map, NULL);
}

struct cell flood_centre_inside(const struct map *map)
{
    return find_centre(map, map->outside);
}

void flood_find_outside(struct map *map, const uint8_t *blank)
{
    enum { OUTSIDE = 1, MARKED, POCKET_RATIO = 16 };
    uint8_t *outside = allocate(map_area(map), 1);
    for (int i = 0; i < map->start_count; i++)
        outside[map_index(map, map->starts[i])] = MARKED;
    if (map->has_target)
        outside[map_index(map, map->target)] = MARKED;
    struct flood flood = {0};
    flood_clear(&flood, map);
    int count = 0;
    for (struct cell cell = {0, 0}; cell.y < map->height; cell.y++) {
        const bool whole_row = cell.y == 0 || cell.y == map->height - 1 || map->width == 1;
        for (cell.x = 0; cell.x < map->width; cell.x += whole_row ? 1 : map->width - 1) {
            const int first = flood.count;
            bool is_void = blank[map_index(map, cell)] && flood_add(&flood, map, cell, ANY_LENGTH);
            for (int i = first; is_void && i < flood.count; i++) {
                const int index = map_index(map, cell_widen(flood.order[i]));
                is_void = blank[index] && outside[index] != MARKED;
            }
            for (int i = first; is_void && i < flood.count; i++, count++)
                outside[map_index(map, cell_widen(flood.order[i]))] = OUTSIDE;
        }
    }
    flood_free(&flood);
    /* A maze whose floor is blank and reaches the edge is not outside, even if a few cells are
     * sealed off. */
    bool mere_pockets = (map->open_count - count) * (int64_t)POCKET_RATIO < count;
    for (struct cell cell = {0, 0}; cell.y < map->height; cell.y++)
        for (cell.x = 0; cell.x < map->width; cell.x++) {
            const int i = map_index(map, cell);
            mere_pockets &= !map_open(map, cell) || (blank[i] && outside[i] != MARKED);
            outside[i] = outside[i] == OUTSIDE;
        }
    free(map->outside);
    map->outside = count > 0 && count < map->open_count && !mere_pockets ? outside : NULL;
    if (!map->outside)
        free(outside);
}
