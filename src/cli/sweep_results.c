#include "cli/sweep_results.h"

#include "base/memory.h"
#include "base/printable.h"
#include "cli/sweep_plot.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SUMMED_TICKS = 1000000, MEAN_DECIMALS = 6 };

static void list_columns(struct results *results)
{
    results->columns = allocate(MAX_SAMPLE_COLUMNS, sizeof *results->columns);
    const struct column *column;
    struct text name;
    while ((column = demo_column(results->axes->demo, results->column_count, &name)))
        results->columns[results->column_count++] =
            (struct result_column){name, column->unit ? column->unit : "agents", column->decimals};
    if (!results->request->run.catches)
        return;
    results->columns[results->column_count++] =
        (struct result_column){{"catches"}, "total so far", 0};
    results->columns[results->column_count++] = (struct result_column){{"first_catch"}, "ticks", 0};
}

/* Which of a run's samples is that of the tick. */
static int sample_index(const struct request *request, int tick)
{
    return request->sweep.series ? tick / request->run.every + (tick % request->run.every != 0) : 0;
}

bool results_open(struct results *results, const struct request *request, const struct axes *axes,
                  struct text *error)
{
    *results = (struct results){.request = request,
                                .axes = axes,
                                .samples_per_run = sample_index(request, request->ticks) + 1,
                                .prints_csv =
                                    !request->sweep.plot || strcmp(request->sweep.plot, "-") != 0};
    list_columns(results);
    if (request->sweep.summary && request->run.hash)
        return FAIL(error, "hashes have no mean; leave out --hash or --summary");
    if (request->output.screen.columns > 0 && results->prints_csv)
        return FAIL(error, "in a sweep, --screen gives the size of --plot -; add that");
    if (!request->sweep.summary && !request->sweep.plot)
        return true;
    if (results->samples_per_run > MOST_SUMMED_TICKS)
        return FAIL(error, "a summary or a plot takes at most %s ticks of a run; raise --every",
                    text_count(MOST_SUMMED_TICKS).chars);
    results->statistics = allocate((size_t)results->samples_per_run * results->column_count,
                                   sizeof *results->statistics);
    return !request->sweep.plot || sweep_plot_begin(results, error);
}

void results_free(struct results *results)
{
    chart_free(&results->chart);
    free(results->statistics);
    free(results->columns);
}

void results_print_header(const struct results *results)
{
    const struct request *request = results->request;
    if (!results->prints_csv)
        return;
    for (int i = 0; i < results->axes->count; i++)
        printf("%s,", results->axes->varied[i].name);
    fputs(!request->sweep.summary ? "seed,tick"
          : request->sweep.series ? "tick,runs"
                                  : "runs",
          stdout);
    for (int i = 0; i < results->column_count; i++) {
        const char *name = results->columns[i].name.chars;
        if (request->sweep.summary)
            printf(",%s_mean,%s_sd,%s_min,%s_max", name, name, name, name);
        else
            printf(",%s", name);
    }
    puts(request->run.hash ? ",hash" : "");
}

bool results_want(const struct results *results, int tick)
{
    const struct request *request = results->request;
    return tick == request->ticks || (request->sweep.series && tick % request->run.every == 0);
}

struct sample results_sample(const struct results *results, const struct world *world)
{
    struct sample sample = {.tick = world->tick,
                            .hash = results->request->run.hash ? world_hash(world) : 0};
    const int count = world_totals(world, sample.value);
    const struct tally *catches = world->tally;
    if (catches) {
        sample.value[count] = (double)catches->catches;
        sample.value[count + 1] = catches->catches > 0 ? catches->first_catch : (double)NAN;
    }
    /* Rounded as in a row, so that a summary is just what the rows would give. */
    for (int i = 0; results->statistics && i < results->column_count; i++)
        if (results->columns[i].decimals > 0)
            sample.value[i] =
                strtod(text_of("%.*f", results->columns[i].decimals, sample.value[i]).chars, NULL);
    return sample;
}

/* After ./ a path still names its file, and no spreadsheet takes it for a formula. */
static void print_name(const char *name)
{
    const char *quote = strpbrk(name, "\";") ? "\"" : "";
    printf("%s%s", quote, strchr("=+-@ ", *name) ? "./" : "");
    for (const char *mark; (mark = strchr(name, '"')); name = mark + 1)
        print_safely(stdout, text_of("%.*s\"\"", (int)(mark - name), name).chars);
    print_safely(stdout, name);
    fputs(quote, stdout);
}

static void print_varied(const struct axes *axes, int combination)
{
    for (const struct axis *axis = axes->varied; axis < axes->varied + axes->count; axis++) {
        const struct text value = axis_value(axis, axes_place(axes, axis, combination));
        if (axis->kind == AXIS_PARAM)
            fputs(value.chars, stdout);
        else
            print_name(value.chars);
        putchar(',');
    }
}

static void print_field(double value, int decimals)
{
    if (isnan(value))
        putchar(',');
    else
        printf(",%.*f", decimals, value);
}

static void print_row(const struct results *results, int run, const struct sample *sample)
{
    const struct axes *axes = results->axes;
    print_varied(axes, run / axes->seeds);
    printf("%" PRIu64 ",%d", results->request->given.seed + (uint64_t)(run % axes->seeds),
           sample->tick);
    for (int i = 0; i < results->column_count; i++)
        print_field(sample->value[i], results->columns[i].decimals);
    if (results->request->run.hash)
        printf(",%016" PRIx64, sample->hash);
    putchar('\n');
}

static struct statistic *statistics_at(const struct results *results, int index)
{
    return &results->statistics[(size_t)index * results->column_count];
}

void results_add(struct results *results, int run, const struct sample *sample)
{
    if (results->prints_csv && !results->request->sweep.summary)
        print_row(results, run, sample);
    if (!results->statistics)
        return;
    struct statistic *statistics =
        statistics_at(results, sample_index(results->request, sample->tick));
    for (int i = 0; i < results->column_count; i++)
        statistic_add(&statistics[i], sample->value[i]);
}

static void print_summary(const struct results *results, int combination, int tick,
                          const struct statistic *statistics)
{
    print_varied(results->axes, combination);
    if (results->request->sweep.series)
        printf("%d,", tick);
    printf("%d", results->runs);
    for (int i = 0; i < results->column_count; i++) {
        const struct statistic *statistic = &statistics[i];
        if (statistic->count == 0) {
            fputs(",,,,", stdout);
            continue;
        }
        print_field(statistic->mean, MEAN_DECIMALS);
        print_field(statistic_sd(statistic), MEAN_DECIMALS);
        print_field(statistic->min, results->columns[i].decimals);
        print_field(statistic->max, results->columns[i].decimals);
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
        if (results->prints_csv && request->sweep.summary)
            print_summary(results, run / seeds, tick, statistics_at(results, i));
        if (request->sweep.plot)
            sweep_plot_add(results, run / seeds, i, tick, statistics_at(results, i));
    }
    memset(results->statistics, 0,
           (size_t)samples * results->column_count * sizeof *results->statistics);
    results->runs = 0;
}
