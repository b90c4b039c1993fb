/* The chaser as the analyses ask about it: a cell at a time, or all starts at once as rows of bits.
 */
#include "behaviours/chase.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"
#include "behaviours/chase_scan.h"

#include <stdlib.h>

/* The map's rows as bits, lowest bit first; and again with each row reversed. */
struct bit_rows {
    uint64_t *words[SIDES];
    int stride;
};

struct pursuer {
    struct quarry quarry;
    struct flood routes;

    struct bit_rows open, starts;
    struct scanner scanner;
    int column; /* that the scanner is aimed at, or -1 */
    scan_function *scan;
};

static void pack_rows(struct bit_rows *rows, const struct map *map, const uint8_t *bytes,
                      uint8_t wanted)
{
    rows->stride = divide_up(map->width, BITS) + 1; /* a spare word, for shifting from */
    for (int side = 0; side < SIDES; side++) {
        rows->words[side] = allocate((size_t)rows->stride * map->height, sizeof(uint64_t));
        for (int y = 0; y < map->height && !task_abandoned(); y++) {
            for (int x = 0; x < map->width; x++) {
                const int bit = side == EAST_SIDE ? x : map->width - 1 - x;
                rows->words[side][y * rows->stride + bit / BITS] |=
                    (uint64_t)(bytes[y * map->width + x] == wanted) << bit % BITS;
            }
        }
    }
}

static void shift_rows(uint64_t *out, int words, const uint64_t *rows, int stride, int height,
                       int by)
{
    for (const uint64_t *row = rows + by / BITS; height-- > 0; row += stride)
        for (int w = 0; w < words; w++)
            *out++ = row[w] >> by % BITS | (by % BITS ? row[w + 1] << (BITS - by % BITS) : 0);
}

static void aim_scanner(struct pursuer *pursuer, int column)
{
    const struct map *map = pursuer->quarry.map;
    const int stride = pursuer->open.stride;
    for (int s = 0; s < SIDES; s++) {
        struct side *side = &pursuer->scanner.sides[s];
        if (!side->open) {
            side->open = allocate((size_t)stride * map->height, sizeof(uint64_t));
            side->counted = allocate((size_t)stride * map->height, sizeof(uint64_t));
            side->routing = allocate((size_t)stride * map->height, sizeof(uint64_t));
        }
        const int by = s == EAST_SIDE ? column : map->width - 1 - column;
        side->words = divide_up(map->width - by, BITS);
        shift_rows(side->open, side->words, pursuer->open.words[s], stride, map->height, by);
        shift_rows(side->counted, side->words, pursuer->starts.words[s], stride, map->height, by);
        /* Both sides see the target's own column, and only one may count it. */
        for (ptrdiff_t y = 0; s == WEST_SIDE && y < map->height; y++)
            side->counted[y * side->words] &= ~UINT64_C(1);
    }
    pursuer->column = column;
}

/* Sets the bits of the cells that the last flood reached or, done again, clears them. */
static void toggle_routing(struct scanner *scanner, const struct flood *routes, struct cell target)
{
    for (int i = 0; i < routes->count; i++) {
        const struct cell cell = cell_widen(routes->order[i]);
        const int away = abs(cell.x - target.x);
        for (int s = cell.x >= target.x ? EAST_SIDE : WEST_SIDE;
             s <= (cell.x <= target.x ? WEST_SIDE : EAST_SIDE); s++)
            scanner->sides[s].routing[cell.y * scanner->sides[s].words + away / BITS] ^=
                UINT64_C(1) << away % BITS;
        scanner->top_routing = min_int(scanner->top_routing, cell.y);
        scanner->bottom_routing = max_int(scanner->bottom_routing, cell.y);
        scanner->routing_words = max_int(scanner->routing_words, away / BITS + 1);
    }
}

static int insight(const float *param)
{
    return (int)param[INSIGHT];
}

static void *open_pursuer(const struct pursuit_terms *terms)
{
    /* Aligned, so that no two threads write to one cache line. */
    struct pursuer *pursuer = allocate_aligned(1, sizeof *pursuer);
    pursuer->quarry =
        (struct quarry){terms->map, .insight = insight(terms->param), &pursuer->routes};
    pursuer->scanner = (struct scanner){.height = terms->map->height,
                                        .within = min_int(terms->within, 2 * MAX_MAP_SIDE)};
    pursuer->column = -1;
    pursuer->scan = BEST_KERNEL(scan_target);
    if (terms->starts) {
        pack_rows(&pursuer->open, terms->map, terms->map->wall, 0);
        pack_rows(&pursuer->starts, terms->map, terms->starts, 1);
    }
    return pursuer;
}

static void close_pursuer(void *context)
{
    struct pursuer *pursuer = context;
    for (int s = 0; s < SIDES; s++) {
        free(pursuer->scanner.sides[s].open);
        free(pursuer->scanner.sides[s].counted);
        free(pursuer->scanner.sides[s].routing);
        free(pursuer->open.words[s]);
        free(pursuer->starts.words[s]);
    }
    flood_free(&pursuer->routes);
    free(pursuer);
}

static bool aim(void *context, struct cell target)
{
    struct pursuer *pursuer = context;
    pursuer->quarry.target = target;
    return pursuer->quarry.insight == 0 ||
           flood_from(&pursuer->routes, pursuer->quarry.map, target, pursuer->quarry.insight);
}

static enum answer next(void *context, struct standing *agent, struct text *why)
{
    const struct pursuer *pursuer = context;
    (void)why;
    agent->cell = cell_step(agent->cell, chase_choose(&pursuer->quarry, agent->cell).way);
    return ANSWERED;
}

static int count_arrivals(void *context, struct cell target)
{
    struct pursuer *pursuer = context;
    struct scanner *scanner = &pursuer->scanner;
    if (!aim(pursuer, target))
        return 0;
    if (pursuer->column != target.x)
        aim_scanner(pursuer, target.x);
    scanner->top_routing = scanner->bottom_routing = target.y;
    scanner->routing_words = 0;
    toggle_routing(scanner, &pursuer->routes, target);
    const int count = pursuer->scan(scanner, target.y);
    toggle_routing(scanner, &pursuer->routes, target);
    return count;
}

const struct pursuit chase_pursuit = {
    .open = open_pursuer,
    .close = close_pursuer,
    .aim = aim,
    .next = next,
    .count_arrivals = count_arrivals,
    .insight = insight,
};
