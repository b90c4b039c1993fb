#include "cli/sweep_plot.h"

#include "base/file.h"
#include "base/numbers.h"
#include "cli/pictures.h"

#include <inttypes.h>
#include <string.h>

/* The most points on a line: more could not be told apart, and would only make the file large. */
enum { MOST_POINTS = 2000 };

/* The axis that runs across the chart; NULL if time does. The others make the lines. */
static const struct axis *axis_across(const struct results *results)
{
    return results->request->sweep.series || results->axes->count == 0 ? NULL
                                                                       : results->axes->varied;
}

static int count_lines(const struct results *results)
{
    const struct axis *across = axis_across(results);
    return results->axes->run_count / results->axes->seeds / (across ? across->count : 1);
}

/* A map goes without its folders, unless another would then have the same name. */
static struct text value_label(const struct axis *axis, int place)
{
    if (axis->kind != AXIS_MAP)
        return axis_value(axis, place);
    const struct text stem = file_name(axis->names.items[place]).stem;
    for (int i = 0; i < axis->count; i++)
        if (i != place && strcmp(file_name(axis->names.items[i]).stem.chars, stem.chars) == 0)
            return axis_value(axis, place);
    return stem;
}

static struct text axis_label(const struct axis *axis)
{
    return *axis->unit ? text_of("%s (%s)", axis->name, axis->unit) : text_of("%s", axis->name);
}

static void name_lines(const struct results *results, struct chart *chart)
{
    const struct sweep_axes *axes = results->axes;
    for (int i = axis_across(results) ? 1 : 0; i < axes->count; i++) {
        const struct axis *axis = &axes->varied[i];
        text_list(&chart->legend, axis_label(axis).chars);
        for (int line = 0; line < chart->line_count; line++)
            text_list(&chart->lines[line].name,
                      value_label(axis, axes_place(axes, axis, line)).chars);
    }
}

static void write_titles(const struct results *results, struct chart *chart)
{
    const struct request *request = results->request;
    const struct run_options *given = &request->given;
    const struct sweep_axes *axes = results->axes;
    const struct axis *across = axis_across(results);
    chart->across = across ? axis_label(across) : text_of("time (seconds)");
    chart->title = text_of("%s", demo_name(axes->demo));
    if (!axes_find(axes, AXIS_MAP))
        text_add(&chart->title, " on %s", map_short_name(&axes->maps[0].setup.map));
    if (across && results->searches)
        text_add(&chart->title, ": the way past, by %s", across->name);
    else if (across)
        text_add(&chart->title, " after %s tick%s, by %s", text_count(request->ticks).chars,
                 plural(request->ticks), across->name);
    else
        text_add(&chart->title, " over %s tick%s", text_count(request->ticks).chars,
                 plural(request->ticks));

    chart->caption = axes->seeds == 1 ? text_of("Seed %" PRIu64, given->seed)
                                      : text_of("Mean and standard deviation over %s seeds from "
                                                "%" PRIu64,
                                                text_count(axes->seeds).chars, given->seed);
    if (request->sweep.shard.count > 1)
        text_add(&chart->caption, "; only shard %d of %d", request->sweep.shard.number,
                 request->sweep.shard.count);
    if (given->preset)
        text_add(&chart->caption, "; preset %s", given->preset);
    if (given->path)
        text_add(&chart->caption, "; path %s", given->path);
    if (given->has_count)
        text_add(&chart->caption, "; count %s", text_count(given->count).chars);
    for (int i = 0; i < given->assignment_count; i++)
        text_add(&chart->caption, "; %s", given->assignments[i]);
}

bool sweep_plot_begin(struct results *results, struct text *error)
{
    const struct axis *across = axis_across(results);
    struct chart *chart = &results->chart;
    if (!across && !results->request->sweep.series)
        return FAIL(error, "--plot needs something to plot against; add --vary%s",
                    results->searches ? "" : " or --series");
    if (count_lines(results) > MAX_CHART_LINES)
        return FAIL(error,
                    "that plot would have %s lines, and the limit is %d; vary fewer values%s",
                    text_count(count_lines(results)).chars, MAX_CHART_LINES,
                    across ? ", or put the longest --vary first" : "");
    if (results->prints_csv && !file_can_save(results->request->sweep.plot, error))
        return false;

    chart_init(chart, results->columns.count, count_lines(results));
    for (int i = 0; i < results->columns.count; i++) {
        chart->panels[i].name = results->columns.items[i].name;
        chart->panels[i].unit = results->columns.items[i].unit;
        chart->panels[i].column = i;
    }
    for (int i = 0; across && across->kind != AXIS_PARAM && i < across->count; i++)
        strings_add(&chart->categories, value_label(across, i).chars);
    name_lines(results, chart);
    write_titles(results, chart);
    return true;
}

void sweep_plot_add(struct results *results, int combination, int sample, int tick,
                    const struct statistic *statistics)
{
    const struct axis *across = axis_across(results);
    const int place = across ? axes_place(results->axes, across, combination) : sample;
    const int places = across ? across->count : results->samples_per_run;
    if (place % divide_up(places, MOST_POINTS) != 0 && place != places - 1)
        return;
    const double x = !across                      ? (double)tick / TICKS_PER_SECOND
                     : across->kind == AXIS_PARAM ? (double)across->values[place]
                                                  : place;
    chart_add(&results->chart, combination % results->chart.line_count, x, statistics);
}

bool sweep_plot_finish(struct results *results, struct text *error)
{
    chart_finish(&results->chart);
    if (!results->prints_csv) {
        print_chart(results->request, &results->chart);
        return true;
    }
    struct draft draft;
    if (!draft_open(&draft, results->request->sweep.plot, error))
        return false;
    chart_write_svg(&results->chart, draft.stream);
    return draft_commit(&draft, error);
}
