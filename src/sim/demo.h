/* A demo is a list of behaviours that share a map and a target, and the values that tune them. */
#ifndef SCURRY_SIM_DEMO_H
#define SCURRY_SIM_DEMO_H

#include "sim/behaviour.h"

enum { MAX_BEHAVIOURS = 6, MAX_PARAMS = 128, MAX_COLUMNS = 32, NO_PARAM = -1 };

struct demo {
    const struct behaviour *behaviours[MAX_BEHAVIOURS + 1]; /* at least one; ends with NULL */

    /* Only a demo of several behaviours sets these; see demo_name() and its like. */
    const char *name, *motto, *home;
    const char *home_counts; /* fewer of each kind on its own map, written as in a preset */
};

/* A value for each of a demo's parameters: target.speed, and then each behaviour's in turn. */
struct settings {
    float value[MAX_PARAMS];
};

enum { TARGET_SPEED = 0 };

const char *demo_name(const struct demo *demo);
const char *demo_motto(const struct demo *demo);
const char *demo_home(const struct demo *demo);
float demo_stroll_speed(const struct demo *demo);

/* NULL past the last one. */
const struct param *demo_param(const struct demo *demo, int index);
int demo_param_count(const struct demo *demo);
int demo_find_param(const struct demo *demo, const char *name);

/* The index of the first parameter of one of its behaviours. */
int demo_first_param(const struct demo *demo, int behaviour);

/* Like demo_find_param(), with an error that offers the nearest name. */
bool demo_require_param(const struct demo *demo, const char *name, int *index, struct text *error);

/* The distinct names of its behaviours' presets; NULL past the last one. */
const char *demo_preset(const struct demo *demo, int index);

/* The name as its table spells it. NULL asks for the default, which a list does not have. */
const char *demo_find_preset(const struct demo *demo, const char *name);

const struct kind *demo_find_kind(const struct demo *demo, const char *name);

/* NULL past the last one. The name is as printed: in a list, after its behaviour's. */
const struct column *demo_column(const struct demo *demo, int index, struct text *name);

/* The initial values, under a preset unless that is NULL. */
bool settings_init(struct settings *settings, const struct demo *demo, const char *preset,
                   struct text *error);

/* Applies "NAME=VALUE". */
bool settings_assign(struct settings *settings, const struct demo *demo, const char *assignment,
                     struct text *error);

/* Applies a table's own list of assignments, set apart by spaces. */
void settings_assign_all(struct settings *settings, const struct demo *demo, const char *list);

/* Applies -n. */
void settings_set_count(struct settings *settings, const struct demo *demo, int count);

/* Whether the values fit each other and the limit on agents. */
bool settings_check(const struct settings *settings, const struct demo *demo, struct text *error);

#endif
