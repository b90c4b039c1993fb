/* All that a behaviour's file needs to include. */
#ifndef SCURRY_SIM_STEP_H
#define SCURRY_SIM_STEP_H

#include "base/angle.h"
#include "base/numbers.h"
#include "base/pool.h"
#include "map/ray.h"
#include "sim/sketch.h"
#include "sim/spawn.h"
#include "sim/tick.h"

/* Agents in one range of pool_for(): a whole number of vectors, and worth a thread's waking. */
enum { AGENTS_PER_RANGE = 16384 };

/* What a step hands to each range of one herd. */
struct step {
    struct herd *herd;
    const float *param;
    const struct world *world;
    int probed;   /* the index of the agent that is being inspected, or NO_AGENT */
    double *note; /* where to copy the values that decided that agent's move */
};

static inline struct step step_begin(struct herd *herd, const struct observer *observer)
{
    return (struct step){herd, herd->population->param, herd->population->world,
                         observed_agent(observer, herd),
                         observer->probe ? observer->probe->note : NULL};
}

/* How many agents ahead memory is asked for, as a large world is not in the cache. */
enum { AGENTS_AHEAD = 16 };

/*
 * Starts to fetch the map under a later agent of the range that ends at `end`. Unless it is always
 * inlined, gcc finds that it has no effect and drops the call.
 */
__attribute__((always_inline)) static inline void
prefetch_map_ahead(const struct map *map, const struct herd *herd, int i, int end)
{
    if (map_has_walls(map) && i + AGENTS_AHEAD < end)
        __builtin_prefetch(&map->wall[map_index(map, herd_cell(herd, i + AGENTS_AHEAD))]);
}

static inline float per_tick(float per_second)
{
    return per_second / TICKS_PER_SECOND;
}

/* The greatest coordinate that is still on a map of this width or height. */
static inline float last_coordinate(int side)
{
    return nextafterf((float)side, 0.0F);
}

#endif
