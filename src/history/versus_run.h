/* A second history that follows a first: its inputs, its tick and the agent that it inspects. */
#ifndef SCURRY_HISTORY_VERSUS_RUN_H
#define SCURRY_HISTORY_VERSUS_RUN_H

#include "history/tick_copy.h"
#include "options/versus_options.h"

struct versus_run {
    struct versus_setup start;
    struct history *history;
    struct inputs passed_on; /* the leader's inputs that it has been given */
};

/* The first tick at which two worlds differ, and in what. */
struct divergence {
    int tick;         /* if they never do, the last that was compared */
    struct text what; /* such as "guard 3"; empty if they never part */
    const struct kind
        *kind; /* the leader's, if that is an agent of a kind that it has; else NULL */
    uint32_t id;
};

/* It is NULL with an empty error if the task was abandoned. */
struct versus_run *versus_run_begin(const struct versus_options *versus,
                                    const struct run_options *given, const struct history *leader,
                                    struct text *error);
void versus_run_destroy(struct versus_run *run);

/* Whether it stands where the leader does. */
bool versus_run_has_caught_up(const struct versus_run *run, const struct history *leader);

/* Does the next piece of the way there. It fails as history_step() does. */
bool versus_run_advance(struct versus_run *run, const struct history *leader);

/*
 * Plays both from the start, as far as `last_tick`. It is false if a rule fails, or with an empty
 * error if the task is abandoned.
 */
bool versus_run_find_divergence(const struct versus_run *run, const struct history *leader,
                                int last_tick, struct divergence *divergence, struct text *error);

#endif
