/* The plot: counts against the left axis, and shares and distances against the right one. */
#ifndef SCURRY_VIEW_PLOT_H
#define SCURRY_VIEW_PLOT_H

#include "history/history.h"
#include "view/canvas.h"

/* The totals from the start to the present tick. */
void plot_draw(struct canvas *canvas, struct rect rect, const struct history *history);

#endif
