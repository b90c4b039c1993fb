/* A way as a strip of pictures, each of a few moves and of the world as those begin. */
#ifndef SCURRY_VIEW_STORYBOARD_H
#define SCURRY_VIEW_STORYBOARD_H

#include "search/solution.h"
#include "view/canvas.h"

/* Sizes the canvas to it, with at most so many columns. The way starts from the world as it is. */
void storyboard_draw(const struct world *start, const struct solution *way, struct canvas *canvas,
                     int columns);

#endif
