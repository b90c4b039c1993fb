/* The panels that open under the picture. */
#ifndef SCURRY_VIEW_PANELS_H
#define SCURRY_VIEW_PANELS_H

#include "sim/tick.h"
#include "view/pen.h"

/* A panel's first row: its name, and as many hints as fit. Returns the rest of it, cleared. */
struct rect panel_open(struct canvas *canvas, struct rect rect, const char *name,
                       const char *hints);

struct key_help {
    const char *keys, *help; /* with no help, it is a heading */
};

/* A box in the middle of the room. The list ends with NULL keys. */
void help_draw(struct canvas *canvas, struct rect room, const struct key_help *list,
               const struct demo *demo);

struct tuning {
    const struct demo *demo;
    struct settings values;   /* as the user wants them */
    struct settings defaults; /* under the preset */
    struct settings started;  /* as they were asked for at the last restart */
    int chosen;
    const char *typed; /* a value being typed for the chosen one, or empty */
    struct scale scale;
};

void tuner_draw(struct canvas *canvas, struct rect rect, const struct tuning *tuning);

#endif
