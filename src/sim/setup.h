/* How a run begins. With its timed inputs, that decides every bit of it. */
#ifndef SCURRY_SIM_SETUP_H
#define SCURRY_SIM_SETUP_H

#include "map/flood.h"
#include "sim/settings.h"

enum { USUAL_BEAT = 8 };

/* The one description of a run, which a command line, a scene, a restart and a sweep fill in. */
struct setup {
    const struct demo *demo;
    struct map map;     /* with its target set, and any goals */
    int beat;           /* the ticks between the player's moves; 0 for the usual */
    struct cell facing; /* the signs of the move that brought the target there */
    uint64_t seed;
    const char *preset; /* a name from the demo's tables, or NULL; it only labels the settings */
    struct settings settings; /* counts may be AUTOMATIC */
    bool single_precision;    /* a rule reads 0.2 as 0.20000000298, as in scenes of version 2 */
};

/* The floor of the regions where agents start. */
struct habitat {
    struct small_cell *cells;
    int count;
};

/* A setup that has been checked, with every count worked out. It owns nothing. */
struct resolved_setup {
    const struct demo *demo;
    const struct map *map;
    const struct habitat *habitat;
    uint64_t seed;
    struct settings settings;
    struct cell facing;
    int beat;
    bool single_precision;
};

/* It is false if the task was abandoned; free the habitat all the same. */
bool habitat_find(struct habitat *habitat, const struct map *map);
void habitat_free(struct habitat *habitat);

/* The habitat is that of the setup's map. */
bool setup_resolve(const struct setup *setup, const struct habitat *habitat,
                   struct resolved_setup *resolved, struct text *error);

#endif
