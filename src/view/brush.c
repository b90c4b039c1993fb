#include "view/brush.h"

#include "base/angle.h"
#include "base/numbers.h"
#include "map/ray.h"

static const float short_of_end = 0.999F; /* of a line, as that may lie on a wall's face */

struct spot *brush_at(const struct brush *brush, int column, int row)
{
    const bool shown = rect_contains(brush->camera->stage, column, row);
    return shown ? canvas_at(brush->canvas, column, row) : &brush->canvas->nowhere;
}

struct spot *brush_over(const struct brush *brush, float x, float y)
{
    const struct screen_point point = camera_point(brush->camera, x, y);
    return brush_at(brush, floor_int(point.column), floor_int(point.row));
}

struct spot *brush_spot(const struct brush *brush, float x, float y)
{
    const bool open = map_open(brush->map, (struct cell){floor_int(x), floor_int(y)});
    return open ? brush_over(brush, x, y) : &brush->canvas->nowhere;
}

static float fraction(float value)
{
    return value - (float)floor_int(value);
}

void brush_dot(const struct brush *brush, float x, float y, uint8_t ink)
{
    struct spot *spot = brush_spot(brush, x, y);
    const struct screen_point point = camera_point(brush->camera, x, y);
    if (brush->canvas->unicode)
        spot_add_dot(spot, fraction(point.column) >= 0.5F,
                     min_int((int)(fraction(point.row) * 4), 3), ink);
    else
        spot_ink(spot, fraction(point.row) < 0.45F ? '\'' : '.', ink, 0);
}

/* How many marks it takes to leave no gap along a length in cells. */
static int marks_along(const struct brush *brush, float length, float per_row)
{
    enum { MOST = 2000 };
    const float finer = brush->canvas->unicode ? 2 : 1;
    return clamp_int((int)ceilf(length * camera_rows_per_cell(brush->camera) * per_row * finer), 1,
                     MOST);
}

void brush_ring(const struct brush *brush, float x, float y, float radius, uint8_t ink,
                bool bracketed)
{
    const int marks = 4 * marks_along(brush, radius, bracketed ? 2.2F : 1.6F);
    for (int i = 0; i < marks; i++) {
        const float heading = angle_wrap(360.0F * (float)i / (float)marks);
        const float dx = angle_cos(heading), dy = angle_sin(heading);
        if (bracketed && !brush->canvas->unicode && fabsf(dx) > 0.88F)
            spot_ink(brush_spot(brush, x + dx * radius, y + dy * radius), dx < 0 ? '(' : ')', ink,
                     0);
        else
            brush_dot(brush, x + dx * radius, y + dy * radius, ink);
    }
}

void brush_cell(const struct brush *brush, struct cell cell, uint32_t glyph, struct style style)
{
    const struct rect rect = camera_cell_rect(brush->camera, cell);
    for (int row = rect.top; map_contains(brush->map, cell) && row < rect.top + rect.height;
         row++) {
        for (int column = rect.left; column < rect.left + rect.width; column++) {
            struct spot *spot = brush_at(brush, column, row);
            *spot = (struct spot){glyph ? glyph : spot->glyph, style};
        }
    }
}

static void draw_dots(const struct brush *brush, float x, float y, float dx, float dy,
                      float per_row, uint8_t ink)
{
    const int marks = marks_along(brush, fmaxf(2 * fabsf(dx), fabsf(dy)), per_row);
    for (int i = 1; i <= marks; i++) {
        const float share = short_of_end * (float)i / (float)marks;
        brush_dot(brush, x + dx * share, y + dy * share, ink);
    }
}

/*
 * A steep line gets a stroke where it crosses the middle of a row, and a level one, of a column.
 * It also gets one at an end that stops short of such a middle by no more than `overhang`.
 */
static void draw_strokes(const struct brush *brush, struct ray line, float overhang, uint8_t ink)
{
    const float x = line.x, y = line.y, dx = line.dx, dy = line.dy;
    if (brush->canvas->unicode) {
        draw_dots(brush, x, y, dx, dy, 1, ink);
        return;
    }
    const float steep_slope = 0.7F, upright_slope = 3;
    const bool steep = fabsf(dy) > steep_slope * fabsf(dx);
    const int slash = fabsf(dy) > upright_slope * fabsf(dx) ? '|' : dx * dy > 0 ? '\\' : '/';
    const struct screen_point from = camera_point(brush->camera, x, y),
                              to = camera_point(brush->camera, x + dx, y + dy);
    const float start = steep ? from.row : from.column, end = steep ? to.row : to.column;
    const int first = max_int(floor_int(fminf(start, end) + 0.5F - overhang), 0);
    const int last = min_int(floor_int(fmaxf(start, end) + 0.5F + overhang),
                             steep ? brush->canvas->height : brush->canvas->width);
    for (int middle = first; middle < last && start != end; middle++) {
        const float share =
            fminf(fmaxf(((float)middle + 0.5F - start) / (end - start), 0), short_of_end);
        const int level = fraction(from.row + (to.row - from.row) * share) < 0.75F ? '-' : '_';
        spot_ink(brush_spot(brush, x + dx * share, y + dy * share),
                 (uint32_t)(steep ? slash : level), ink, 0);
    }
}

void brush_line(const struct brush *brush, float x, float y, float dx, float dy, uint8_t ink)
{
    draw_strokes(brush, (struct ray){x, y, dx, dy}, 0, ink);
}

void brush_mark(const struct brush *brush, const struct mark *mark)
{
    enum { MARKED_CELL_INK = 217 };
    if (mark->shape == MARK_CELL && brush->camera->shrink > 1)
        return; /* in an overview it would claim its neighbours too */
    if (mark->shape == MARK_CELL)
        brush_cell(brush, (struct cell){floor_int(mark->x), floor_int(mark->y)}, 0,
                   (struct style){MARKED_CELL_INK, mark->colour, .emphasis = STANDOUT});
    else if (mark->shape == MARK_GLYPH)
        spot_ink(brush_spot(brush, mark->x, mark->y), (uint32_t)mark->glyph, mark->colour, 0);
    else if (mark->shape == MARK_RING)
        brush_ring(brush, mark->x, mark->y, mark->radius, mark->colour, false);
    else if (mark->shape == MARK_DOTS)
        draw_dots(brush, mark->x, mark->y, mark->to_x - mark->x, mark->to_y - mark->y, 0.6F,
                  mark->colour);
    else if (mark->shape == MARK_RAY)
        draw_strokes(brush,
                     (struct ray){mark->x, mark->y, mark->to_x - mark->x, mark->to_y - mark->y},
                     0.5F, mark->colour);
    else
        spot_ink(brush_over(brush, mark->x, mark->y), (uint32_t)mark->glyph, mark->colour, BOLD);
}
