/* A way past the enemy as an overlay on the map. */
#ifndef SCURRY_VIEW_WAY_OVERLAY_H
#define SCURRY_VIEW_WAY_OVERLAY_H

#include "analysis/outwit.h"
#include "view/overlay.h"

/* Of a way from the world as it stands, found or not. It replaces what the overlay held. */
void overlay_way(struct overlay *overlay, const struct world *world, const struct quest *quest,
                 const struct way *way);

/* How many beats the player stays put before a move, from 0. */
int way_wait(const struct way *way, int move, int first_tick, int beat);

/* That of a step between two cells that are side by side. */
enum direction step_direction(struct cell from, struct cell to);

#endif
