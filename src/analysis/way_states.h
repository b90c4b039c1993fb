/* The states of a search, each in a few bytes and each kept once. */
#ifndef SCURRY_ANALYSIS_WAY_STATES_H
#define SCURRY_ANALYSIS_WAY_STATES_H

#include "base/intern.h"
#include "sim/world.h"

/*
 * Many states hold the same agent in the same place, so a state lists only its agents' numbers in
 * a set that all share. Starts zeroed but for `uses`.
 */
struct packer {
    unsigned uses; /* what the agents depend on, and states therefore differ by */
    struct intern_set parts;
    uint32_t *numbers; /* of the state in hand */
    int count, capacity;
    uint8_t *packed;
    int packed_capacity;
};

/* The number of the world's state in a set, added if it is new. Agents forget() their grounds. */
int packer_add(struct packer *packer, struct intern_set *states, struct world *world);

/* Gives the world a state with the same future as the one that was added, but for its tick. */
void packer_load(const struct packer *packer, const struct intern_set *states, int number,
                 struct world *world);

struct cell packed_target(const struct intern_set *states, int number, const struct map *map);
void packer_free(struct packer *packer);

#endif
