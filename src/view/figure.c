#include "view/figure.h"

#include "base/numbers.h"
#include "view/picture.h"
#include "view/storyboard.h"
#include "view/things.h"

void figure_draw(const struct figure *figure, struct canvas *canvas, int columns, int rows)
{
    enum { LEGEND_COLUMNS = 80 };
    if (figure->steps) {
        storyboard_draw(figure->world, figure->steps, canvas, columns);
        return;
    }
    const struct map *map = figure->map;
    struct camera camera = {.zoom = ZOOM_TO_FIT};
    camera_aim(&camera, map, (struct rect){0, 0, columns, rows}, (struct cell){0, 0});
    camera.left = camera.top = 0;
    camera.stage = camera_map_rect(&camera, map);

    struct terrain terrain = {0};
    canvas_reset(canvas, max_int(camera.stage.width, min_int(columns, LEGEND_COLUMNS)),
                 camera.stage.height + 1);
    terrain_draw(&terrain, canvas, &camera, map, figure->overlay);
    const struct brush brush = {canvas, &camera, map};
    if (figure->world)
        things_draw(&brush, figure->world);
    picture_pins(&brush, figure->overlay);
    if (figure->target)
        picture_target(&brush, *figure->target, 0);
    canvas_free(&terrain.drawn);
    overlay_legend(&(struct pen){canvas, 0, camera.stage.height, canvas->width}, figure->overlay);
}
