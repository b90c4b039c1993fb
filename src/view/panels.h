/* The panels that open under the picture. */
#ifndef SCURRY_VIEW_PANELS_H
#define SCURRY_VIEW_PANELS_H

#include "history/history.h"
#include "view/pen.h"

/* A panel's first row: its name, and as many hints as fit. Returns the rest of it, cleared. */
struct rect panel_open(struct canvas *canvas, struct rect rect, const char *name,
                       const char *hints);

/* The probed agent's fields, and the reason for its last move. */
void inspector_draw(struct canvas *canvas, struct rect rect, const struct history *history);

struct tuning {
    const struct demo *demo;
    struct settings values;   /* as the user wants them */
    struct settings defaults; /* under the preset */
    struct settings started;  /* as they were asked for at the last restart */
    int chosen;
    const char *typed; /* a value being typed for the chosen one, or empty */
};

void tuner_draw(struct canvas *canvas, struct rect rect, const struct tuning *tuning);

#endif
