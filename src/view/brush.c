#include "view/brush.h"

#include "base/angle.h"
#include "base/numbers.h"

struct spot *brush_at(const struct brush *brush, int column, int row)
{
    const bool shown = rect_contains(brush->camera->stage, column, row);
    return shown ? canvas_at(brush->canvas, column, row) : &brush->canvas->nowhere;
}

struct spot *brush_spot(const struct brush *brush, float x, float y)
{
    if (!map_open(brush->map, (struct cell){floor_int(x), floor_int(y)}))
        return &brush->canvas->nowhere;
    const struct point point = camera_point(brush->camera, x, y);
    return brush_at(brush, floor_int(point.column), floor_int(point.row));
}

static float fraction(float value)
{
    return value - (float)floor_int(value);
}

void brush_dot(const struct brush *brush, float x, float y, uint8_t ink)
{
    struct spot *spot = brush_spot(brush, x, y);
    const struct point point = camera_point(brush->camera, x, y);
    if (brush->canvas->unicode)
        spot_add_dot(spot, fraction(point.column) >= 0.5F,
                     min_int((int)(fraction(point.row) * 4), 3), ink);
    else
        spot_ink(spot, fraction(point.row) < 0.45F ? '\'' : '.', ink, 0);
}

void brush_stroke(const struct brush *brush, float x, float y, float dx, float dy, uint8_t ink)
{
    if (brush->canvas->unicode) {
        brush_dot(brush, x, y, ink);
        return;
    }
    const float slant = 0.55F; /* the tangent that parts a level or upright stroke from a slash */
    uint32_t glyph = dx * dy > 0 ? '\\' : '/';
    if (fabsf(dy) <= slant * fabsf(dx))
        glyph = fraction(camera_point(brush->camera, x, y).row) < 0.75F ? '-' : '_';
    else if (fabsf(dx) <= slant * fabsf(dy))
        glyph = '|';
    spot_ink(brush_spot(brush, x, y), glyph, ink, 0);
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

static void draw_line(const struct brush *brush, const struct mark *mark)
{
    const float dx = mark->to_x - mark->x, dy = mark->to_y - mark->y;
    const bool ray = mark->shape == MARK_RAY;
    const int marks = marks_along(brush, fmaxf(2 * fabsf(dx), fabsf(dy)), ray ? 1 : 0.6F);
    for (int i = 1; i <= marks; i++) {
        /* Just short of the end, which may lie on a wall's face. */
        const float share = 0.999F * (float)i / (float)marks;
        if (ray)
            brush_stroke(brush, mark->x + dx * share, mark->y + dy * share, dx, dy, mark->colour);
        else
            brush_dot(brush, mark->x + dx * share, mark->y + dy * share, mark->colour);
    }
}

void brush_mark(const struct brush *brush, const struct mark *mark)
{
    enum { MARKED_CELL_INK = 217 };
    if (mark->shape == MARK_CELL && brush->camera->shrink > 1)
        return; /* in an overview it would claim its neighbours too */
    if (mark->shape == MARK_CELL)
        brush_cell(brush, (struct cell){floor_int(mark->x), floor_int(mark->y)}, 0,
                   (struct style){MARKED_CELL_INK, mark->colour, STANDOUT});
    else if (mark->shape == MARK_GLYPH)
        spot_ink(brush_spot(brush, mark->x, mark->y), (uint32_t)mark->glyph, mark->colour, 0);
    else if (mark->shape == MARK_RING)
        brush_ring(brush, mark->x, mark->y, mark->radius, mark->colour, false);
    else
        draw_line(brush, mark);
}
