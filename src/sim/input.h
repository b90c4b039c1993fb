/* Every change to a world from outside is one of these, so that it can be replayed. */
#ifndef SCURRY_SIM_INPUT_H
#define SCURRY_SIM_INPUT_H

#include "sim/move.h"
#include "sim/world.h"

enum input_type {
    INPUT_TARGET, /* cell; also ends the target's stroll */
    INPUT_WALL,   /* cell */
    INPUT_FLOOR,  /* cell */
    INPUT_ADD,    /* kind, cell */
    INPUT_REMOVE, /* kind, id */
    INPUT_SET,    /* param, value */
    INPUT_MOVE,   /* move, in a game */
    INPUT_TYPES,
};

/* Stamped T, it applies after step T and before step T + 1. */
struct input {
    int tick;
    enum input_type type;
    struct cell cell;
    const struct kind *kind;
    uint32_t id;
    int param;
    float value;
    enum move move;
};

/* An input that is refused, with the reason, has changed nothing. */
bool input_apply(struct world *world, const struct input *input, struct text *refusal);

/* Makes its change to the walls or the settings, if it has one, part of how a run starts. */
void input_apply_to_setup(struct setup *setup, const struct input *input);
/*
 * The same as applying each in turn, but with one pass over the agents for them all. Those after a
 * refused one still apply; the reason is that of the first.
 */
bool input_apply_all(struct world *world, const struct input *inputs, int count,
                     struct text *refusal);

/* Makes it an input of another demo. It is false if that has no such kind, parameter or value. */
bool input_translate(struct input *input, const struct demo *from, const struct demo *to);

/* Whether it is work that the user would mind losing, which moving the target is not. */
bool input_is_edit(const struct input *input);

#endif
