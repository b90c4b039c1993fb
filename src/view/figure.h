/* An analysis as a still picture: the whole map under an overlay, and a legend. */
#ifndef SCURRY_VIEW_FIGURE_H
#define SCURRY_VIEW_FIGURE_H

#include "search/solution.h"
#include "view/overlay.h"

struct figure {
    const struct map *map;
    const struct overlay *overlay;
    const struct cell *target; /* may be NULL */
    const struct world *world; /* whose things are drawn, or NULL */
    const struct solution
        *steps; /* a way in that world, whose storyboard is the whole picture; or NULL */
};

/* Sizes the canvas to the picture, of at most that many columns and rows, and its legend. */
void figure_draw(const struct figure *figure, struct canvas *canvas, int columns, int rows);

#endif
