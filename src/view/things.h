/* What a game has besides its enemies: things, doors and patrol paths. */
#ifndef SCURRY_VIEW_THINGS_H
#define SCURRY_VIEW_THINGS_H

#include "sim/world.h"
#include "view/brush.h"

enum { WAYPOINT_GLYPH = 'o' };

/* Those of the agents that are alive, as faint lines. Returns whether there are any. */
bool paths_draw(const struct brush *brush, const struct world *world);

/* One that blocks is a solid block, like a wall of its own colour. */
void things_draw(const struct brush *brush, const struct world *world);
struct style thing_style(uint8_t colour, bool blocks);

#endif
