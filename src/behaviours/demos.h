/* The demos, in the order of their keys. */
#ifndef SCURRY_BEHAVIOURS_DEMOS_H
#define SCURRY_BEHAVIOURS_DEMOS_H

#include "sim/demo.h"

enum { MAX_DEMOS = 9 }; /* one for each digit key */

extern const struct demo demos[];
extern const int demo_count;

/* NULL if there is none of that name. */
const struct demo *demo_find(const char *name);
struct text demo_names(void);

/* The demo that has a parameter which this one lacks, or NULL; and the error for that. */
const struct demo *demo_find_other_owner(const struct demo *demo, const char *param);
bool demo_check_owner(const struct demo *demo, const char *param, struct text *error);

#endif
