/* What becomes of a sweep's samples: rows, a summary over the seeds, and a chart. */
#ifndef SCURRY_CLI_SWEEP_RESULTS_H
#define SCURRY_CLI_SWEEP_RESULTS_H

#include "cli/sweep_axes.h"
#include "cli/totals.h"
#include "view/chart.h"

struct results {
    const struct request *request;
    const struct sweep_axes *axes;
    struct totals_columns columns;
    int samples_per_run;
    bool prints_csv;
    bool searches;   /* each run is a search by outwit, and has one sample */
    bool summarises; /* a row is for all of a combination's seeds */

    /* Of the combination in hand: for each sample, one for each column. NULL if none is needed. */
    struct statistic *statistics;
    int runs;
    struct chart chart;
};

/* Checks that the options fit together. Free the results whether or not it succeeds. */
bool results_open(struct results *results, const struct request *request,
                  const struct sweep_axes *axes, struct text *error);
void results_free(struct results *results);

void results_print_header(const struct results *results);

/* Whether this tick of a run is sampled. */
bool results_want(const struct results *results, int tick);

/* It only reads the results, so any thread may call it. */
struct totals results_sample(const struct results *results, const struct world *world);

/* Runs must come in order, which is what keeps the figures the same on any threads. */
void results_add(struct results *results, int run, const struct totals *sample);
void results_end_run(struct results *results, int run, bool is_last);

#endif
