/* The analyses as overlays on the map, with their legends. */
#ifndef SCURRY_VIEW_OVERLAY_H
#define SCURRY_VIEW_OVERLAY_H

#include "analysis/hideouts.h"
#include "analysis/traps.h"
#include "view/pen.h"

enum { MOST_SWATCHES = 16 };

/* Sorts the floor into classes, and pins a few cells with the letters from A. */
struct overlay {
    uint8_t *classes; /* for each cell, an index into the swatches; 0 leaves the floor bare */
    const struct spot *swatches;
    uint64_t key; /* changes when the classes do */
    struct cell pins[MOST_RANKED];
    int pin_count;
    double percent; /* of the starts that get stuck, or that catch the player */
};

/* Each replaces what the overlay held. */
void overlay_traps(struct overlay *overlay, const struct traps *traps, const struct map *map);
void overlay_hideouts(struct overlay *overlay, const struct hideouts *hideouts);
void overlay_free(struct overlay *overlay);

void overlay_legend(struct pen *pen, const struct overlay *overlay);

#endif
