/* All of a world that can change, as bytes or in another world of the same run. */
#ifndef SCURRY_SIM_STATE_H
#define SCURRY_SIM_STATE_H

#include "sim/world.h"

size_t state_size(const struct world *world);
void state_save(const struct world *world, char *bytes);
void state_restore(struct world *world, const char *bytes);

void state_copy(struct world *to, const struct world *from);

/* Another world of the same run, as this one stands. It counts no catches. */
struct world *world_clone(const struct world *world);

#endif
