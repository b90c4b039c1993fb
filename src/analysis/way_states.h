/* The states of a search, each in a few bytes and each kept once. */
#ifndef SCURRY_ANALYSIS_WAY_STATES_H
#define SCURRY_ANALYSIS_WAY_STATES_H

#include "sim/world.h"

/* Strings of bytes, numbered from 0 as they first come. Starts zeroed. */
struct string_set {
    uint8_t *bytes;
    size_t size, capacity;
    uint32_t *ends; /* of each string */
    int count, end_capacity;
    uint32_t *slots; /* a string's number plus 1, or 0 */
    size_t slot_count;
};

size_t string_set_bytes(const struct string_set *set);
void string_set_free(struct string_set *set);

/*
 * Many states hold the same agent in the same place, so a state lists only its agents' numbers in
 * a set that all share. Starts zeroed but for `timed`.
 */
struct packer {
    bool timed; /* states differ by their ticks too */
    struct string_set parts;
    uint32_t *numbers; /* of the state in hand */
    int count, capacity;
    uint8_t *packed;
    int packed_capacity;
};

/* The number of the world's state in a set, added if it is new. Agents forget() their grounds. */
int packer_add(struct packer *packer, struct string_set *states, struct world *world);

/* Gives the world a state with the same future as the one that was added, but for its tick. */
void packer_load(const struct packer *packer, const struct string_set *states, int number,
                 struct world *world);

struct cell packed_target(const struct string_set *states, int number, const struct map *map);
void packer_free(struct packer *packer);

#endif
