/* Bringing agents into a world, at its start and later. */
#ifndef SCURRY_SIM_SPAWN_H
#define SCURRY_SIM_SPAWN_H

#include "sim/world.h"

/* Gives a new agent the next id and has its behaviour spawn it. Returns its index. */
int spawn_at(struct herd *herd, float x, float y);

/* Adds one anywhere in a random cell of the habitat, unless that has been walled over. */
void spawn_anywhere(struct herd *herd);

/*
 * A world with the agents that the run starts with: on the start cells, or at random. It is NULL
 * if a rule fails, or with an empty error if the task is abandoned.
 */
struct world *world_create(const struct resolved_setup *setup, struct text *error);

#endif
