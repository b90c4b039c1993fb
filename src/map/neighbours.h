/* A grid of buckets over a set of points, for finding the nearest one in sight. */
#ifndef SCURRY_MAP_NEIGHBOURS_H
#define SCURRY_MAP_NEIGHBOURS_H

#include "map/clearance.h"

enum { NO_NEIGHBOUR = -1 };

struct neighbour {
    float x, y;
    int32_t index; /* the caller's own; the lower one wins a tie */
};

/* Starts zeroed. */
struct neighbours {
    struct neighbour *added, *sorted;
    int32_t *bucket_of;
    int count, capacity;

    int32_t *bucket_start; /* row by row, so that a row of buckets is one run of `sorted` */
    int bucket_capacity;
    int columns, rows;
    float left, top, side, per_side;
};

/* Empties the set and makes room for up to `most` points. */
void neighbours_reset(struct neighbours *set, int most);

/* Adds the point if it is wanted, without a branch. */
static inline void neighbours_offer(struct neighbours *set, struct neighbour point, bool wanted)
{
    set->added[set->count] = point;
    set->count += wanted;
}

/* Sorts the points into buckets, sized so that each holds a few. */
void neighbours_sort(struct neighbours *set);

/* Starts to fetch the memory that a search from here is likely to read. */
void neighbours_prefetch(const struct neighbours *set, const struct map *map,
                         const struct clearance *clearance, struct neighbour seeker);

/*
 * The index of the nearest point within `range` of the seeker, other than the seeker's own, that
 * no wall hides; or NO_NEIGHBOUR. The result does not depend on the buckets.
 */
int neighbours_nearest(const struct neighbours *set, const struct map *map,
                       const struct clearance *clearance, struct neighbour seeker, float range,
                       float *distance);

/* A point that has been found, and its squared distance. */
struct found_neighbour {
    float square;
    int32_t index;
};

/* Starts zeroed. */
struct neighbour_list {
    struct found_neighbour *items;
    int count, capacity;
};

/*
 * The nearest points within `range` of the seeker, other than its own and whatever the walls; at
 * most so many, in order. Returns how many points it looked at.
 */
int neighbours_within(const struct neighbours *set, struct neighbour seeker, float range, int most,
                      struct neighbour_list *list);

void neighbours_free(struct neighbours *set);

#endif
