/* What a screen of two worlds adds to the picture of each. */
#ifndef SCURRY_VIEW_SIDES_H
#define SCURRY_VIEW_SIDES_H

#include "view/picture.h"

enum side { LEFT, RIGHT, SIDES };

/* Its name in its own colour, and then what sets it apart. */
void side_heading(struct canvas *canvas, struct rect rect, enum side side, const char *label);

/* Its name alone, over the right end of a panel's first line. */
void side_tag(struct canvas *canvas, struct rect panel, enum side side);

/* Marks the agents that the other world has elsewhere, and returns how many there are. */
int side_mark_differences(struct canvas *canvas, const struct view *view, const struct world *world,
                          const struct world *other);

void side_legend(struct canvas *canvas, struct rect rect, int differing, const struct world *left,
                 const struct world *right);

#endif
