/* A copy of one tick: all that a screen shows, safe to read while the history moves on. */
#ifndef SCURRY_HISTORY_STILL_H
#define SCURRY_HISTORY_STILL_H

#include "history/history.h"

struct still {
    struct world *world;
    struct recorder recorder;
    struct series series;
    struct probe probe;
    const char *preset;
    int end_tick;
    int applied; /* as in the history */
};

/* The history must be the one that the still was made from, and stand at a whole tick. */
struct still *still_create(const struct history *history);
void still_take(struct still *still, const struct history *history);
void still_destroy(struct still *still);

/*
 * Puts the history back at the still's tick, which mends one whose step has failed. It must have
 * had no input since the still was taken.
 */
void still_put_back(const struct still *still, struct history *history);

#endif
