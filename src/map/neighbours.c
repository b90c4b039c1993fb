#include "map/neighbours.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "map/ray.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* More than any rounding of a coordinate, so that no bucket in range is left out. */
static const float margin = 0.002F;

void neighbours_reset(struct neighbours *set, int most)
{
    set->count = 0;
    if (most < set->capacity)
        return;
    set->added = grow(set->added, &set->capacity, most + 1, sizeof *set->added);
    set->sorted = reallocate(set->sorted, set->capacity, sizeof *set->sorted);
    set->bucket_of = reallocate(set->bucket_of, set->capacity, sizeof *set->bucket_of);
}

static inline int column_of(const struct neighbours *set, float x)
{
    return clamp_int((int)((x - set->left) * set->per_side), 0, set->columns - 1);
}

static inline int row_of(const struct neighbours *set, float y)
{
    return clamp_int((int)((y - set->top) * set->per_side), 0, set->rows - 1);
}

static void lay_buckets(struct neighbours *set)
{
    float left = set->added[0].x, right = left, top = set->added[0].y, bottom = top;
    for (const struct neighbour *point = set->added; point < set->added + set->count; point++) {
        left = point->x < left ? point->x : left;
        right = point->x > right ? point->x : right;
        top = point->y < top ? point->y : top;
        bottom = point->y > bottom ? point->y : bottom;
    }
    const float width = right - left, height = bottom - top, points = (float)set->count;
    set->left = left;
    set->top = top;
    set->side = sqrtf(width * height / points) + (width + height) / points + margin;
    set->per_side = 1 / set->side;
    set->columns = (int)(width * set->per_side) + 1;
    set->rows = (int)(height * set->per_side) + 1;
}

void neighbours_sort(struct neighbours *set)
{
    if (set->count == 0)
        return;
    lay_buckets(set);
    const int buckets = set->columns * set->rows;
    set->bucket_start =
        grow(set->bucket_start, &set->bucket_capacity, buckets + 1, sizeof(int32_t));

    const struct neighbours grid = *set; /* a copy that the stores below cannot alias */
    memset(grid.bucket_start, 0, sizeof(int32_t) * (buckets + 1));
    for (int i = 0; i < grid.count; i++) {
        grid.bucket_of[i] =
            row_of(&grid, grid.added[i].y) * grid.columns + column_of(&grid, grid.added[i].x);
        grid.bucket_start[grid.bucket_of[i]]++;
    }
    for (int bucket = 0, end = 0; bucket <= buckets; bucket++)
        grid.bucket_start[bucket] = end += grid.bucket_start[bucket];
    for (int i = grid.count - 1; i >= 0; i--)
        grid.sorted[--grid.bucket_start[grid.bucket_of[i]]] = grid.added[i];
}

/* A point's squared distance above its index, so that one comparison ranks by both. */
static inline uint64_t rank_of(float square, int32_t index)
{
    uint32_t bits;
    memcpy(&bits, &square, sizeof bits);
    return (uint64_t)bits << 32 | (uint32_t)index;
}

struct search {
    const struct neighbours *set;
    const struct map *map;
    struct neighbour seeker;
    float clear_square; /* no wall is nearer than this */
    float searched;     /* every point this near has been found hidden */
    uint64_t best;
};

static inline bool hidden(const struct search *search, const struct neighbour *point)
{
    const struct neighbour from = search->seeker;
    struct cell wall;
    return ray_blocked(search->map,
                       (struct ray){from.x, from.y, point->x - from.x, point->y - from.y}, &wall);
}

static inline void search_box(struct search *search, float reach)
{
    const struct neighbours *set = search->set;
    const struct neighbour seeker = search->seeker;
    const bool in_the_open = reach * reach <= search->clear_square;
    const float wide = reach + margin;
    const int first_column = column_of(set, seeker.x - wide),
              last_column = column_of(set, seeker.x + wide);
    const int last_row = row_of(set, seeker.y + wide);
    uint64_t best = search->best;
    for (int row = row_of(set, seeker.y - wide); row <= last_row; row++) {
        const int32_t *start = &set->bucket_start[(ptrdiff_t)row * set->columns];
        const struct neighbour *end = set->sorted + start[last_column + 1];
        for (const struct neighbour *point = set->sorted + start[first_column]; point < end;
             point++) {
            const float dx = point->x - seeker.x, dy = point->y - seeker.y,
                        square = dx * dx + dy * dy;
            const uint64_t rank =
                point->index == seeker.index ? UINT64_MAX : rank_of(square, point->index);
            if (in_the_open)
                best = rank < best ? rank : best;
            else if (rank < best && square > search->searched &&
                     (square <= search->clear_square || !hidden(search, point)))
                best = rank;
        }
    }
    search->best = best;
}

int neighbours_nearest(const struct neighbours *set, const struct map *map,
                       const struct nearby *nearby, struct neighbour seeker, float range,
                       float *distance)
{
    if (set->count == 0)
        return NO_NEIGHBOUR;
    const struct cell cell = {(int)seeker.x, (int)seeker.y};
    const float clear =
        (float)(nearby->cells[map_index(map, cell)] >> NEARBY_CLEARANCE_SHIFT) - 1 - margin;
    struct search search = {set, map, seeker, clear > 0 ? clear * clear : 0, .searched = -1};
    float reach = set->side / 2;
    do {
        reach = clamp_float(2 * reach, 0, range);
        search.best = rank_of(reach * reach, NO_NEIGHBOUR);
        search_box(&search, reach);
        search.searched = reach * reach;
    } while ((uint32_t)search.best == UINT32_MAX && reach < range);

    const uint32_t bits = (uint32_t)(search.best >> 32);
    memcpy(distance, &bits, sizeof bits);
    *distance = sqrtf(*distance);
    return (int32_t)search.best;
}

void neighbours_free(struct neighbours *set)
{
    free(set->added);
    free(set->sorted);
    free(set->bucket_of);
    free(set->bucket_start);
    *set = (struct neighbours){0};
}
