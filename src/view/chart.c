#include "view/chart.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <stdlib.h>

void chart_init(struct chart *chart, int panels, int lines)
{
    chart->panels = allocate(panels, sizeof *chart->panels);
    chart->panel_count = panels;
    chart->line_count = lines;
}

void chart_free(struct chart *chart)
{
    for (struct chart_line *line = chart->lines; line < chart->lines + chart->line_count; line++) {
        for (int i = 0; i < line->count; i++)
            free(line->points[i].values);
        free(line->points);
    }
    strings_free(&chart->categories);
    free(chart->panels);
}

void chart_add(struct chart *chart, int line, double x, const struct statistic *statistics)
{
    struct chart_value *values = allocate(chart->panel_count, sizeof *values);
    for (int i = 0; i < chart->panel_count; i++) {
        const struct statistic *seen = &statistics[i];
        const double mean = seen->count > 0 ? seen->mean : (double)NAN;
        const double sd = seen->count > 1 ? statistic_sd(seen) : 0;
        values[i] =
            (struct chart_value){mean, seen->min < 0 ? mean - sd : fmax(mean - sd, 0), mean + sd};
    }
    struct chart_line *to = &chart->lines[line];
    to->points = grow(to->points, &to->capacity, to->count + 1, sizeof *to->points);
    to->points[to->count++] = (struct chart_point){x, values};
}

static int compare_points(const void *a, const void *b)
{
    const struct chart_point *first = a, *second = b;
    return (first->x > second->x) - (first->x < second->x);
}

static const struct chart_range no_range = {HUGE_VAL, -HUGE_VAL};

static void widen(struct chart_range *range, double low, double high)
{
    *range = (struct chart_range){fmin(range->low, low), fmax(range->high, high)};
}

static struct chart_range range_of_column(const struct chart *chart, int column)
{
    struct chart_range range = no_range;
    for (int line = 0; line < chart->line_count; line++) {
        for (int i = 0; i < chart->lines[line].count; i++) {
            const struct chart_value value = chart->lines[line].points[i].values[column];
            if (!isnan(value.mean))
                widen(&range, value.low, value.high);
        }
    }
    return range;
}

void chart_finish(struct chart *chart)
{
    chart->range = no_range;
    for (struct chart_line *line = chart->lines; line < chart->lines + chart->line_count; line++) {
        if (line->count == 0)
            continue;
        qsort(line->points, line->count, sizeof *line->points, compare_points);
        widen(&chart->range, line->points[0].x, line->points[line->count - 1].x);
    }
    bool any_changes = false;
    for (int i = 0; i < chart->panel_count; i++) {
        const struct chart_range range = chart->panels[i].range = range_of_column(chart, i);
        any_changes = any_changes || range.low < range.high;
    }
    if (!any_changes)
        return;
    struct text constants = {0};
    int kept = 0;
    for (int i = 0; i < chart->panel_count; i++) {
        const struct chart_panel panel = chart->panels[i];
        if (panel.range.low < panel.range.high)
            chart->panels[kept++] = panel;
        else if (panel.range.low == panel.range.high)
            text_list(&constants, text_of("%s = %.10g", panel.name, panel.range.low).chars);
        else
            text_list(&constants, text_of("%s is empty", panel.name).chars);
    }
    chart->panel_count = kept;
    if (constants.chars[0])
        chart->footnote = text_of("Throughout: %s", constants.chars);
}

/* Gives a range with no values, or only one, some length. */
static struct chart_range with_length(struct chart_range range)
{
    if (range.low > range.high)
        return (struct chart_range){0, 1};
    if (range.low < range.high)
        return range;
    return (struct chart_range){range.low == 0 ? 0 : range.low - 1, range.high + 1};
}

/* The least of 1, 2 or 5 times a power of ten that covers the range in so many steps. */
static double round_step(struct chart_range range, int steps)
{
    const double least = (range.high - range.low) / max_int(steps, 1);
    const double power = pow(10, floor(log10(least))), digit = least / power;
    return power * (digit < 1.001 ? 1 : digit < 2.001 ? 2 : digit < 5.001 ? 5 : 10);
}

/* A share of a step. A parameter is a float, so it may fall just short of the mark that it means.
 */
static const double slack = 1e-4;

static struct chart_scale scale_with(struct chart_range range, double step)
{
    const double first = ceil(range.low / step - slack), last = floor(range.high / step + slack);
    return (struct chart_scale){range, first * step, step, .marks = (int)(last - first) + 1};
}

struct chart_scale chart_scale_across(struct chart_range range, const struct strings *names,
                                      int steps)
{
    if (names->count > 0)
        return (struct chart_scale){{-0.5, names->count - 0.5}, 0, 1, names->count, .names = names};
    range = with_length(range);
    return scale_with(range, round_step(range, steps));
}

struct chart_scale chart_scale_up(struct chart_range range, const struct strings *names, int steps)
{
    range = with_length(range);
    if (names->count > 0 || range.low < range.high / 2) /* lines show zero if it is near */
        range.low = fmin(range.low, 0);
    const double step = round_step(range, steps);
    return scale_with((struct chart_range){floor(range.low / step + slack) * step,
                                           ceil(range.high / step - slack) * step},
                      step);
}

double chart_place(const struct chart_scale *scale, double value)
{
    return scale->start +
           (value - scale->range.low) / (scale->range.high - scale->range.low) * scale->length;
}

static double mark_value(const struct chart_scale *scale, int mark)
{
    const double value = scale->first + mark * scale->step;
    return fabs(value) < scale->step * slack ? 0 : value;
}

double chart_mark_place(const struct chart_scale *scale, int mark)
{
    return chart_place(scale, mark_value(scale, mark));
}

struct text chart_mark_label(const struct chart_scale *scale, int mark)
{
    if (scale->names)
        return text_of("%s", scale->names->items[mark]);
    const int decimals = max_int(0, (int)ceil(-log10(scale->step) - slack));
    return text_of("%.*f%s", decimals, mark_value(scale, mark), scale->suffix ? scale->suffix : "");
}

double chart_bar_width(const struct chart *chart)
{
    return 0.7 / chart->line_count;
}

double chart_x(const struct chart *chart, int line, int point)
{
    const double aside = (line - (chart->line_count - 1) / 2.0) * chart_bar_width(chart);
    return chart->lines[line].points[point].x + (chart->categories.count > 0 ? aside : 0);
}
