/* The values that tune a demo. */
#ifndef SCURRY_SIM_SETTINGS_H
#define SCURRY_SIM_SETTINGS_H

#include "sim/demo.h"

/* A value for each of a demo's parameters, indexed as by demo_param(). */
struct settings {
    float value[MAX_PARAMS];
};

/* The initial values, under a preset unless that is NULL. */
bool settings_init(struct settings *settings, const struct demo *demo, const char *preset,
                   struct text *error);

/* Applies "NAME=VALUE". */
bool settings_assign(struct settings *settings, const struct demo *demo, const char *assignment,
                     struct scale scale, struct text *error);

/* Applies a table's own list of assignments, set apart by spaces. */
void settings_assign_all(struct settings *settings, const struct demo *demo, const char *list);

/* Applies -n. */
void settings_set_count(struct settings *settings, const struct demo *demo, int count);

/* Where a value does not do what it seems to, what it does instead; else empty. */
struct text settings_advice(const struct settings *settings, const struct demo *demo);

/* Whether the values fit each other and the limit on agents. */
bool settings_check(const struct settings *settings, const struct demo *demo, struct text *error);

#endif
