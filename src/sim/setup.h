/* Everything that a run begins from. With its timed inputs, that decides every bit of it. */
#ifndef SCURRY_SIM_SETUP_H
#define SCURRY_SIM_SETUP_H

#include "map/flood.h"
#include "sim/settings.h"

/* The floor of the regions where agents start. */
struct habitat {
    struct small_cell *cells;
    int count;
};

struct setup {
    const struct demo *demo;
    const struct map *map;         /* with its target set; not owned */
    const struct habitat *habitat; /* not owned */
    uint64_t seed;
    struct settings settings;
};

void habitat_find(struct habitat *habitat, const struct map *map);
void habitat_free(struct habitat *habitat);

/* How many times larger the habitat is than the textbook's pond of 64 by 38; at least 1. */
double habitat_scale(const struct habitat *habitat);

/* Turns each AUTOMATIC count into a number, and checks the settings. */
bool setup_resolve(struct setup *setup, struct text *error);

#endif
