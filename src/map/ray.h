/* Exact rays through the grid. */
#ifndef SCURRY_MAP_RAY_H
#define SCURRY_MAP_RAY_H

#include "map/map.h"

/* From (x, y), which is on the map, to (x + dx, y + dy). */
struct ray {
    float x, y, dx, dy;
};

/*
 * Whether the ray enters a wall or leaves the map; that cell is put in *wall, unless it is NULL. It
 * is followed from cell to cell through their sides, and through an exact corner only if both cells
 * beside that are open.
 */
bool ray_blocked(const struct map *map, struct ray ray, struct cell *wall);

/* The share of the ray, 0 to 1, that lies before a cell that it enters. */
float ray_share_before(struct ray ray, struct cell cell);

#endif
