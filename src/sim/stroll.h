/* The target's stroll: along shortest routes to one random cell of its region after another. */
#ifndef SCURRY_SIM_STROLL_H
#define SCURRY_SIM_STROLL_H

struct world;

void stroll_step(struct world *world);

#endif
