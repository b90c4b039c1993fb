/* The registry of demos, in the order of their keys: the built-in ones, and any that joined. */
#ifndef SCURRY_BEHAVIOURS_DEMOS_H
#define SCURRY_BEHAVIOURS_DEMOS_H

#include "sim/demo.h"

int demo_count(void);

/* NULL past the last one. The first is the default. */
const struct demo *demo_at(int index);

/* NULL if there is none of that name. */
const struct demo *demo_find(const char *name);
int demo_index(const struct demo *demo);
struct text demo_names(void);

/* Adds a demo, in place of any that has joined under its name. It is false if a table is wrong. */
bool demo_register(const struct demo *demo, struct text *error);
void demo_unregister(const struct demo *demo);

/* The demo that has a parameter which this one lacks, or NULL; and the error for that. */
const struct demo *demo_find_other_owner(const struct demo *demo, const char *param);
bool demo_check_owner(const struct demo *demo, const char *param, struct text *error);

#endif
