/* --plot: a sweep's results as a chart. */
#ifndef SCURRY_CLI_SWEEP_PLOT_H
#define SCURRY_CLI_SWEEP_PLOT_H

#include "cli/sweep_results.h"

/* Lays out the results' chart, and makes sure that it can be drawn and saved. */
bool sweep_plot_begin(struct results *results, struct text *error);

/* The statistics, one for each column, are of that sample of a combination's runs. */
void sweep_plot_add(struct results *results, int combination, int sample, int tick,
                    const struct statistic *statistics);

bool sweep_plot_finish(struct results *results, struct text *error);

#endif
