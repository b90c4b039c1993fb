/*
 * A kind that moves as a built-in demo or a bundled rule does. That runs unchanged in a shadow: a
 * world of its own, to which the kind's agents are lent for each step.
 */
#ifndef SCURRY_RULE_LIKE_H
#define SCURRY_RULE_LIKE_H

#include "sim/world.h"

/* These two are false if the rule failed or the task was abandoned. */
bool like_spawn(const struct herd *herd, int agent);
bool like_step(struct herd *herd);

/* For a built-in one that has been put in another place. */
void like_come_to_rest(const struct herd *herd, int agent);

/* As a behaviour's members. */
bool like_claims(const struct herd *herd, int agent, struct cell cell);
void like_forget(const struct herd *herd);

/* It may be NULL. */
void like_free_shadow(struct world *shadow);

#endif
