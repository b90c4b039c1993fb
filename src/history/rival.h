/* A second history that follows a first: its inputs, its tick and the agent that it inspects. */
#ifndef SCURRY_HISTORY_RIVAL_H
#define SCURRY_HISTORY_RIVAL_H

#include "history/contrast.h"
#include "history/still.h"

struct rival {
    struct counterpart start;
    struct history *history;
    struct scene heard; /* only its inputs: those of the leader's that have been passed on */
};

/* The first tick at which two worlds differ, and an agent that does. */
struct parting {
    int tick;
    const struct kind *kind; /* the leader's; NULL if they never part */
    uint32_t id;
};

/* It is NULL with an empty error if the task was abandoned. */
struct rival *rival_begin(const struct contrast *contrast, const struct run_options *given,
                          const struct history *leader, struct text *error);
void rival_destroy(struct rival *rival);

/* Whether it stands where the leader does. */
bool rival_is_level(const struct rival *rival, const struct history *leader);

/* Does the next piece of the way there. It fails as history_step() does. */
bool rival_advance(struct rival *rival, const struct history *leader);

/*
 * Plays both from the start, as far as `last_tick`. It is false if a rule fails, or with an empty
 * error if the task is abandoned.
 */
bool rival_find_parting(const struct rival *rival, const struct history *leader, int last_tick,
                        struct parting *parting, struct text *error);

#endif
