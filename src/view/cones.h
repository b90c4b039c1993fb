/* Cones of sight, as light on exactly those cells in which spots() would find the player. */
#ifndef SCURRY_VIEW_CONES_H
#define SCURRY_VIEW_CONES_H

#include "sim/world.h"
#include "view/brush.h"

/* It stands for the light where that has no colour of its own. */
enum { CONE_GLYPH = ':' };

/* Returns whether there are any. */
bool cones_draw(const struct brush *brush, const struct world *world, enum detail detail);

/* A sample of their light. */
struct style cone_legend_style(void);

#endif
