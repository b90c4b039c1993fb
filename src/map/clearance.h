/* What is near each cell, in 16 bits, so that most rays are settled by one look-up. */
#ifndef SCURRY_MAP_CLEARANCE_H
#define SCURRY_MAP_CLEARANCE_H

#include "map/map.h"

/*
 * Bit CLEARANCE_OWN_BIT + dx + 3 * dy is set if the cell at that offset is a wall. Above those nine
 * is the clearance: no wall lies fewer cells away than that on both axes.
 */
enum { CLEARANCE_OWN_BIT = 4, CLEARANCE_SHIFT = 9 };

/* A cache that starts zeroed. */
struct clearance {
    uint16_t *cells; /* row by row */
    uint64_t wall_hash;
};

/* Makes the table that of the map as it is now, unless the task is abandoned. */
bool clearance_update(struct clearance *clearance, const struct map *map);
void clearance_free(struct clearance *clearance);

#endif
