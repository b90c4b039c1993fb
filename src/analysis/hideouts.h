/* For every cell that the player could stand on, from how many starts an agent gets there. */
#ifndef SCURRY_ANALYSIS_HIDEOUTS_H
#define SCURRY_ANALYSIS_HIDEOUTS_H

#include "analysis/inquiry.h"

#include <stdatomic.h>

struct hideouts {
    struct survey survey;        /* its map must not change while this is in use */
    int32_t *caught, *connected; /* for each open cell as target */
    struct verdict verdict;

    /* Set when the work is done, unless the verdict is an error. */
    int64_t caught_pairs, connected_pairs;
    struct ranked_cell best[MOST_RANKED]; /* by the least share caught, and not side by side */
    int best_count;

    /* The work in hand. */
    uint8_t *starts, *settled;
    bool done;

    /* Either every pair is judged, */
    struct inquiry inquiry;
    int32_t *region;
    int32_t *unrouted; /* the starts that arrive without a route, as one that flies may */

    /* or the pursuit counts the arrivals itself. */
    struct column_walk *walks; /* one for each thread */
    int walk_count;
    atomic_int next_column;
    atomic_int targets_done;
    double deadline;
};

/* NULL if the task was abandoned. */
struct hideouts *hideouts_begin(const struct survey *survey);

/* Works until it is done, or until soon after the deadline. Returns whether it is done. */
bool hideouts_work(struct hideouts *hideouts, double deadline);

/* From 0 to 1. */
double hideouts_progress(const struct hideouts *hideouts);

void hideouts_destroy(struct hideouts *hideouts);

#endif
