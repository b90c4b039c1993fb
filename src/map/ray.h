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

/*
 * A test with no hard branch, which settles most short rays: whether the ray keeps within two cells
 * by two, all open. If not, ask ray_blocked().
 */
static inline bool ray_is_plainly_clear(const struct map *map, struct ray ray)
{
    const struct cell from = {(int)ray.x, (int)ray.y};
    const float end_x = ray.x + ray.dx, end_y = ray.y + ray.dy;
    const struct cell to = {(int)end_x, (int)end_y};
    if (end_x < 0 || end_y < 0 || !map_contains(map, to) || (unsigned)(to.x - from.x + 1) > 2 ||
        (unsigned)(to.y - from.y + 1) > 2)
        return false;
    const uint8_t *near = &map->wall[map_index(map, (struct cell){0, from.y})],
                  *far = &map->wall[map_index(map, (struct cell){0, to.y})];
    return !(near[from.x] | near[to.x] | far[from.x] | far[to.x]);
}

/* The share of the ray, 0 to 1, that lies before a cell that it enters. */
float ray_share_before(struct ray ray, struct cell cell);

#endif
