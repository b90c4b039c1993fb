#include "analysis/hideouts.h"

#include "analysis/connected.h"
#include "analysis/scan.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/pool.h"

#include <stdlib.h>

enum { CELLS_PER_THREAD = 16384 };

static void pack_rows(struct bit_rows *rows, const struct map *map, const uint8_t *bytes,
                      uint8_t wanted)
{
    rows->stride = divide_up(map->width, BITS) + 1; /* a spare word, for shifting from */
    for (int side = 0; side < SIDES; side++) {
        rows->words[side] = allocate((size_t)rows->stride * map->height, sizeof(uint64_t));
        for (int y = 0; y < map->height; y++) {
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

static void aim_scanner(struct scanner *scanner, const struct hideouts *hideouts, int column)
{
    const struct map *map = hideouts->survey.map;
    const int stride = hideouts->open.stride;
    for (int s = 0; s < SIDES; s++) {
        struct side *side = &scanner->sides[s];
        if (!side->open) {
            side->open = allocate((size_t)stride * map->height, sizeof(uint64_t));
            side->counted = allocate((size_t)stride * map->height, sizeof(uint64_t));
            side->routing = allocate((size_t)stride * map->height, sizeof(uint64_t));
        }
        const int by = s == EAST_SIDE ? column : map->width - 1 - column;
        side->words = divide_up(map->width - by, BITS);
        shift_rows(side->open, side->words, hideouts->open.words[s], stride, map->height, by);
        shift_rows(side->counted, side->words, hideouts->starts.words[s], stride, map->height, by);
        /* Both sides see the target's own column, and only one may count it. */
        for (ptrdiff_t y = 0; s == WEST_SIDE && y < map->height; y++)
            side->counted[y * side->words] &= ~UINT64_C(1);
    }
    scanner->next = (struct cell){column, 0};
}

/* Sets the bits of the cells that the last flood reached or, done again, clears them. */
static void toggle_routing(struct scanner *scanner, struct cell target)
{
    for (int i = 0; i < scanner->routes.count; i++) {
        const struct cell cell = cell_widen(scanner->routes.order[i]);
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

static int count_caught(struct scanner *scanner, const struct survey *survey, struct cell target,
                        scan_function *scan)
{
    scanner->top_routing = scanner->bottom_routing = target.y;
    scanner->routing_words = 0;
    if (survey->insight > 0)
        flood_from(&scanner->routes, survey->map, target, survey->insight);
    toggle_routing(scanner, target);
    const int count = scan(scanner, target.y);
    toggle_routing(scanner, target);
    return count;
}

static void run_scanner(struct hideouts *hideouts, struct scanner *scanner)
{
    enum { TARGETS_PER_GLANCE = 16 }; /* at the clock, which costs as much as an easy target */
    const struct map *map = hideouts->survey.map;
    scan_function *scan = BEST_KERNEL(scan_target);
    int done = 0;
    do {
        if (scanner->next.y == map->height) {
            const int column =
                hideouts->next_column < map->width ? hideouts->next_column++ : map->width;
            if (column >= map->width)
                break;
            aim_scanner(scanner, hideouts, column);
        }
        const int batch = hideouts->survey.insight > BITS ? 1 : TARGETS_PER_GLANCE;
        for (const int end = min_int(scanner->next.y + batch, map->height); scanner->next.y < end;
             scanner->next.y++) {
            const int i = map_index(map, scanner->next);
            if (!map->wall[i])
                hideouts->caught[i] =
                    hideouts->settled[i]
                        ? hideouts->connected[i]
                        : count_caught(scanner, &hideouts->survey, scanner->next, scan);
            done++;
        }
    } while (clock_now() < hideouts->deadline);
    hideouts->targets_done += done;
}

static void run_scanners(void *context, int first, int end)
{
    struct hideouts *hideouts = context;
    for (int i = first; i < end; i++) {
        /* A copy, so that no two threads write to one cache line. */
        struct scanner scanner = hideouts->scanners[i];
        run_scanner(hideouts, &scanner);
        hideouts->scanners[i] = scanner;
    }
}

struct hideouts *hideouts_begin(const struct survey *survey)
{
    const struct map *map = survey->map;
    struct hideouts *hideouts = allocate(1, sizeof *hideouts);
    hideouts->survey = *survey;
    hideouts->caught = allocate(map_area(map), sizeof *hideouts->caught);
    hideouts->connected = allocate(map_area(map), sizeof *hideouts->connected);
    hideouts->settled = allocate(map_area(map), 1);
    uint8_t *starts = survey_starts(survey);
    connected_count(survey, starts, hideouts->connected, hideouts->settled);
    pack_rows(&hideouts->open, map, map->wall, 0);
    pack_rows(&hideouts->starts, map, starts, 1);
    free(starts);

    hideouts->scanner_count = clamp_int(map_area(map) / CELLS_PER_THREAD, 1, pool_threads());
    hideouts->scanners = allocate(hideouts->scanner_count, sizeof *hideouts->scanners);
    for (int i = 0; i < hideouts->scanner_count; i++)
        hideouts->scanners[i] =
            (struct scanner){.height = map->height,
                             .within = min_int(survey->within, 2 * MAX_MAP_SIDE),
                             .next.y = map->height};
    return hideouts;
}

static bool is_beside_ranked(const struct hideouts *hideouts, struct cell cell)
{
    enum { APART = 4 };
    for (const struct ranked_cell *ranked = hideouts->best;
         ranked < hideouts->best + hideouts->best_count; ranked++)
        if (cell_gap(ranked->cell, cell) < APART)
            return true;
    return false;
}

static void sum_up(struct hideouts *hideouts)
{
    const struct map *map = hideouts->survey.map;
    for (int i = 0; i < map_area(map); i++) {
        hideouts->caught_pairs += hideouts->caught[i];
        hideouts->connected_pairs += hideouts->connected[i];
    }
    while (hideouts->best_count < MOST_RANKED) {
        struct ranked_cell best = {.count = 1, .out_of = 1};
        for (int i = 0; i < map_area(map); i++)
            if ((int64_t)hideouts->caught[i] * best.out_of <
                    (int64_t)best.count * hideouts->connected[i] &&
                !is_beside_ranked(hideouts, map_cell(map, i)))
                best = (struct ranked_cell){map_cell(map, i), hideouts->caught[i],
                                            hideouts->connected[i]};
        if (best.count == best.out_of)
            break;
        hideouts->best[hideouts->best_count++] = best;
    }
}

bool hideouts_work(struct hideouts *hideouts, double deadline)
{
    if (hideouts->done)
        return true;
    hideouts->deadline = deadline;
    pool_for(hideouts->scanner_count, 1, run_scanners, hideouts);
    hideouts->done = hideouts->targets_done == map_area(hideouts->survey.map);
    if (hideouts->done)
        sum_up(hideouts);
    return hideouts->done;
}

double hideouts_progress(const struct hideouts *hideouts)
{
    return (double)hideouts->targets_done / map_area(hideouts->survey.map);
}

void hideouts_destroy(struct hideouts *hideouts)
{
    if (!hideouts)
        return;
    for (int s = 0; s < SIDES; s++) {
        for (int i = 0; i < hideouts->scanner_count; i++) {
            free(hideouts->scanners[i].sides[s].open);
            free(hideouts->scanners[i].sides[s].counted);
            free(hideouts->scanners[i].sides[s].routing);
        }
        free(hideouts->open.words[s]);
        free(hideouts->starts.words[s]);
    }
    for (int i = 0; i < hideouts->scanner_count; i++)
        flood_free(&hideouts->scanners[i].routes);
    free(hideouts->scanners);
    free(hideouts->caught);
    free(hideouts->connected);
    free(hideouts->settled);
    free(hideouts);
}
