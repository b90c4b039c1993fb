/* For every cell that the player could stand on, from how many starts an agent gets there. */
#ifndef SCURRY_ANALYSIS_HIDEOUTS_H
#define SCURRY_ANALYSIS_HIDEOUTS_H

#include "analysis/scan.h"

struct hideouts {
    struct scan scan; /* with the options and the method */

    /* Set when the work is done, unless the rule failed. */
    struct arrivals arrivals;
    int64_t caught_pairs, connected_pairs;
    struct ranked_cell best[MOST_RANKED]; /* by the least share caught, and in different places */
    int best_count;
    bool done;
};

/* NULL if the task was abandoned. */
struct hideouts *hideouts_begin(const struct trace_options *options);

/* Works until it is done, or until soon after the deadline. Returns whether it is done. */
bool hideouts_work(struct hideouts *hideouts, double deadline);

void hideouts_destroy(struct hideouts *hideouts);

#endif
