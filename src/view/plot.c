#include "view/plot.h"

#include "base/numbers.h"
#include "view/chart_text.h"
#include "view/panels.h"

enum { COUNTS, DECIMALS }; /* against the left axis, and the right one */

static int samples_in(struct plot_totals totals)
{
    return min_int(totals.series->count, totals.world->tick / series_stride(totals.series) + 1);
}

static void raise_tops(struct plot_totals totals, double tops[static 2])
{
    const struct column *column;
    for (int c = 0; (column = demo_column(totals.world->demo, c, NULL)); c++) {
        double *top = &tops[column->decimals > 0 ? DECIMALS : COUNTS];
        for (int i = samples_in(totals) - 1; column->colour && i >= 0; i--)
            *top = fmax(*top, fmax(series_value(totals.series, i, c), 1));
    }
}

/* Each of its points is the mean of the samples that fall in one character. */
static void draw_line(const struct axes *axes, struct plot_totals totals, int column, int line,
                      uint8_t ink)
{
    const double seconds = (double)series_stride(totals.series) / TICKS_PER_SECOND; /* a sample */
    const double per_character = axes->across.range.high / axes->across.length;
    const int samples = samples_in(totals);
    double last = 0;
    for (int x = 0, first;
         (first = (int)(x * per_character / seconds)) < samples && x <= axes->across.length; x++) {
        const int end = clamp_int((int)((x + 1) * per_character / seconds), first + 1, samples);
        double mean = 0;
        for (int i = first; i < end; i++)
            mean += fmax(series_value(totals.series, i, column), 0) / (end - first);
        axes_join(axes, max_int(x - 1, 0) * per_character, x > 0 ? last : mean, x * per_character,
                  mean, ink);
        if (!axes->canvas->unicode && x % COLUMNS_PER_GLYPH == 1 + line % (COLUMNS_PER_GLYPH - 1))
            axes_point(axes, (x - 1) * per_character, last, chart_glyphs[line % MAX_CHART_LINES],
                       ink);
        last = mean;
    }
}

void plot_draw(struct canvas *canvas, struct rect rect, struct plot_totals totals,
               struct plot_totals beside)
{
    enum {
        RIGHT_NUMBERS = 4,
        LEGEND_INDENT = 7,
        FEWEST_COLUMNS = 16,
        FEWEST_ROWS = 4,
        FEWEST_SECONDS = 10
    };
    struct rect body = panel_open(canvas, rect, "Plot", "");
    if (totals.series->count == 0 || body.width < FEWEST_COLUMNS || body.height < FEWEST_ROWS)
        return;
    double tops[2] = {[COUNTS] = 2};
    raise_tops(totals, tops);
    raise_tops(beside, tops);
    /* Time is rounded up as a height is, so that the plot is squeezed only now and then. */
    const struct chart_range played = {
        0, fmax((double)totals.world->tick / TICKS_PER_SECOND, FEWEST_SECONDS)};
    const struct axes_ranges ranges = {
        chart_scale_up(played, &(struct strings){0}, 4).range, {0, tops[COUNTS]}, .suffix = " s"};
    body.width -= tops[DECIMALS] > 0 ? RIGHT_NUMBERS : 0;
    const struct axes left = axes_draw(canvas, body, &ranges);
    struct axes axes[2] = {left, left};
    if (tops[DECIMALS] > 0)
        axes[DECIMALS] =
            axes_draw_right(left, (struct chart_range){0, tops[DECIMALS]}, rect.left + rect.width);

    const struct column *column;
    struct pen legend = {canvas, rect.left + LEGEND_INDENT, rect.top, rect.left + rect.width};
    for (int c = 0, line = 0; (column = demo_column(totals.world->demo, c, NULL)); c++) {
        const struct text entry = text_of("%c %s%s", chart_glyphs[line % MAX_CHART_LINES],
                                          column->name, column->decimals > 0 ? " (right)" : "");
        if (!column->colour || !pen_fits(&legend, entry.chars))
            continue;
        pen_write(&legend, column->colour, "%s  ", entry.chars);
        draw_line(&axes[column->decimals > 0 ? DECIMALS : COUNTS], totals, c, line++,
                  column->colour);
    }
}
