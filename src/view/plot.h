/* The plot: counts against the left axis, and shares and distances against the right one. */
#ifndef SCURRY_VIEW_PLOT_H
#define SCURRY_VIEW_PLOT_H

#include "history/series.h"
#include "view/canvas.h"

/* The samples up to the world's tick. The world may be NULL if there are none. */
struct plot_totals {
    const struct world *world;
    const struct series *series;
};

/* The axes have room for `beside` too, so that two plots can be compared. */
void plot_draw(struct canvas *canvas, struct rect rect, struct plot_totals totals,
               struct plot_totals beside);

#endif
