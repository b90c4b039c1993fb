/* Seeded levels of any size, in which all the floor is connected. */
#ifndef SCURRY_MAP_LANDSCAPE_H
#define SCURRY_MAP_LANDSCAPE_H

#include "map/map.h"

enum landscape {
    LANDSCAPE_CAVE,  /* winding rock */
    LANDSCAPE_LAKE,  /* open, with a few islands */
    LANDSCAPE_RUINS, /* straight walls, with gaps */
};

/* The target is placed near the centre. */
void landscape_make(struct map *map, enum landscape landscape, int width, int height,
                    uint64_t seed);

#endif
