/*
 * The plain baseline: what a programmer would write first. Arrays of structs, libm, one xorshift
 * stream, a ray sampled at 65 points, a full scan for neighbours, and a flood from each target.
 */
#ifndef SCURRY_TESTS_PLAIN_H
#define SCURRY_TESTS_PLAIN_H

#include "sim/world.h"

struct plain_agent {
    float x, y, heading;
    int state;
};

struct plain_creature {
    float x, y, vx, vy, heading, aim, speed, energy, size;
    enum { PLAIN_SPORE, RICH_SPORE, DARTER, GRAZER, GONE } kind;
};

struct plain {
    const struct map *map;
    struct cell target;
    struct plain_agent *agents;
    struct plain_creature *creatures; /* spores first */
    int count, spores;
    uint32_t random;
};

/* Starts from the agents of a real world, with the default numbers of its rule. */
struct plain plain_copy(const struct world *world);
void plain_free(struct plain *plain);

/* Each takes a struct plain, and runs one tick. */
void plain_wander(void *context);
void plain_glow(void *context);
void plain_ecosystem(void *context);

/* How many pairs of start and target end with the chaser arriving. */
int64_t plain_hideouts(const struct map *map);

#endif
