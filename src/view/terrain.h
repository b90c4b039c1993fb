/* The walls and the floor, close up or as a shaded overview, with anything laid over the floor. */
#ifndef SCURRY_VIEW_TERRAIN_H
#define SCURRY_VIEW_TERRAIN_H

#include "view/camera.h"

enum { MOST_SWATCHES = 16, MOST_PINS = 5 };

/* Sorts the floor into classes, and pins a few cells with the letters from A. */
struct overlay {
    uint8_t *classes; /* for each cell, an index into the swatches; 0 leaves the floor bare */
    const struct spot *swatches;
    uint64_t key; /* changes when the classes do */
    struct cell pins[MOST_PINS];
    int pin_count;
};

/* The last terrain drawn, as an overview reads every cell of the map. Starts zeroed. */
struct terrain {
    struct canvas drawn;
    uint64_t key;
};

/* The overlay may be NULL. */
void terrain_draw(struct terrain *terrain, struct canvas *canvas, const struct camera *camera,
                  const struct map *map, const struct overlay *overlay);

#endif
