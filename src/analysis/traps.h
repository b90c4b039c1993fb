/* For one target, the fate of an agent from every start, by its behaviour's own rule. */
#ifndef SCURRY_ANALYSIS_TRAPS_H
#define SCURRY_ANALYSIS_TRAPS_H

#include "analysis/inquiry.h"

struct traps {
    struct survey survey; /* its map must not change while this is in use */
    struct cell target;
    struct verdict verdict;

    /* Set when the work is done, unless the verdict is an error. */
    struct flood routes;
    struct tracks tracks; /* the fate of each start */
    int32_t *swallowed;   /* for each cell, how many starts that have a route end stuck on it */
    int32_t *looped;      /* and how many go round a loop that ends on it; NULL if none do */
    int count[OUTCOMES];
    int trap_count, loop_count;
    struct ranked_cell worst[MOST_RANKED]; /* by starts swallowed, in traps and loops alike */
    int worst_count;

    /* The work in hand. */
    struct inquiry inquiry;
    bool judged, done;
    int rows_tallied;
};

struct traps *traps_begin(const struct survey *survey, struct cell target);

/* Works until it is done, or until soon after the deadline. Returns whether it is done. */
bool traps_work(struct traps *traps, double deadline);

/* From 0 to 1. */
double traps_progress(const struct traps *traps);

void traps_destroy(struct traps *traps);

/* The starts that have a route, and do not arrive. */
static inline int traps_failures(const struct traps *traps)
{
    return traps->count[STUCK] + traps->count[LOOPS] + traps->count[LATE];
}

static inline int traps_connected(const struct traps *traps)
{
    return traps->count[ARRIVES] + traps_failures(traps);
}

#endif
