/* Counts the catches in a world, as its steps and inputs bring them about. It changes no run. */
#ifndef SCURRY_SIM_CATCHES_H
#define SCURRY_SIM_CATCHES_H

#include "sim/world.h"

/* Starts world->catches, with whoever is on the target already. A rewind does not take any back. */
void catches_begin(struct world *world);

/* For after anything has moved. It does nothing in a world that is not counting. */
void catches_update(struct world *world);

#endif
