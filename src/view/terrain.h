/* The walls and the floor, close up or as a shaded overview, with anything laid over the floor. */
#ifndef SCURRY_VIEW_TERRAIN_H
#define SCURRY_VIEW_TERRAIN_H

#include "view/camera.h"
#include "view/overlay.h"

/* The last terrain drawn, as an overview reads every cell of the map. Starts zeroed. */
struct terrain {
    struct canvas drawn;
    uint64_t key;
};

/* The overlay may be NULL. */
void terrain_draw(struct terrain *terrain, struct canvas *canvas, const struct camera *camera,
                  const struct map *map, const struct overlay *overlay);

#endif
