#include "view/camera.h"

#include "base/numbers.h"

enum { MOST_ROWS_PER_CELL = 8 };

static void choose_scale(struct camera *camera, const struct map *map, struct rect stage)
{
    const int columns = max_int(stage.width, 2), rows = max_int(stage.height, 1);
    const int usual =
        clamp_int(min_int(columns / (2 * map->width), rows / map->height), 1, MOST_ROWS_PER_CELL);
    const int fitting = max_int(divide_up(2 * map->width, columns), divide_up(map->height, rows));
    int halvings = 0;
    while (1 << halvings < fitting)
        halvings++;
    camera->zoom = clamp_int(camera->zoom, 1 - usual - halvings, MOST_ROWS_PER_CELL - usual);
    const int level = usual + camera->zoom;
    camera->grow = max_int(level, 1);
    camera->shrink = level >= 1 ? 1 : min_int(1 << (1 - level), fitting);
}

/* Where, on one axis and from the stage's edge, a map of that size should begin. */
static int scroll(int origin, int size, int window, int focus, bool recentre)
{
    if (size <= window)
        return (window - size) / 2;
    const int margin = window / 4;
    origin = recentre ? window / 2 - focus
                      : clamp_int(origin, margin - focus, window - 1 - margin - focus);
    return clamp_int(origin, window - size, 0);
}

static int columns_for(const struct camera *camera, int cells)
{
    return divide_up(2 * cells * camera->grow, camera->shrink);
}

static int rows_for(const struct camera *camera, int cells)
{
    return divide_up(cells * camera->grow, camera->shrink);
}

void camera_aim(struct camera *camera, const struct map *map, struct rect stage, struct cell focus)
{
    const struct camera before = *camera;
    choose_scale(camera, map, stage);
    const bool rescaled = camera->grow != before.grow || camera->shrink != before.shrink;
    camera->stage = stage;
    camera->left = stage.left + scroll(before.left - stage.left, columns_for(camera, map->width),
                                       stage.width, columns_for(camera, focus.x), rescaled);
    camera->top = stage.top + scroll(before.top - stage.top, rows_for(camera, map->height),
                                     stage.height, rows_for(camera, focus.y), rescaled);
}

struct screen_point camera_point(const struct camera *camera, float x, float y)
{
    const float scale = camera_rows_per_cell(camera);
    return (struct screen_point){camera_tip(x) * 2 * scale + (float)camera->left,
                                 camera_tip(y) * scale + (float)camera->top};
}

struct cell camera_cell(const struct camera *camera, int column, int row)
{
    const float scale = camera_rows_per_cell(camera);
    return (struct cell){floor_int(((float)(column - camera->left) + 0.5F) / (2 * scale)),
                         floor_int(((float)(row - camera->top) + 0.5F) / scale)};
}

struct rect camera_cell_rect(const struct camera *camera, struct cell cell)
{
    return (struct rect){camera->left + 2 * cell.x * camera->grow / camera->shrink,
                         camera->top + cell.y * camera->grow / camera->shrink,
                         columns_for(camera, 1), rows_for(camera, 1)};
}

static struct rect overlap(struct rect a, struct rect b)
{
    const int left = max_int(a.left, b.left), top = max_int(a.top, b.top);
    return (struct rect){left, top, max_int(min_int(a.left + a.width, b.left + b.width) - left, 0),
                         max_int(min_int(a.top + a.height, b.top + b.height) - top, 0)};
}

struct rect camera_map_rect(const struct camera *camera, const struct map *map)
{
    return overlap(camera->stage,
                   (struct rect){camera->left, camera->top, columns_for(camera, map->width),
                                 rows_for(camera, map->height)});
}

struct rect camera_cells_in_view(const struct camera *camera, const struct map *map, int margin)
{
    const struct rect stage = camera->stage;
    const struct cell first = camera_cell(camera, stage.left, stage.top);
    const struct cell last =
        camera_cell(camera, stage.left + stage.width - 1, stage.top + stage.height - 1);
    margin += camera->shrink - 1;
    return overlap((struct rect){0, 0, map->width, map->height},
                   (struct rect){first.x - margin, first.y - margin,
                                 last.x - first.x + 1 + 2 * margin,
                                 last.y - first.y + 1 + 2 * margin});
}
