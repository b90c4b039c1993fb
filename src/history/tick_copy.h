/* A copy of one tick: all that a screen shows, safe to read while the history moves on. */
#ifndef SCURRY_HISTORY_TICK_COPY_H
#define SCURRY_HISTORY_TICK_COPY_H

#include "history/history.h"

struct tick_copy {
    struct world *world;
    const struct world *first_tick; /* the history's, which never changes */
    struct recorder recorder;
    struct series series;
    struct probe probe;
    const char *preset;
    int end_tick;
    int applied; /* as in the history */
};

/* The history must be the one that the copy was made from, and stand at a whole tick. */
struct tick_copy *tick_copy_create(const struct history *history);
void tick_copy_take(struct tick_copy *copy, const struct history *history);
void tick_copy_destroy(struct tick_copy *copy);

/*
 * Puts the history back at the copy's tick, which mends one whose step has failed. It must have
 * had no input since the copy was taken.
 */
void tick_copy_put_back(const struct tick_copy *copy, struct history *history);

#endif
