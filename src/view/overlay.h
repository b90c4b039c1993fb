/* The analyses as overlays on the map, with their legends. */
#ifndef SCURRY_VIEW_OVERLAY_H
#define SCURRY_VIEW_OVERLAY_H

#include "analysis/hideouts.h"
#include "analysis/traps.h"
#include "view/pen.h"

/* The swatches from the first line on draw things that are one cell wide. */
enum { FIRST_LINE_SWATCH = 12, MOST_SWATCHES = 21 };

/* Sorts the floor into classes, and pins a few cells with the letters from A. */
struct overlay {
    uint8_t *classes; /* for each cell, an index into the swatches; 0 leaves the floor bare */
    const struct spot *swatches;
    uint64_t key; /* changes when the classes do */
    struct cell pins[MOST_RANKED];
    int pin_count;
    double percent; /* of the starts that get stuck, or that catch the player */
    /* A class that the legend lists only where it occurs, LOOPS, LATE or RESTS; else 0. */
    enum ending rarer;
    double rarer_percent;
    bool shows_starts;
    char kind[32]; /* a copy of its name, as a rule may go before its overlay does */
    /* Of an overlay that is made elsewhere: its legend, and a bit for each class in that. */
    void (*legend)(struct pen *pen, const struct overlay *overlay);
    unsigned listed;
};

/* Each replaces what the overlay held. */
void overlay_traps(struct overlay *overlay, const struct traps *traps);
void overlay_hideouts(struct overlay *overlay, const struct hideouts *hideouts);
void overlay_free(struct overlay *overlay);

void overlay_legend(struct pen *pen, const struct overlay *overlay);

#endif
