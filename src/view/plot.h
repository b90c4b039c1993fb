/* The plot: counts against the left axis, and shares and distances against the right one. */
#ifndef SCURRY_VIEW_PLOT_H
#define SCURRY_VIEW_PLOT_H

#include "history/series.h"
#include "view/canvas.h"

/* The totals from the start to the present tick. With no samples, it needs no world. */
void plot_draw(struct canvas *canvas, struct rect rect, const struct world *world,
               const struct series *series);

#endif
