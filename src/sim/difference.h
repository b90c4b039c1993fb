/* Where two worlds differ. Agents are paired by their herd's place in the demo, and their id. */
#ifndef SCURRY_SIM_DIFFERENCE_H
#define SCURRY_SIM_DIFFERENCE_H

#include "sim/world.h"

/* The herd of the other world that a kind of this one is paired with, or NULL. */
const struct herd *difference_partner(const struct world *world, const struct kind *kind,
                                      const struct world *other);

/*
 * The next agent that the other world has in another place, or lacks. Begin after no agent; the
 * last is followed by none.
 */
struct agent difference_next(const struct world *world, const struct world *other,
                             struct agent after);

#endif
