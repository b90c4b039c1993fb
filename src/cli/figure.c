#include "cli/figure.h"

#include "base/numbers.h"
#include "term/display.h"
#include "term/tty.h"
#include "view/picture.h"

#include <unistd.h>

enum { SUMMARY_ROWS = 6 }; /* with the legend, the command and the next prompt */

void figure_draw(struct figure *figure, const struct request *request, const struct map *map,
                 const struct overlay *overlay, const struct cell *target)
{
    enum { LEGEND_COLUMNS = 80, PIPED_COLUMNS = 160, PIPED_ROWS = 100, FEWEST_ROWS = 12 };
    int columns = PIPED_COLUMNS, rows = PIPED_ROWS;
    if (isatty(STDOUT_FILENO)) {
        tty_size(&columns, &rows);
        rows = max_int(rows - SUMMARY_ROWS, FEWEST_ROWS);
    }
    if (request->screen_columns > 0) {
        columns = request->screen_columns;
        rows = request->screen_rows;
    }
    struct camera camera = {.zoom = ZOOM_TO_FIT};
    camera_aim(&camera, map, (struct rect){0, 0, columns, rows}, (struct cell){0, 0});
    camera.left = camera.top = 0;
    camera.stage = camera_map_rect(&camera, map);

    struct terrain terrain = {0};
    figure->canvas = (struct canvas){0};
    canvas_reset(&figure->canvas, max_int(camera.stage.width, min_int(columns, LEGEND_COLUMNS)),
                 camera.stage.height + 1);
    terrain_draw(&terrain, &figure->canvas, &camera, map, overlay);
    const struct brush brush = {&figure->canvas, &camera, map};
    picture_pins(&brush, overlay);
    if (target)
        picture_target(&brush, *target, 0);
    canvas_free(&terrain.drawn);
    figure->legend = (struct pen){&figure->canvas, 0, camera.stage.height, figure->canvas.width};
}

void figure_print(struct figure *figure, const struct request *request)
{
    if (!terminal_wants_colour(request->live.terminal) || !display_print(&figure->canvas))
        canvas_print(&figure->canvas, stdout);
    canvas_free(&figure->canvas);
}
