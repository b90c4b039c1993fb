/*
 * Finds the fate of every start, for one target or for all: in slices, on threads, and by the exact
 * method until that proves impossible.
 */
#ifndef SCURRY_ANALYSIS_INQUIRY_H
#define SCURRY_ANALYSIS_INQUIRY_H

#include "analysis/follower.h"

#include <stdatomic.h>

/* Starts zeroed but for its first part, and must not move once it has begun. */
struct inquiry {
    const struct survey *survey;
    const uint8_t *starts; /* as survey_starts() gives them; one may change once it is recorded */
    struct tracks *tracks; /* for this one target; if NULL, every open cell is a target */
    struct cell target;
    /* Called on any thread, but with the tracks NULL never for one target on two. */
    void (*record)(void *context, struct cell target, struct cell start, const struct fate *fate);
    void (*forget)(void *context); /* all that was recorded, as the method has changed */
    void *context;
    struct verdict *verdict;

    /* A job is a row of starts for the one target, or else a target. */
    struct examiner *examiners; /* one for each thread */
    int examiner_count, job_count;
    atomic_int next_job, jobs_done;
    atomic_int first_halt; /* the earliest job that got no answer; none after it is needed */
    double deadline;
};

void inquiry_begin(struct inquiry *inquiry);

/*
 * Works until soon after the deadline. Returns whether it has ended, with every fate recorded or an
 * error in the verdict. Both are as one thread would find them, going in reading order.
 */
bool inquiry_work(struct inquiry *inquiry, double deadline);

double inquiry_progress(const struct inquiry *inquiry);
void inquiry_free(struct inquiry *inquiry);

#endif
