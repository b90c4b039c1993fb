#include "cli/sweep_results.h"

#include "base/memory.h"
#include "base/printable.h"
#include "cli/outwit.h"
#include "cli/sweep_plot.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SUMMED_TICKS = 1000000, MEAN_DECIMALS = 6 };

/* Which of a run's samples is that of the tick. */
static int sample_index(const struct request *request, int tick)
{
    return request->sweep.series ? tick / request->run.every + (tick % request->run.every != 0) : 0;
}

bool results_open(struct results *results, const struct request *request,
                  const struct sweep_axes *axes, struct text *error)
{
    *results = (struct results){.request = request,
                                .axes = axes,
                                .samples_per_run = sample_index(request, request->ticks) + 1,
                                .prints_csv =
                                    !request->sweep.plot || strcmp(request->sweep.plot, "-") != 0};
    results->searches = request->command == OUTWIT;
    results->summarises = request->sweep.summary && !results->searches;
    if (results->searches)
        outwit_list_columns(&results->columns);
    else
        totals_list_columns(&results->columns, axes->demo, &request->run);
    if (request->sweep.summary && request->run.hash)
        return FAIL(error, "hashes have no mean; leave out --hash or --summary");
    if (request->output.screen.columns > 0 && results->prints_csv)
        return FAIL(error, "in a sweep, --screen gives the size of --plot -; add that");
    if (!request->sweep.summary && !request->sweep.plot)
        return true;
    if (results->samples_per_run > MOST_SUMMED_TICKS)
        return FAIL(error, "a summary or a plot takes at most %s ticks of a run; raise --every",
                    text_count(MOST_SUMMED_TICKS).chars);
    results->statistics = allocate((size_t)results->samples_per_run * results->columns.count,
                                   sizeof *results->statistics);
    return !request->sweep.plot || sweep_plot_begin(results, error);
}

void results_free(struct results *results)
{
    chart_free(&results->chart);
    free(results->statistics);
}

void results_print_header(const struct results *results)
{
    const struct request *request = results->request;
    if (!results->prints_csv)
        return;
    for (int i = 0; i < results->axes->count; i++)
        printf("%s,", results->axes->varied[i].name);
    if (results->searches) {
        printf("%s" OUTWIT_SUMMARY_HEADER "\n", request->sweep.has_seeds ? "seed," : "");
        return;
    }
    if (!request->sweep.summary) {
        fputs("seed,", stdout);
        totals_print_header(&results->columns);
        return;
    }
    fputs(request->sweep.series ? "tick,runs" : "runs", stdout);
    for (int i = 0; i < results->columns.count; i++) {
        const char *name = results->columns.items[i].name;
        printf(",%s_mean,%s_sd,%s_min,%s_max", name, name, name, name);
    }
    putchar('\n');
}

bool results_want(const struct results *results, int tick)
{
    const struct request *request = results->request;
    return tick == request->ticks || (request->sweep.series && tick % request->run.every == 0);
}

struct totals results_sample(const struct results *results, const struct world *world)
{
    struct totals sample = totals_of(&results->columns, world);
    /* Rounded as in a row, so that a summary is just what the rows would give. */
    for (int i = 0; results->statistics && i < results->columns.count; i++)
        if (results->columns.items[i].decimals > 0)
            sample.value[i] = strtod(
                text_of("%.*f", results->columns.items[i].decimals, sample.value[i]).chars, NULL);
    return sample;
}

static void print_varied(const struct sweep_axes *axes, int combination)
{
    for (const struct axis *axis = axes->varied; axis < axes->varied + axes->count; axis++) {
        const struct text value = axis_value(axis, axes_place(axes, axis, combination));
        if (axis->kind == AXIS_PARAM)
            fputs(value.chars, stdout);
        else
            print_csv_text(stdout, value.chars, "./"); /* after which a path still names its file */
        putchar(',');
    }
}

static struct statistic *statistics_at(const struct results *results, int index)
{
    return &results->statistics[(size_t)index * results->columns.count];
}

void results_add(struct results *results, int run, const struct totals *sample)
{
    const int seeds = results->axes->seeds;
    if (results->prints_csv && !results->summarises) {
        print_varied(results->axes, run / seeds);
        if (!results->searches || results->request->sweep.has_seeds)
            printf("%" PRIu64 ",", results->request->given.seed + (uint64_t)(run % seeds));
        if (results->searches)
            puts(sample->verdict);
        else
            totals_print_row(&results->columns, sample);
    }
    if (!results->statistics)
        return;
    struct statistic *statistics =
        statistics_at(results, sample_index(results->request, sample->tick));
    for (int i = 0; i < results->columns.count; i++)
        statistic_add(&statistics[i], sample->value[i]);
}

static void print_summary(const struct results *results, int combination, int tick,
                          const struct statistic *statistics)
{
    print_varied(results->axes, combination);
    if (results->request->sweep.series)
        printf("%d,", tick);
    printf("%d", results->runs);
    for (int i = 0; i < results->columns.count; i++) {
        const struct statistic *statistic = &statistics[i];
        if (statistic->count == 0) {
            fputs(",,,,", stdout);
            continue;
        }
        totals_print_field(statistic->mean, MEAN_DECIMALS);
        totals_print_field(statistic_sd(statistic), MEAN_DECIMALS);
        totals_print_field(statistic->min, results->columns.items[i].decimals);
        totals_print_field(statistic->max, results->columns.items[i].decimals);
    }
    putchar('\n');
}

void results_end_run(struct results *results, int run, bool is_last)
{
    const struct request *request = results->request;
    const int seeds = results->axes->seeds, samples = results->samples_per_run;
    results->runs++;
    if (!results->statistics || (run % seeds != seeds - 1 && !is_last))
        return;
    for (int i = 0; i < samples; i++) {
        const int tick = i == samples - 1 ? request->ticks : i * request->run.every;
        if (results->prints_csv && results->summarises)
            print_summary(results, run / seeds, tick, statistics_at(results, i));
        if (request->sweep.plot)
            sweep_plot_add(results, run / seeds, i, tick, statistics_at(results, i));
    }
    memset(results->statistics, 0,
           (size_t)samples * results->columns.count * sizeof *results->statistics);
    results->runs = 0;
}
