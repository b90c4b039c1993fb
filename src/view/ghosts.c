#include "view/ghosts.h"

#include "base/numbers.h"

enum { GHOST_INK = 195, GHOST_GROUND = 60 };

void ghosts_draw(const struct brush *brush, const struct log *log, int tick)
{
    const int end = log_find(log, tick + 1);
    if (end == 0 || log->rows[log->count - 1].tick < tick)
        return;
    const double centre = log->whole_cells ? 0.5 : 0;
    for (int i = log_find(log, log->rows[end - 1].tick); i < end; i++) {
        const double x = log->rows[i].x + centre, y = log->rows[i].y + centre;
        if (x < 0 || y < 0 || x >= brush->map->width || y >= brush->map->height)
            continue;
        /* It shows in a wall too, as that is just what a port may get wrong. */
        const struct screen_point point =
            camera_point(brush->camera, camera_tip((float)x), camera_tip((float)y));
        *brush_at(brush, floor_int(point.column), floor_int(point.row)) =
            (struct spot){'G', {GHOST_INK, .ground = GHOST_GROUND}};
    }
}
