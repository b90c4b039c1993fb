/* Breadth-first floods over the floor, four ways or eight: shortest routes and regions. */
#ifndef SCURRY_MAP_FLOOD_H
#define SCURRY_MAP_FLOOD_H

#include "base/bounds.h"
#include "map/map.h"

enum { NO_ROUTE = -1, ANY_LENGTH = MAX_MAP_SIDE * MAX_MAP_SIDE };

/* A cell in half the room, for lists as long as a map. */
struct small_cell {
    uint16_t x, y;
};

/* Starts zeroed, and may be used again on any map. */
struct flood {
    int32_t *depth;           /* for each cell, its route's length plus one; 0 if not reached */
    struct small_cell *order; /* the cells reached, nearest first */
    int count;
    int next; /* the first of them that has not been spread from */
    int width, height;
    bool diagonals; /* are steps too, if their own cell is open; set it before the first use */

    /* What flood_from() last worked out, so that asking again costs nothing. */
    uint64_t wall_hash;
    struct cell origin;
    int limit;
};

/*
 * Finds every route of at most `limit` steps to the origin. There are none to a wall.
 * It is false if the task was abandoned: the routes found so far are right, and asking again goes
 * on from there.
 */
bool flood_from(struct flood *flood, const struct map *map, struct cell origin, int limit);

/* The same, but it also stops after about `most` more cells. */
bool flood_partly(struct flood *flood, const struct map *map, struct cell origin, int limit,
                  int most);

/* The same for any length, but it stops as soon as it has reached a cell of the map. */
bool flood_until(struct flood *flood, const struct map *map, struct cell origin,
                 struct cell wanted);

/* Finds the routes to the nearest of several origins, afresh. */
bool flood_from_all(struct flood *flood, const struct map *map, const struct cell *origins,
                    int count);

/* Empties the flood. Each flood_add() then appends the region around a cell, if it is new. */
void flood_clear(struct flood *flood, const struct map *map);
bool flood_add(struct flood *flood, const struct map *map, struct cell origin, int limit);

void flood_free(struct flood *flood);

/* The first of east, south, west and north that shortens the route from a cell. */
enum direction flood_downhill(const struct flood *flood, const struct map *map, struct cell cell);

/*
 * Sets map->outside to the void round a walled level: each region that touches the map's edge and
 * is all blank, by a byte for each cell. Nothing is outside unless some floor is left, nor is a
 * region with a mark in it.
 */
void flood_find_outside(struct map *map, const uint8_t *blank);

/* The open cell nearest the centre of the largest region, of a map that has floor. */
struct cell flood_centre(const struct map *map);

/* The same, leaving out the map's outside. */
struct cell flood_centre_inside(const struct map *map);

static inline struct cell cell_widen(struct small_cell cell)
{
    return (struct cell){cell.x, cell.y};
}

/* The length of the shortest route from a cell, or NO_ROUTE. */
static inline int flood_length(const struct flood *flood, const struct map *map, struct cell cell)
{
    return map_contains(map, cell) ? flood->depth[map_index(map, cell)] - 1 : NO_ROUTE;
}

#endif
