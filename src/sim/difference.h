/*
 * Where two worlds differ. Agents are paired by their herd's place in the demo, and their id. In
 * two games, either of which may have more kinds, they are paired by their kind's name and their
 * object.
 */
#ifndef SCURRY_SIM_DIFFERENCE_H
#define SCURRY_SIM_DIFFERENCE_H

#include "sim/world.h"

/* The herd of the other world that a kind of this one is paired with, or NULL. */
const struct herd *difference_partner(const struct world *world, const struct kind *kind,
                                      const struct world *other);

/* The id that an agent's partner has in the other world, if it is alive there. */
uint32_t difference_partner_id(struct agent agent, const struct world *other);

/*
 * The next agent that the other world lacks or has in another place, or the next thing that it has
 * in another state. Begin after no agent; the last is followed by none.
 */
struct agent difference_next(const struct world *world, const struct world *other,
                             struct agent after);

/* What differs besides the agents, such as "whether the player is caught"; empty if nothing does.
 */
struct text difference_in_play(const struct world *world, const struct world *other);

/* The other world's index of the same variable, if it has another value there; else -1. */
int difference_in_variable(const struct world *world, int index, const struct world *other);

#endif
