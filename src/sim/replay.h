/* The one cursor over a world and its timed inputs. */
#ifndef SCURRY_SIM_REPLAY_H
#define SCURRY_SIM_REPLAY_H

#include "sim/input.h"

/* In order of time. Starts zeroed. */
struct inputs {
    struct input *items;
    int count, capacity;
};

void inputs_add(struct inputs *inputs, struct input input);
void inputs_free(struct inputs *inputs);

/* How many come before a tick, which is also the index of the first that does not. */
int inputs_before(const struct inputs *inputs, int tick);

/* How many at the start of the two lists are the same. */
int inputs_in_common(const struct inputs *a, const struct inputs *b);

struct replay {
    struct world *world;
    const struct inputs *inputs;
    int next; /* the first that the world has not had */
};

/* Applies the inputs of the world's tick. It is false if any is refused; the rest still apply. */
bool replay_apply_due(struct replay *replay, struct text *refusal);

/* These two pass over a refusal. The world must not yet have had the inputs of its tick. */
struct replay replay_begin(struct world *world, const struct inputs *inputs);

/* A world_step(), and then the inputs of the tick that it reaches. */
bool replay_step(struct replay *replay);

#endif
