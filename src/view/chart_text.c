#include "view/chart_text.h"

#include "base/numbers.h"
#include "base/printable.h"
#include "view/pen.h"

#include <string.h>

enum {
    NARROWEST_PANEL = 38,
    SHORTEST_PANEL = 9,
    TALLEST_PANEL = 22,
    FRAME_ROWS = 3, /* a panel's name, its axis and the numbers on that */
    INK_AXIS = 240,
};

const char chart_glyphs[MAX_CHART_LINES + 1] = "ox*#@%&=svzn";
static const uint8_t inks[MAX_CHART_LINES] = {81,  214, 120, 213, 227, 231,
                                              203, 141, 37,  180, 69,  148};

/* Drawn in this order, so that no spread hides a mean. */
enum chart_layer { SPREAD, JOINS, POINTS, LAYERS };

static int nearest(const struct chart_scale *scale, double value)
{
    return (int)lround(chart_place(scale, value));
}

static void put(const struct axes *axes, int column, int row, char glyph, uint8_t ink)
{
    spot_ink(canvas_at(axes->canvas, column, row), (uint32_t)glyph, ink, 0);
}

void axes_point(const struct axes *axes, double x, double y, char glyph, uint8_t ink)
{
    put(axes, nearest(&axes->across, x), nearest(&axes->up, y), glyph, ink);
}

/* In ASCII a gentle slope has marks that sit high, midway or low in their rows. */
void axes_join(const struct axes *axes, double from_x, double from_y, double x, double y,
               uint8_t ink)
{
    const int left = nearest(&axes->across, from_x), width = nearest(&axes->across, x) - left;
    const double start = chart_place(&axes->up, from_y), fall = chart_place(&axes->up, y) - start;
    if (isnan(fall))
        return;
    const int steps = max_int(max_int(width, (int)fabs(fall)), 1) * (axes->canvas->unicode ? 4 : 1);
    for (int step = 0; step <= steps; step++) {
        const double height = start + fall * step / steps, offset = height - round(height);
        const int column = left + (width * step + steps / 2) / steps, row = (int)lround(height);
        const char *glyph = offset < -0.2 ? "'" : offset > 0.2 ? "." : "-";
        if (fabs(fall) >= max_int(width, 1))
            glyph = fall < 0 ? "/" : "\\";
        if (axes->canvas->unicode)
            spot_add_dot(canvas_at(axes->canvas, column, row),
                         width * step >= (column - left) * steps, (int)(4 * offset + 2), ink);
        else
            put(axes, column, row, *glyph, ink);
    }
}

/* The finest scale whose marks fall exactly on rows, of those that leave few rows unused. */
static struct chart_scale scale_for_rows(struct chart_range range, const struct strings *names,
                                         int top_row, int rows)
{
    struct chart_scale best = chart_scale_up(range, names, 1);
    double least = HUGE_VAL;
    for (int steps = 2; steps <= min_int(2 * rows, 10); steps++) {
        struct chart_scale scale = chart_scale_up(range, names, steps);
        const double top = range.low < range.high ? range.high : scale.range.high;
        /* The top row shows values up to half a row above it. */
        const int rows_per_step =
            min_int((int)((rows - 0.6) * scale.step / (top - scale.range.low)), rows - 1);
        const double length = scale.step * (rows - 1) / max_int(rows_per_step, 1);
        if (rows_per_step == 0 || length > least * 1.2)
            continue;
        least = fmin(least, length);
        scale.range.high = scale.range.low + length;
        scale.marks = (rows - 1) / rows_per_step + 1;
        best = scale;
    }
    best.start = top_row + rows - 1;
    best.length = 1 - rows;
    return best;
}

/* Its numbers go between the column and the edge, on whichever side that is. */
static void draw_upright(const struct axes *axes, int column, int edge)
{
    for (int row = (int)(axes->up.start + axes->up.length); row <= axes->up.start; row++)
        put(axes, column, row, '|', INK_AXIS);
    for (int i = 0; i < axes->up.marks; i++) {
        struct pen pen = {axes->canvas, min_int(column, edge),
                          (int)lround(chart_mark_place(&axes->up, i)), max_int(column + 1, edge)};
        pen_write(&pen, INK_DIM, edge < column ? "%*s +" : "+ %*s", max_int(column - edge - 1, 0),
                  chart_mark_label(&axes->up, i).chars);
    }
}

struct axes axes_draw_right(struct axes axes, struct chart_range range, int right)
{
    axes.up = scale_for_rows(range, &(struct strings){0}, (int)(axes.up.start + axes.up.length),
                             1 - (int)axes.up.length);
    draw_upright(&axes, (int)(axes.across.start + axes.across.length) + 1, right);
    return axes;
}

struct axes axes_draw(struct canvas *canvas, struct rect rect, const struct axes_ranges *ranges)
{
    const int bottom = rect.top + rect.height - 2, right = rect.left + rect.width;
    struct axes axes = {
        canvas, .up = scale_for_rows(ranges->up, &ranges->names, rect.top, rect.height - 2)};
    int left = rect.left;
    for (int i = 0; i < axes.up.marks; i++)
        left = max_int(left, rect.left + text_columns(chart_mark_label(&axes.up, i).chars) + 3);
    const int width = max_int(right - left - 2, 2);
    axes.across = chart_scale_across(ranges->across, &ranges->names,
                                     max_int(width / (ranges->suffix ? 10 : 6), 2));
    axes.across.start = left;
    axes.across.length = width - 1;
    axes.across.suffix = ranges->suffix;

    draw_upright(&axes, left - 1, rect.left);
    for (int column = left - 1; column < left + width; column++)
        put(&axes, column, bottom, column < left ? '+' : '-', INK_AXIS);
    const int room = axes.across.names ? max_int(width / axes.across.marks - 1, 3) : width;
    for (int i = 0, free_from = rect.left; i < axes.across.marks; i++) {
        const struct text label = chart_mark_label(&axes.across, i);
        const int column = (int)lround(chart_mark_place(&axes.across, i));
        const int length = min_int(text_columns(label.chars), room);
        const int first = min_int(column - length / 2, right - length);
        put(&axes, column, bottom, '+', INK_DIM);
        if (first < free_from)
            continue;
        pen_write(&(struct pen){canvas, first, bottom + 1, first + length}, INK_DIM, "%s",
                  label.chars);
        free_from = first + length + 1;
    }
    return axes;
}

static void draw_line(const struct axes *axes, const struct chart *chart, int line, int column,
                      enum chart_layer layer)
{
    const struct chart_line *source = &chart->lines[line];
    const int width = (int)axes->across.length + 1;
    const bool joined = chart->categories.count == 0, crowded = joined && source->count * 2 > width;
    const int stride = crowded ? divide_up(source->count * COLUMNS_PER_GLYPH, width) : 1;
    for (int i = 0; i < source->count; i++) {
        const struct chart_point *before = &source->points[max_int(i - 1, 0)];
        const struct chart_value value = source->points[i].values[column];
        const double x = chart_x(chart, line, i);
        const bool marked = i % stride == line * stride / chart->line_count;
        if (isnan(value.mean))
            continue;
        if (layer == SPREAD && marked)
            for (int row = nearest(&axes->up, value.high); row <= nearest(&axes->up, value.low);
                 row++)
                put(axes, nearest(&axes->across, x), row, ':', palette_dimmed(inks[line], 65));
        if (layer == JOINS && joined)
            axes_join(axes, before->x, before->values[column].mean, x, value.mean, inks[line]);
        if (layer == POINTS && marked)
            axes_point(axes, x, value.mean, chart_glyphs[line], inks[line]);
    }
}

static void draw_panel(const struct chart *chart, const struct chart_panel *panel,
                       struct canvas *canvas, struct rect rect)
{
    struct pen pen = {canvas, rect.left + 1, rect.top, rect.left + rect.width};
    pen_write(&pen, INK_BRIGHT, "%s", panel->name);
    if (strcmp(panel->name, panel->unit) != 0)
        pen_write(&pen, INK_DIM, " (%s)", panel->unit);
    const struct axes_ranges ranges = {chart->range, panel->range, .names = chart->categories};
    const struct axes axes = axes_draw(
        canvas, (struct rect){rect.left, rect.top + 1, rect.width, rect.height - 1}, &ranges);
    for (enum chart_layer layer = SPREAD; layer < LAYERS; layer++)
        for (int line = 0; line < chart->line_count; line++)
            draw_line(&axes, chart, line, panel->column, layer);
}

/* These return the row after their last. On an empty canvas they only measure. */
static int draw_paragraph(struct canvas *canvas, int row, int columns, uint8_t ink,
                          const char *paragraph)
{
    while (*paragraph)
        pen_write(&(struct pen){canvas, 0, row++, columns}, ink, "%s",
                  text_wrap(&paragraph, columns).chars);
    return row;
}

static int draw_heading(const struct chart *chart, struct canvas *canvas, int columns)
{
    int row = draw_paragraph(canvas, 0, columns, INK_BRIGHT, chart->title.chars);
    row = draw_paragraph(canvas, row, columns, INK_DIM, chart->caption.chars);
    if (!chart->legend.chars[0])
        return row;
    struct pen pen = {canvas, 0, row, columns};
    pen_write(&pen, INK_TEXT, "%s:", chart->legend.chars);
    for (int line = 0; line < chart->line_count; line++) {
        const struct text entry =
            text_of("   %c %s", chart_glyphs[line], chart->lines[line].name.chars);
        if (!pen_fits(&pen, entry.chars))
            pen = (struct pen){canvas, 0, pen.row + 1, columns};
        pen_write(&pen, inks[line], "%s", entry.chars);
    }
    return pen.row + 1;
}

void chart_draw(const struct chart *chart, struct canvas *canvas, int columns, int rows)
{
    columns = max_int(columns, NARROWEST_PANEL);
    const int count = chart->panel_count;
    const int top = draw_heading(chart, &(struct canvas){0}, columns);
    const int below = 1 + text_wrapped_rows(chart->footnote.chars, columns);
    const int room = rows - top - below;
    int across = 1;
    while (across < min_int(count, columns / NARROWEST_PANEL) &&
           room / divide_up(count, across) < SHORTEST_PANEL + FRAME_ROWS)
        across++;
    const int down = divide_up(count, across), width = columns / across;
    const int height = clamp_int(room / down, SHORTEST_PANEL, TALLEST_PANEL);
    const int bottom = top + down * height;

    canvas_reset(canvas, columns, bottom + below);
    draw_heading(chart, canvas, columns);
    for (int i = 0; i < count; i++)
        draw_panel(chart, &chart->panels[i], canvas,
                   (struct rect){i % across * width, top + i / across * height, width, height});
    const int centred = max_int((columns - text_columns(chart->across.chars)) / 2, 0);
    pen_write(&(struct pen){canvas, centred, bottom, columns}, INK_TEXT, "%s", chart->across.chars);
    draw_paragraph(canvas, bottom + 1, columns, INK_DIM, chart->footnote.chars);
}
