/* A chart in ASCII. Each line has a glyph of its own, so it can be read without colour. */
#include "view/chart.h"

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

static const char glyphs[MAX_CHART_LINES + 1] = "ox*#@%&=svzn";
static const uint8_t inks[MAX_CHART_LINES] = {81,  214, 120, 213, 227, 231,
                                              203, 141, 37,  180, 69,  148};

/* Drawn in this order, so that no spread hides a mean. */
enum layer { SPREAD, JOINS, POINTS, LAYERS };

struct plot {
    struct canvas *canvas;
    struct rect rect;
    struct chart_scale across, up;
    int column;
};

static int column_at(const struct plot *plot, double value)
{
    return plot->rect.left +
           (int)lround(chart_share(&plot->across, value) * (plot->rect.width - 1));
}

static double height_at(const struct plot *plot, double value)
{
    return plot->rect.top + (1 - chart_share(&plot->up, value)) * (plot->rect.height - 1);
}

static int row_at(const struct plot *plot, double value)
{
    return (int)lround(height_at(plot, value));
}

static void put(const struct plot *plot, int column, int row, char glyph, uint8_t ink)
{
    spot_ink(canvas_at(plot->canvas, column, row), (uint32_t)glyph, ink, 0);
}

/* Joins two points with marks that sit high, midway or low in their rows. */
static void draw_join(const struct plot *plot, const struct chart_point *from,
                      const struct chart_point *to, uint8_t ink)
{
    const int left = column_at(plot, from->x), width = column_at(plot, to->x) - left;
    const double start = height_at(plot, from->values[plot->column].mean);
    const double fall = height_at(plot, to->values[plot->column].mean) - start;
    if (isnan(fall))
        return;
    const int steps = max_int(max_int(width, (int)fabs(fall)), 1);
    for (int step = 0; step <= steps; step++) {
        const double height = start + fall * step / steps, offset = height - round(height);
        const char *glyph = offset < -0.2 ? "'" : offset > 0.2 ? "." : "-";
        if (fabs(fall) >= max_int(width, 1))
            glyph = fall < 0 ? "/" : "\\";
        put(plot, left + (width * step + steps / 2) / steps, (int)lround(height), *glyph, ink);
    }
}

static void draw_line(const struct plot *plot, const struct chart *chart, int line,
                      enum layer layer)
{
    enum { COLUMNS_PER_GLYPH = 6 };
    const struct chart_line *source = &chart->lines[line];
    const bool joined = chart->categories.count == 0;
    const bool crowded = joined && source->count * 2 > plot->rect.width;
    const int stride = crowded ? divide_up(source->count * COLUMNS_PER_GLYPH, plot->rect.width) : 1;
    for (int i = 0; i < source->count; i++) {
        const struct chart_value value = source->points[i].values[plot->column];
        const int column = column_at(plot, chart_x(chart, line, i));
        const bool marked = i % stride == line * stride / chart->line_count;
        if (isnan(value.mean))
            continue;
        if (layer == SPREAD && marked)
            for (int row = row_at(plot, value.high); row <= row_at(plot, value.low); row++)
                put(plot, column, row, ':', palette_dimmed(inks[line], 65));
        if (layer == JOINS && joined)
            draw_join(plot, &source->points[max_int(i - 1, 0)], &source->points[i], inks[line]);
        if (layer == POINTS && marked)
            put(plot, column, row_at(plot, value.mean), glyphs[line], inks[line]);
    }
}

static void draw_axes(const struct plot *plot, struct rect panel)
{
    const struct rect rect = plot->rect;
    const int bottom = rect.top + rect.height, right = panel.left + panel.width;
    for (int row = rect.top; row < bottom; row++)
        put(plot, rect.left - 1, row, '|', INK_AXIS);
    for (int column = rect.left - 1; column < rect.left + rect.width; column++)
        put(plot, column, bottom, column < rect.left ? '+' : '-', INK_AXIS);
    for (int i = 0; i < plot->up.marks; i++) {
        const int row = row_at(plot, chart_mark(&plot->up, i));
        pen_write(&(struct pen){plot->canvas, panel.left, row, rect.left}, INK_DIM, "%*s +",
                  rect.left - panel.left - 2, chart_mark_label(&plot->up, i).chars);
    }
    const int room =
        plot->across.names ? max_int(rect.width / plot->across.marks - 1, 3) : rect.width;
    for (int i = 0, free_from = panel.left; i < plot->across.marks; i++) {
        const struct text label = chart_mark_label(&plot->across, i);
        const int column = column_at(plot, chart_mark(&plot->across, i));
        const int length = min_int(text_columns(label.chars), room);
        const int left = min_int(column - length / 2, right - length);
        put(plot, column, bottom, '+', INK_DIM);
        if (left < free_from)
            continue;
        pen_write(&(struct pen){plot->canvas, left, bottom + 1, left + length}, INK_DIM, "%s",
                  label.chars);
        free_from = left + length + 1;
    }
}

/* The finest scale whose marks fall exactly on rows, of those that leave few rows unused. */
static struct chart_scale scale_for_rows(const struct chart *chart, const struct chart_panel *panel,
                                         int rows)
{
    struct chart_scale best = chart_scale_up(chart, panel, 1);
    double least = HUGE_VAL;
    for (int steps = 2; steps <= min_int(2 * rows, 10); steps++) {
        struct chart_scale scale = chart_scale_up(chart, panel, steps);
        const double top =
            panel->range.low < panel->range.high ? panel->range.high : scale.range.high;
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
    return best;
}

static void draw_panel(const struct chart *chart, const struct chart_panel *panel,
                       struct canvas *canvas, struct rect rect)
{
    const int rows = rect.height - FRAME_ROWS;
    struct plot plot = {
        .canvas = canvas, .up = scale_for_rows(chart, panel, rows), .column = panel->column};
    int gutter = 0;
    for (int i = 0; i < plot.up.marks; i++)
        gutter = max_int(gutter, text_columns(chart_mark_label(&plot.up, i).chars) + 3);
    plot.rect =
        (struct rect){rect.left + gutter, rect.top + 1, max_int(rect.width - gutter - 2, 2), rows};
    plot.across = chart_scale_across(chart, max_int(plot.rect.width / 6, 2));

    struct pen pen = {canvas, rect.left + 1, rect.top, rect.left + rect.width};
    pen_write(&pen, INK_BRIGHT, "%s", panel->name);
    if (strcmp(panel->name, panel->unit) != 0)
        pen_write(&pen, INK_DIM, " (%s)", panel->unit);
    draw_axes(&plot, rect);
    for (enum layer layer = SPREAD; layer < LAYERS; layer++)
        for (int line = 0; line < chart->line_count; line++)
            draw_line(&plot, chart, line, layer);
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
        const struct text entry = text_of("   %c %s", glyphs[line], chart->lines[line].name.chars);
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
