/* A way drawn over the live picture, a leg at a time, so that it is never overprinted. */
#ifndef SCURRY_VIEW_WAY_H
#define SCURRY_VIEW_WAY_H

#include "search/solution.h"
#include "view/brush.h"

/* The index after the last move, from `first` on, before the way comes back to a cell of that leg.
 */
int way_leg_end(const struct solution *way, int first);

/* The next leg as arrows, and whatever follows it as a faint track. */
void way_draw(const struct brush *brush, const struct world *world, const struct solution *way);

#endif
