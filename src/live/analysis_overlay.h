/* The analysis that is laid over the live map, kept in step with the world. */
#ifndef SCURRY_LIVE_ANALYSIS_OVERLAY_H
#define SCURRY_LIVE_ANALYSIS_OVERLAY_H

#include "live/job.h"
#include "view/overlay.h"

enum showing { SHOW_NOTHING, SHOW_TRAPS, SHOW_HIDEOUTS, SHOWINGS };

/* Starts zeroed. */
struct analysis_overlay {
    enum showing showing;
    unsigned request;       /* counts the changes to that */
    struct overlay overlay; /* it has no classes until there is a result */
    uint64_t key;           /* of what the result is for; 0 for nothing */
    double progress, rest_until;
    bool tracing; /* traps are half found */
    bool overdue; /* the user has stopped to look, and the overlay is for an older moment */

    /* The work takes many slices, on a copy of the map. Only jobs may touch these. */
    struct map map;
    struct traps *traps;
    struct hideouts *hideouts;
    uint64_t level_key, work_key; /* as the work began: without the target, and with it */
    double took;                  /* so far, in seconds */
};

/* Drops any result, and asks for a new one. If a job calls it, the rule may then be freed. */
void analysis_overlay_show(struct workbench *bench, enum showing showing);

/* Works until about its deadline. Traps follow the world, and an edit clears the hideouts. */
extern const struct job_type analysis_job;

/* When analysis_job will have something to do; HUGE_VAL for never. */
double analysis_overlay_next_work(const struct workbench *bench);

/* What to say in place of a legend while a result is awaited; else empty. */
struct text analysis_overlay_caption(const struct analysis_overlay *analysis);

void analysis_overlay_free(struct analysis_overlay *analysis);

#endif
