#include "map/neighbours.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "map/ray.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Points are ranked this many at a time, with no branch between them. */
enum { BATCH = 6 };

/* A set of no more points than this stays in a core's own cache. */
enum { CACHED_POINTS = 65536 };

/* More than any rounding of a coordinate, so that no bucket in range is left out. */
static const float margin = 0.002F;

void neighbours_reset(struct neighbours *set, int most)
{
    set->count = 0;
    if (most + BATCH <= set->capacity)
        return;
    neighbours_free(set);
    set->capacity = most + most / 4 + 2 * BATCH;
    set->added = allocate_aligned(set->capacity, sizeof *set->added);
    set->sorted = allocate_aligned(set->capacity, sizeof *set->sorted);
    set->bucket_of = allocate_aligned(set->capacity, sizeof *set->bucket_of);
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
    set->side = 1.4F * sqrtf(width * height / points) + (width + height) / points + margin;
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
        /* As row_of() and column_of(), which need not clamp a point of the set itself. */
        const int row = (int)((grid.added[i].y - grid.top) * grid.per_side);
        grid.bucket_of[i] =
            row * grid.columns + (int)((grid.added[i].x - grid.left) * grid.per_side);
        grid.bucket_start[grid.bucket_of[i]]++;
    }
    for (int bucket = 0, end = 0; bucket <= buckets; bucket++)
        grid.bucket_start[bucket] = end += grid.bucket_start[bucket];
    for (int i = grid.count - 1; i >= 0; i--)
        grid.sorted[--grid.bucket_start[grid.bucket_of[i]]] = grid.added[i];
    for (int i = 0; i < BATCH; i++)
        grid.sorted[grid.count + i] = grid.added[0]; /* for a batch that runs past the end */
}

/* A point's squared distance above its index, so that one comparison ranks by both. */
static inline uint64_t rank_of(float square, int32_t index)
{
    uint32_t bits;
    memcpy(&bits, &square, sizeof bits);
    return (uint64_t)bits << 32 | (uint32_t)index;
}

static inline float square_in(uint64_t rank)
{
    const uint32_t bits = (uint32_t)(rank >> 32);
    float square;
    memcpy(&square, &bits, sizeof square);
    return square;
}

static inline uint64_t rank_from(struct neighbour seeker, struct neighbour point)
{
    const float dx = point.x - seeker.x, dy = point.y - seeker.y;
    const bool itself = seeker.index != NO_NEIGHBOUR && point.index == seeker.index;
    return rank_of(dx * dx + dy * dy, point.index) | -(uint64_t)itself;
}

/* The buckets within reach of a seeker. */
struct bucket_box {
    const int32_t *first_row, *last_row; /* in bucket_start, at the first column */
    int columns;
};

static inline struct bucket_box box_around(const struct neighbours *set, struct neighbour seeker,
                                           float reach)
{
    const float wide = reach + margin;
    const int column = column_of(set, seeker.x - wide);
    return (struct bucket_box){
        &set->bucket_start[row_of(set, seeker.y - wide) * set->columns + column],
        &set->bucket_start[row_of(set, seeker.y + wide) * set->columns + column],
        column_of(set, seeker.x + wide) - column + 1};
}

/* Ignores walls. A batch may run on into other buckets, whose points are ranked just as fairly. */
__attribute__((always_inline)) static inline uint64_t
best_in_box(const struct neighbours *set, struct neighbour seeker, float reach)
{
    const struct bucket_box box = box_around(set, seeker, reach);
    uint64_t best = rank_of(reach * reach, NO_NEIGHBOUR);
    for (const int32_t *row = box.first_row; row <= box.last_row; row += set->columns) {
        const struct neighbour *point = set->sorted + row[0], *end = set->sorted + row[box.columns];
        do {
#pragma GCC unroll 6
            for (int i = 0; i < BATCH; i++) {
                const uint64_t rank = rank_from(seeker, *point++);
                best = rank < best ? rank : best;
            }
        } while (point < end);
    }
    return best;
}

/* No point of a rank below `hidden` is in sight. */
static uint64_t best_in_sight(const struct neighbours *set, const struct map *map,
                              struct neighbour seeker, float reach, uint64_t hidden)
{
    const struct bucket_box box = box_around(set, seeker, reach);
    uint64_t best = rank_of(reach * reach, NO_NEIGHBOUR);
    for (const int32_t *row = box.first_row; row <= box.last_row; row += set->columns) {
        for (const struct neighbour *point = set->sorted + row[0];
             point < set->sorted + row[box.columns]; point++) {
            const uint64_t rank = rank_from(seeker, *point);
            if (rank < best && rank >= hidden &&
                !ray_blocked(
                    map, (struct ray){seeker.x, seeker.y, point->x - seeker.x, point->y - seeker.y},
                    NULL))
                best = rank;
        }
    }
    return best;
}

static inline bool found(uint64_t rank)
{
    return (int32_t)rank != NO_NEIGHBOUR;
}

static inline bool in_the_clear(const struct map *map, const struct clearance *clearance,
                                struct neighbour seeker, float distance)
{
    const int cell = map_index(map, (struct cell){(int)seeker.x, (int)seeker.y});
    return !map_has_walls(map) ||
           distance + 1 + margin < (float)(clearance->cells[cell] >> CLEARANCE_SHIFT);
}

void neighbours_prefetch(const struct neighbours *set, const struct map *map,
                         const struct clearance *clearance, struct neighbour seeker)
{
    if (map_has_walls(map)) {
        const int cell = map_index(map, (struct cell){(int)seeker.x, (int)seeker.y});
        __builtin_prefetch(&clearance->cells[cell]);
        __builtin_prefetch(&map->wall[cell]);
    }
    if (set->count <= CACHED_POINTS)
        return;
    const struct bucket_box box = box_around(set, seeker, set->side);
    for (const int32_t *row = box.first_row; row <= box.last_row; row += set->columns) {
        __builtin_prefetch(set->sorted + *row);
        __builtin_prefetch(set->sorted + *row + BATCH - 1);
    }
}

int neighbours_nearest(const struct neighbours *set, const struct map *map,
                       const struct clearance *clearance, struct neighbour seeker, float range,
                       float *distance)
{
    if (set->count == 0)
        return NO_NEIGHBOUR;
    /* Half a bucket each way is two buckets by two. The reach doubles until something is found. */
    float reach = clamp_float(set->side / 2, 0, range);
    uint64_t best;
    /* A seeker that is known to be no member gets a loop with no test for itself. */
    const struct neighbour outsider = {seeker.x, seeker.y, NO_NEIGHBOUR};
    while (!found(best = seeker.index == NO_NEIGHBOUR ? best_in_box(set, outsider, reach)
                                                      : best_in_box(set, seeker, reach)) &&
           reach < range)
        reach = clamp_float(2 * reach, 0, range);

    if (found(best) && !in_the_clear(map, clearance, seeker, sqrtf(square_in(best)))) {
        while (!found(best = best_in_sight(set, map, seeker, reach, best)) && reach < range)
            reach = clamp_float(2 * reach, 0, range);
    }
    *distance = sqrtf(square_in(best));
    return (int32_t)best;
}

static bool is_nearer(struct found_neighbour a, struct found_neighbour b)
{
    return rank_of(a.square, a.index) < rank_of(b.square, b.index);
}

static int by_nearness(const void *a, const void *b)
{
    const struct found_neighbour *first = a, *second = b;
    return is_nearer(*second, *first) - is_nearer(*first, *second);
}

enum { SHORT_LIST = 32 }; /* is kept in order as it grows */

static void offer_to_list(struct neighbour_list *list, struct found_neighbour point, int most)
{
    if (most > SHORT_LIST || list->count < most) {
        list->items = grow(list->items, &list->capacity, list->count + 1, sizeof point);
        list->count++;
    } else if (!is_nearer(point, list->items[most - 1])) {
        return;
    }
    int place = list->count - 1;
    for (; list->count <= SHORT_LIST && place > 0 && is_nearer(point, list->items[place - 1]);
         place--)
        list->items[place] = list->items[place - 1];
    list->items[place] = point;
}

int neighbours_within(const struct neighbours *set, struct neighbour seeker, float range, int most,
                      struct neighbour_list *list)
{
    int seen = 0;
    list->count = 0;
    if (set->count == 0 || most == 0)
        return 0;
    /* The reach doubles until it holds enough. */
    float reach = most >= set->count ? range : fminf(set->side * sqrtf((float)most) / 2, range);
    for (;;) {
        const struct bucket_box box = box_around(set, seeker, reach);
        list->count = 0;
        for (const int32_t *row = box.first_row; row <= box.last_row; row += set->columns, seen++) {
            for (const struct neighbour *point = set->sorted + row[0];
                 point < set->sorted + row[box.columns]; point++, seen++) {
                const float dx = point->x - seeker.x, dy = point->y - seeker.y,
                            square = dx * dx + dy * dy;
                if (square <= reach * reach && point->index != seeker.index)
                    offer_to_list(list, (struct found_neighbour){square, point->index}, most);
            }
        }
        if (list->count >= most || reach >= range)
            break;
        reach = fminf(2 * reach, range);
    }
    if (list->count > SHORT_LIST)
        qsort(list->items, list->count, sizeof *list->items, by_nearness);
    list->count = min_int(list->count, most);
    return seen;
}

void neighbours_free(struct neighbours *set)
{
    free(set->added);
    free(set->sorted);
    free(set->bucket_of);
    free(set->bucket_start);
    *set = (struct neighbours){0};
}
