/*
 * Traces every start to one target, or to every target: in slices, on threads, and exactly until
 * the rule turns out to need simulation.
 */
#ifndef SCURRY_ANALYSIS_SCAN_H
#define SCURRY_ANALYSIS_SCAN_H

#include "analysis/tracer.h"

#include <stdatomic.h>

/* How the result was found, and what it therefore rests on. */
struct trace_method {
    struct text why_simulated; /* as "uses tick"; empty if the traces are exact */
    struct text error;         /* the rule's; unless that is empty, there is no result */
    unsigned uses;             /* as in struct trace, over them all */
    bool swarms;
};

static inline bool trace_was_simulated(const struct trace_method *method)
{
    return method->why_simulated.chars[0] != '\0';
}

static inline bool trace_failed(const struct trace_method *method)
{
    return method->error.chars[0] != '\0';
}

/* As a sentence without its full stop. */
struct text trace_describe(const struct trace_options *options, const struct trace_method *method);

/* For each cell as the target. */
struct arrivals {
    int32_t *caught;    /* how many starts arrive */
    int32_t *connected; /* how many have a route, or arrive without one as a flier may */
    uint8_t *settled;   /* as from connected_count(), which also fills in `connected` at first */
    int32_t *region;    /* likewise; NULL if the pursuit counts its own arrivals */
    int32_t *unrouted;  /* how many arrive without a route; NULL likewise */
};

/* The caller fills in the first part. It must not move once it has begun. */
struct scan {
    struct trace_options options; /* its map must not change while this is in use */
    uint8_t *starts;              /* as from trace_starts() */
    struct cell target;
    struct tracks *tracks;     /* for that target; or NULL, and then */
    struct arrivals *arrivals; /* for every target */

    struct trace_method method;
    int64_t pairs[ENDINGS]; /* with arrivals: the endings of the traced pairs that have a route */

    struct scan_worker *workers; /* one for each thread */
    int worker_count, job_count;
    atomic_int next_job, jobs_done;
    atomic_int first_halt; /* the earliest job that could not be traced; no later one is needed */
    double deadline;
};

void scan_begin(struct scan *scan);

/*
 * Works until soon after the deadline. Returns whether it has ended, with a result or an error.
 * Both are as one thread would find them, going in reading order.
 */
bool scan_work(struct scan *scan, double deadline);

/* From 0 to 1. */
static inline double scan_progress(const struct scan *scan)
{
    return (double)scan->jobs_done / scan->job_count;
}

/* Frees the workers, and nothing that the caller gave. */
void scan_end(struct scan *scan);

enum { MOST_RANKED = 5 };

struct ranked_cell {
    struct cell cell;
    int count, out_of;
};

#endif
