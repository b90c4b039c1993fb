/* The last moments of a world, for trails and ripples. It is no part of the world or its hash. */
#ifndef SCURRY_HISTORY_RECORDER_H
#define SCURRY_HISTORY_RECORDER_H

#include "sim/tick.h"

/* With more agents that leave trails or shine than this, nothing is recorded. */
enum { MOST_RECORDED = 4096 };

struct herd_places {
    uint32_t *id;
    float *x, *y;
    int count, capacity;
};

struct moment {
    int tick;                             /* 0 if it holds nothing */
    uint64_t serial;                      /* differs whenever the contents do */
    struct herd_places tracks[MAX_HERDS]; /* indexed as the world's herds */
    struct events events;
};

/* Starts zeroed. */
struct recorder {
    struct moment ring[MAX_TRAIL_TICKS + 1];
    uint64_t recorded;
};

int recorder_load(const struct world *world);

/* Steps the world, and records what that did. The probe may be NULL. As world_step(). */
bool recorder_step(struct recorder *recorder, struct world *world, struct probe *probe);

/* NULL if that tick is not held. */
const struct moment *recorder_moment(const struct recorder *recorder, int tick);

/* Copies only the moments that differ. */
void recorder_copy(struct recorder *to, const struct recorder *from);

void recorder_free(struct recorder *recorder);

#endif
