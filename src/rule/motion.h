/* How a rule's agents are spawned and moved, in a world and for the analyses. */
#ifndef SCURRY_RULE_MOTION_H
#define SCURRY_RULE_MOTION_H

#include "rule/actor.h"

/* Gives the rule's behaviour, and its pursuit, their functions. */
void motion_attach(struct rule *rule);
void pursuit_attach(struct rule *rule);

static inline float *motion(const struct rule *rule, const struct herd *herd,
                            enum motion_field field)
{
    return herd->field[rule->field_count + field];
}

/* An agent on a place, as it is before spawn(me). */
void self_begin(struct self *self, const struct rule *rule, const struct surroundings *around,
                float x, float y);

/*
 * Settles what choose(me) asked for as far as walls do: it clears a step that is not made, and sets
 * `blocked`. Once the other agents have had their say too, the second sets the heading and the
 * state that follow.
 */
void step_check(struct actor *actor);
void step_take(const struct rule *rule, struct self *self, struct call_outcome outcome,
               bool on_target);

const struct neighbours *crowd_neighbours(struct crowd *crowd);
const struct occupancy *crowd_occupancy(struct crowd *crowd);

#endif
