/* A demo is a list of behaviours that share a map and a target. */
#ifndef SCURRY_SIM_DEMO_H
#define SCURRY_SIM_DEMO_H

#include "sim/behaviour.h"

enum { MAX_BEHAVIOURS = 6, NO_PARAM = -1 };

struct demo {
    const struct behaviour *behaviours[MAX_BEHAVIOURS + 1]; /* at least one; ends with NULL */

    /* Only a mix of several behaviours sets these; see demo_name() and its like. */
    const char *name, *motto, *home;
    const char *home_counts; /* fewer of each kind on its own map, written as in a preset */
};

static inline bool demo_is_mix(const struct demo *demo)
{
    return demo->behaviours[1] != NULL;
}

/* NULL unless it is a game. */
static inline const struct game *demo_game(const struct demo *demo)
{
    return demo->behaviours[0] ? demo->behaviours[0]->game : NULL;
}

const char *demo_name(const struct demo *demo);
const char *demo_motto(const struct demo *demo);
const char *demo_home(const struct demo *demo);
float demo_stroll_speed(const struct demo *demo);

/* Its parameters are target.speed, and then each behaviour's in turn. */
enum { TARGET_SPEED = 0 };

/* NULL past the last one. */
const struct param *demo_param(const struct demo *demo, int index);
int demo_param_count(const struct demo *demo);
int demo_find_param(const struct demo *demo, const char *name);

/* The index of the first parameter of one of its behaviours. */
int demo_first_param(const struct demo *demo, int behaviour);

/* Like demo_find_param(), but the part after the dot will do where only one of its behaviours'
 * fits. The error offers the nearest name. */
bool demo_require_param(const struct demo *demo, const char *name, int *index, struct text *error);

/* The parameter that "NAME=VALUE" sets, or NO_PARAM. */
int demo_param_assigned(const struct demo *demo, const char *assignment);

/* The distinct names of its behaviours' presets; NULL past the last one. */
const char *demo_preset(const struct demo *demo, int index);

/* The name as its table spells it. NULL asks for the default, which a mix does not have. */
const char *demo_find_preset(const struct demo *demo, const char *name);

const struct kind *demo_find_kind(const struct demo *demo, const char *name);

/* NULL past the last one. The name is as printed: in a mix, after its behaviour's. */
const struct column *demo_column(const struct demo *demo, int index, struct text *name);

#endif
