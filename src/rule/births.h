/* The children that calls have asked for with clone(). */
#ifndef SCURRY_RULE_BIRTHS_H
#define SCURRY_RULE_BIRTHS_H

#include "rule/actor.h"

int room_for_children(const struct herd *herd);
void give_birth(const struct rule_kind *kind, struct herd *herd, const struct births *births);

/* Makes it the world's failure that there is no room, at the line of this birth. It is false. */
bool refuse_births(const struct rule *rule, const struct herd *herd, struct birth_entry first);

#endif
