/* A grid of walls and floor, with the places that its author marked. */
#ifndef SCURRY_MAP_MAP_H
#define SCURRY_MAP_MAP_H

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct cell {
    int x, y;
};

/* In the order that breaks ties between routes. Each is a quarter turn past the one before. */
enum direction { EAST, SOUTH, WEST, NORTH, NO_DIRECTION };

enum { MAP_LABEL_SIZE = 256 };

struct map {
    int width, height;
    uint8_t *wall; /* row by row, 0 or 1; change it only through map_set_wall() */
    int open_count;
    uint64_t wall_hash; /* of the size and the walls: the key of every cache made from them */

    struct contents *contents; /* its objects and tiles (map/objects.h), or NULL */

    bool has_target;
    struct cell target;
    struct cell *starts;
    int start_count, start_capacity;

    struct cell *goals; /* the player wins on any of them */
    int goal_count, goal_capacity;

    /* What its file says beyond the grid. No run depends on these, and no scene keeps them. */
    bool target_is_marked; /* and is no default */

    float tile_pixels; /* the width of a cell in its game; 0 if not known */
    uint8_t *outside;  /* for each cell, 1 if it is floor but no part of the level; or NULL */

    bool bundled;
    char name[MAP_LABEL_SIZE];
    char caption[MAP_LABEL_SIZE];
};

/* All floor. */
void map_init(struct map *map, int width, int height);
void map_copy(struct map *copy, const struct map *map);
void map_free(struct map *map);

void map_set_wall(struct map *map, struct cell cell, bool wall);
void map_add_start(struct map *map, struct cell cell);
void map_add_goal(struct map *map, struct cell cell);
bool map_is_goal(const struct map *map, struct cell cell);

/* Puts the target on the first @, and a start on each &. Other characters mark nothing. */
void map_take_mark(struct map *map, struct cell cell, char mark);

/* Sets the name or the caption, cut between characters if it is too long. */
void map_set_label(char label[static MAP_LABEL_SIZE], const char *text);

/* Its name without any folders. */
const char *map_short_name(const struct map *map);

/* Forgets the start cells that have been walled over. */
void map_drop_buried_starts(struct map *map);

/* The open cell nearest to any cell of a map that has floor. */
struct cell map_nearest_open(const struct map *map, struct cell cell);

enum map_marks { MARK_STARTS = 1, MARK_TARGET = 2 };

/* The rows in the native format, with any of its marks. */
void map_print_rows(FILE *stream, const struct map *map, unsigned marks);

const char *direction_name(enum direction direction);

/* A coordinate that, printed to so many decimals, is not rounded up into the next cell. */
double coordinate_shown(float coordinate, int decimals);

static inline bool cell_equal(struct cell a, struct cell b)
{
    return a.x == b.x && a.y == b.y;
}

/* Across plus down. */
static inline int cell_gap(struct cell a, struct cell b)
{
    return abs(a.x - b.x) + abs(a.y - b.y);
}

static inline struct cell cell_step(struct cell cell, enum direction direction)
{
    return (struct cell){cell.x + (direction == EAST) - (direction == WEST),
                         cell.y + (direction == SOUTH) - (direction == NORTH)};
}

static inline int map_area(const struct map *map)
{
    return map->width * map->height;
}

static inline bool map_has_walls(const struct map *map)
{
    return map->open_count < map_area(map);
}

static inline int map_index(const struct map *map, struct cell cell)
{
    return cell.y * map->width + cell.x;
}

static inline struct cell map_cell(const struct map *map, int index)
{
    assert(map->width > 0);
    return (struct cell){index % map->width, index / map->width};
}

static inline bool map_contains(const struct map *map, struct cell cell)
{
    return (unsigned)cell.x < (unsigned)map->width && (unsigned)cell.y < (unsigned)map->height;
}

/* Whether the analyses count a cell. */
static inline bool map_is_inside(const struct map *map, int index)
{
    return !map->wall[index] && !(map->outside && map->outside[index]);
}

/* Outside the map counts as wall. */
static inline bool map_open(const struct map *map, struct cell cell)
{
    return map_contains(map, cell) && !map->wall[map_index(map, cell)];
}

#endif
