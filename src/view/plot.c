#include "view/plot.h"

#include "base/numbers.h"
#include "base/printable.h"
#include "view/panels.h"

#include <math.h>

enum { LABEL_WIDTH = 7 };

struct plot {
    struct canvas *canvas;
    struct rect area;
    const struct series *series;
    int samples;
    int seconds; /* that the area is wide */
};

/* The least of 2, 4, 6, 8 or 10 times a power of ten that is no less than the value. */
static double round_up(double value)
{
    const double unit = 2 * pow(10, ceil(log10(value)) - 1);
    return ceil(value / unit - 1e-9) * unit;
}

static int samples_in(struct totals totals)
{
    return min_int(totals.series->count, totals.world->tick / series_stride(totals.series) + 1);
}

static void raise_tops(struct totals totals, double tops[static 2])
{
    const struct column *column;
    for (int c = 0; (column = demo_column(totals.world->demo, c, NULL)); c++) {
        if (!column->colour)
            continue;
        float most = 1;
        for (int i = samples_in(totals) - 1; i >= 0; i--)
            most = fmaxf(most, totals.series->samples[i][c]);
        tops[column->decimals > 0] = fmax(tops[column->decimals > 0], round_up((double)most));
    }
}

/* Each stretch of the line is the mean of the samples that fall in it. */
static void draw_line(const struct plot *plot, int column, double top, char glyph, uint8_t ink)
{
    const bool fine = plot->canvas->unicode;
    const int across = fine ? 2 : 1, down = fine ? 4 : 1;
    const int width = plot->area.width * across, height = plot->area.height * down;
    const double per_step =
        (double)plot->seconds * TICKS_PER_SECOND / series_stride(plot->series) / width;
    for (int x = 0; (int)(x * per_step) < plot->samples && x < width; x++) {
        const int first = (int)(x * per_step),
                  end = clamp_int((int)((x + 1) * per_step), first + 1, plot->samples);
        double sum = 0;
        for (int i = first; i < end; i++)
            sum += (double)plot->series->samples[i][column];
        const int y =
            height - 1 -
            clamp_int((int)lround(sum / (end - first) / top * (height - 1)), 0, height - 1);
        struct spot *spot =
            canvas_at(plot->canvas, plot->area.left + x / across, plot->area.top + y / down);
        if (fine)
            spot_add_dot(spot, x % across, y % down, ink);
        else
            spot_ink(spot, (uint32_t)glyph, ink, 0);
    }
}

static struct text axis_label(double value)
{
    return value >= 1e6   ? text_of("%gM", value / 1e6)
           : value >= 1e4 ? text_of("%gk", value / 1e3)
                          : text_of("%g", value);
}

static void draw_axes(const struct plot *plot, const double tops[static 2])
{
    const struct rect area = plot->area;
    for (int row = 0; row < area.height; row++) {
        const bool labelled = row == 0 || row == area.height - 1 || 2 * row == area.height - 1;
        const double share = 1 - (double)row / max_int(area.height - 1, 1);
        struct pen pen = {plot->canvas, area.left - LABEL_WIDTH, area.top + row,
                          area.left + area.width + LABEL_WIDTH};
        pen_write(&pen, INK_DIM, "%*s %c", LABEL_WIDTH - 2,
                  labelled ? axis_label(tops[0] * share).chars : "", labelled ? '+' : '|');
        pen.column = area.left + area.width;
        if (tops[1] > 0)
            pen_write(&pen, INK_DIM, "%c %s", labelled ? '+' : '|',
                      labelled ? axis_label(tops[1] * share).chars : "");
    }
    struct pen pen = {plot->canvas, area.left - 1, area.top + area.height,
                      area.left + area.width + 1};
    while (pen.column < pen.right)
        pen_write(&pen, INK_DIM, "-");
    for (int half = 0; half <= 2; half++) {
        const struct text label = text_of(" %g s ", plot->seconds * half / 2.0);
        pen.column = area.left - 2 + (area.width + 3 - text_columns(label.chars)) * half / 2;
        pen_write(&pen, INK_DIM, "%s", label.chars);
    }
}

void plot_draw(struct canvas *canvas, struct rect rect, struct totals totals, struct totals beside)
{
    const struct world *world = totals.world;
    const struct series *series = totals.series;
    static const char glyphs[] = "*ox+~=%&^v";
    const struct rect body = panel_open(canvas, rect, "Plot", "");
    if (series->count == 0)
        return;
    const struct plot plot = {
        .canvas = canvas,
        .area = {body.left + LABEL_WIDTH, body.top, body.width - 2 * LABEL_WIDTH, body.height - 1},
        .series = series,
        .samples = samples_in(totals),
        .seconds = (int)round_up(fmax(10, (double)world->tick / TICKS_PER_SECOND)),
    };
    if (plot.area.width < 2 || plot.area.height < 2)
        return;

    const struct column *column;
    double tops[2] = {2, 0};
    raise_tops(totals, tops);
    raise_tops(beside, tops);
    draw_axes(&plot, tops);

    struct pen legend = {canvas, rect.left + LABEL_WIDTH, rect.top, rect.left + rect.width};
    for (int i = 0, lines = 0; (column = demo_column(world->demo, i, NULL)); i++) {
        const char glyph = glyphs[lines % (COUNT_OF(glyphs) - 1)];
        const struct text entry =
            text_of("%c %s%s", glyph, column->name, column->decimals > 0 ? " (right)" : "");
        if (!column->colour || !pen_fits(&legend, entry.chars))
            continue;
        pen_write(&legend, column->colour, "%s  ", entry.chars);
        draw_line(&plot, i, tops[column->decimals > 0], glyph, column->colour);
        lines++;
    }
}
