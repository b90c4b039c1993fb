/* For one target, what becomes of an agent from every start, by its behaviour's own rule. */
#ifndef SCURRY_ANALYSIS_TRAPS_H
#define SCURRY_ANALYSIS_TRAPS_H

#include "analysis/scan.h"

struct traps {
    struct scan scan; /* with the options, the target and the method */

    /* Set when the work is done, unless the rule failed. */
    struct flood routes;
    struct tracks tracks; /* the trace of each start */
    int32_t *swallowed;   /* for each cell, how many starts that have a route end stuck on it */
    int32_t *looped;      /* and how many go round a loop that ends on it; NULL if none do */
    int count[ENDINGS];
    int trap_count, loop_count;
    struct ranked_cell worst[MOST_RANKED]; /* by starts swallowed, in traps and loops alike */
    int worst_count;

    /* The work in hand. */
    bool done;
    int rows_tallied;
};

struct traps *traps_begin(const struct trace_options *options, struct cell target);

/* Works until it is done, or until soon after the deadline. Returns whether it is done. */
bool traps_work(struct traps *traps, double deadline);

void traps_destroy(struct traps *traps);

/* The starts that have a route, and neither arrive nor rest. */
static inline int traps_failures(const struct traps *traps)
{
    return traps->count[STUCK] + traps->count[LOOPS] + traps->count[LATE];
}

static inline int traps_connected(const struct traps *traps)
{
    return traps->count[ARRIVES] + traps->count[RESTS] + traps_failures(traps);
}

#endif
