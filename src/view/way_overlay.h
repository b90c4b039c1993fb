/* A way past the enemy as an overlay on the map. */
#ifndef SCURRY_VIEW_WAY_OVERLAY_H
#define SCURRY_VIEW_WAY_OVERLAY_H

#include "search/outwit.h"
#include "view/overlay.h"

/* Of a search from the world as it stands, with a way or not. It replaces what the overlay held. */
void overlay_way(struct overlay *overlay, const struct world *world,
                 const struct outwit_result *result, bool hiding);

#endif
