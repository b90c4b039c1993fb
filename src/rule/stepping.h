/* One agent of a rule or a game: between its herd and a call, and from one cell to the next. */
#ifndef SCURRY_RULE_STEPPING_H
#define SCURRY_RULE_STEPPING_H

#include "rule/actor.h"

static inline float *motion(const struct rule_kind *kind, const struct herd *herd,
                            enum motion_field field)
{
    return herd->field[kind->field_count + field];
}

/* The dice are those of one sort of call, and of whoever has this salt. */
struct surroundings surroundings_of(const struct population *population, uint64_t salt,
                                    enum entry entry);

/* An agent on a place, as it is before spawn(me). */
void self_begin(struct self *self, const struct rule_kind *kind, struct cell target, float x,
                float y);

static inline void self_load(struct self *self, const struct rule_kind *kind,
                             const struct herd *herd, int i)
{
    self->id = herd->id[i];
    self->state = herd->state[i];
    self->blocked = motion(kind, herd, BLOCKED)[i] != 0;
    self->x = herd->x[i];
    self->y = herd->y[i];
    self->heading = herd->heading[i];
    for (int f = 0; f < kind->field_count; f++)
        self->field[f] = herd->field[f][i];
}

static inline void self_store(const struct self *self, const struct rule_kind *kind,
                              const struct herd *herd, int i)
{
    herd->state[i] = self->state;
    motion(kind, herd, BLOCKED)[i] = self->blocked;
    herd->x[i] = self->x;
    herd->y[i] = self->y;
    herd->heading[i] = self_heading(kind, self);
    for (int f = 0; f < kind->field_count; f++)
        herd->field[f][i] = self->field[f];
}

static inline void keep_cone(const struct actor *actor, const struct herd *herd)
{
    motion(actor->kind, herd, CONE_RANGE)[actor->index] = actor->outcome.cone_range;
    motion(actor->kind, herd, CONE_DEGREES)[actor->index] = actor->outcome.cone_degrees;
}

static inline bool is_step(struct cell step)
{
    return step.x != 0 || step.y != 0;
}

/*
 * Settles what choose(me) asked for as far as walls do: it clears a step that is not made, and sets
 * `blocked`. Once the other agents have had their say too, the second sets the heading and the
 * state that follow.
 */
void step_check(struct actor *actor);
void step_take(const struct rule_kind *kind, struct self *self, struct call_outcome outcome,
               bool on_target);

/* Takes the step, stores the agent, and sends it off with the share of a tick that was left over.
 */
void set_out(const struct rule_kind *kind, const struct herd *herd, int i, struct self *self,
             const struct call_outcome *outcome, float carried);

/* Returns whether it is now on a centre, and the share of the tick that is left over. */
bool glide(const struct rule_kind *kind, const struct herd *herd, int i, float *carried);

/* Puts an agent of the grid on the centre of the cell that it is in, with no step under way. */
void come_to_rest(const struct rule_kind *kind, const struct herd *herd, int i);

/* The cell that it is stepping into, or else its own. */
struct cell destination_of(const struct rule_kind *kind, const struct herd *herd, int i);

/* As a behaviour's members. */
bool rule_claims(const struct herd *herd, int i, struct cell cell);
void forget_cones(struct herd *herd);

#endif
