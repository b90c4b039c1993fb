/* How a plain rule's agents are spawned and moved, in a world and for the analyses. */
#ifndef SCURRY_RULE_MOTION_H
#define SCURRY_RULE_MOTION_H

#include "rule/actor.h"

/* Gives the rule's behaviour, and its pursuit, their functions. */
void motion_attach(struct rule *rule);
void pursuit_attach(struct rule *rule);

const struct neighbours *crowd_neighbours(struct crowd *crowd);
const struct occupancy *crowd_occupancy(struct crowd *crowd);

#endif
