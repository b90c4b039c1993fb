/* The analyses as overlays on the map, with their legends. */
#ifndef SCURRY_VIEW_FINDINGS_H
#define SCURRY_VIEW_FINDINGS_H

#include "analysis/hideouts.h"
#include "view/terrain.h"

/* Each replaces what the overlay held. */
void overlay_traps(struct overlay *overlay, const struct traps *traps, const struct map *map);
void overlay_hideouts(struct overlay *overlay, const struct hideouts *hideouts);
void overlay_free(struct overlay *overlay);

void legend_traps(struct pen *pen, const struct traps *traps);
void legend_hideouts(struct pen *pen, const struct hideouts *hideouts);

#endif
