#include "map/ray.h"

#include "base/numbers.h"

#include <math.h>

static inline bool hits(const struct map *map, struct cell cell, struct cell *wall)
{
    if (wall)
        *wall = cell;
    return !map_open(map, cell);
}

bool ray_blocked(const struct map *map, struct ray ray, struct cell *wall)
{
    struct cell cell = {(int)ray.x, (int)ray.y};
    const struct cell end = {floor_int(ray.x + ray.dx), floor_int(ray.y + ray.dy)};
    const int step_x = sign_int(end.x - cell.x), step_y = sign_int(end.y - cell.y);
    while (!cell_equal(cell, end)) {
        /* The times to the next grid line on each axis, both multiplied by |dx * dy|. */
        const float to_x = fabsf((float)(cell.x + (step_x > 0)) - ray.x) * fabsf(ray.dy);
        const float to_y = fabsf((float)(cell.y + (step_y > 0)) - ray.y) * fabsf(ray.dx);
        const bool across = cell.x != end.x && (cell.y == end.y || to_x <= to_y);
        const bool down = cell.y != end.y && (cell.x == end.x || to_y <= to_x);
        if (across && down &&
            (hits(map, (struct cell){cell.x + step_x, cell.y}, wall) ||
             hits(map, (struct cell){cell.x, cell.y + step_y}, wall)))
            return true;
        cell.x += across ? step_x : 0;
        cell.y += down ? step_y : 0;
        if (hits(map, cell, wall))
            return true;
    }
    return false;
}

static float share_before_span(float from, float change, int span)
{
    return change == 0.0F ? 0.0F : ((float)(span + (change < 0.0F)) - from) / change;
}

float ray_share_before(struct ray ray, struct cell cell)
{
    const float share =
        fmaxf(share_before_span(ray.x, ray.dx, cell.x), share_before_span(ray.y, ray.dy, cell.y));
    return clamp_float(share, 0.0F, 1.0F);
}
