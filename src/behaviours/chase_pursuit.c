/* The chaser as the analyses ask about it: a cell at a time, or all starts at once in bits. */
#include "behaviours/chase.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"
#include "behaviours/chase_scan.h"

#include <stdlib.h>

struct chase_tracing {
    struct chase_goal goal;
    struct flood routes;

    struct chase_scanner scanner;
    scan_function *scan;
    int lanes;

    /* What the last scan found, for the targets from this row of the scanner's column down. */
    int first_row;
    int32_t arrivals[MAX_LANES];
};

static void *allocate_strips(const struct chase_scanner *scanner, int width, int lanes)
{
    return allocate_aligned(strip_index(scanner, divide_up(width, BITS) + 1, 0),
                            sizeof(uint32_t) * lanes);
}

static void pack_row(struct chase_scanner *scanner, int s, int y, const uint8_t *wall,
                     const uint8_t *starts)
{
    struct scan_side *side = &scanner->sides[s];
    const int width = scanner->width, step = s == EAST_SIDE ? 1 : -1;
    for (int first = 0, x = s == EAST_SIDE ? 0 : width - 1; first < width; first += BITS) {
        uint32_t open = 0, marked = 0;
        for (int bit = 0; bit < min_int(BITS, width - first); bit++, x += step) {
            open |= (uint32_t)!wall[x] << bit;
            marked |= (uint32_t)starts[x] << bit;
        }
        side->all_open[strip_index(scanner, first / BITS, y)] = open;
        side->all_starts[strip_index(scanner, first / BITS, y)] = marked;
        if (marked) {
            side->last_start = max_int(side->last_start, first + BITS - 1 - __builtin_clz(marked));
            scanner->top_start = min_int(scanner->top_start, y);
            scanner->bottom_start = max_int(scanner->bottom_start, y);
        }
    }
}

static void open_scanner(struct chase_tracing *tracing, const struct pursuit_terms *terms)
{
    const struct map *map = terms->map;
    const int within = min_int(terms->within, map->width + map->height);
    const int insight = tracing->goal.insight;
    /* A route that ends near enough to count strays no farther than this. */
    const int reach = min_int(insight, (insight + within) / 2);
    struct chase_scanner *scanner = &tracing->scanner;
    *scanner = (struct chase_scanner){
        .width = map->width,
        .height = map->height,
        .top_start = map->height,
        .bottom_start = -1,
        .within = within,
        .insight = insight,
        .column = -1,
        .routing_reach = insight > 0 ? reach : -1,
        .carries = allocate_aligned(map->height + MAX_LANES, sizeof(uint32_t) * MAX_LANES),
    };
    tracing->scan = BEST_KERNEL(scan_targets);
    tracing->lanes = cpu_lanes();
    for (int s = 0; s < SIDES; s++) {
        scanner->sides[s] = (struct scan_side){
            .all_open = allocate_strips(scanner, map->width, 1),
            .all_starts = allocate_strips(scanner, map->width, 1),
            .last_start = -1,
            .open = allocate_strips(scanner, map->width, 1),
            .starts = allocate_strips(scanner, map->width, 1),
        };
        for (int y = 0, i = 0; y < map->height && !task_abandoned(); y++, i += map->width)
            pack_row(scanner, s, y, map->wall + i, terms->starts + i);
    }
}

/*
 * Sets, in the first lane, the bits of the cells that the last flood reached and that are near
 * enough to count; done again, it clears them. Returns how far off the farthest is.
 */
static int toggle_routing(const struct chase_tracing *tracing, struct cell target)
{
    const struct chase_scanner scanner = tracing->scanner; /* a copy, which no store can change */
    const struct small_cell *cells = tracing->routes.order;
    const int count = tracing->routes.count, lanes = tracing->lanes;
    int reach = 0;
    for (int i = 0; i < count; i++) {
        const struct cell cell = cell_widen(cells[i]);
        const unsigned away = abs(cell.x - target.x);
        if (cell_gap(cell, target) > scanner.within)
            continue;
        reach = max_int(reach, cell_gap(cell, target));
        const ptrdiff_t word = strip_index(&scanner, (int)(away / BITS), cell.y) * lanes;
        scanner.sides[cell.x > target.x ? EAST_SIDE : WEST_SIDE].routing[word] ^= 1U << away % BITS;
        if (away == 0)
            scanner.sides[EAST_SIDE].routing[word] ^= 1;
    }
    return reach;
}

static int insight(const float *param)
{
    return (int)param[INSIGHT];
}

static void *open_tracing(const struct pursuit_terms *terms)
{
    /* Aligned, so that no two threads write to one cache line. */
    struct chase_tracing *tracing = allocate_aligned(1, sizeof *tracing);
    tracing->goal =
        (struct chase_goal){terms->map, .insight = insight(terms->param), &tracing->routes};
    if (terms->starts)
        open_scanner(tracing, terms);
    return tracing;
}

static void close_tracing(void *context)
{
    struct chase_tracing *tracing = context;
    for (int s = 0; s < SIDES; s++) {
        const struct scan_side *side = &tracing->scanner.sides[s];
        free(side->all_open);
        free(side->all_starts);
        free(side->open);
        free(side->starts);
        free(side->routing);
    }
    free(tracing->scanner.carries);
    flood_free(&tracing->routes);
    free(tracing);
}

static bool aim(void *context, struct cell target)
{
    struct chase_tracing *tracing = context;
    tracing->goal.target = target;
    return tracing->goal.insight == 0 ||
           flood_from(&tracing->routes, tracing->goal.map, target, tracing->goal.insight);
}

static enum trace_status next(void *context, struct traced_agent *agent, struct text *why)
{
    const struct chase_tracing *tracing = context;
    (void)why;
    agent->cell = cell_step(agent->cell, chase_choose(&tracing->goal, agent->cell).direction);
    return TRACED;
}

static int count_arrivals(void *context, struct cell target)
{
    struct chase_tracing *tracing = context;
    struct chase_scanner *scanner = &tracing->scanner;
    /* Not before now, as it is large, and with a large insight no target may need a scan. */
    for (struct scan_side *side = scanner->sides; side < scanner->sides + SIDES && !side->routing;
         side++)
        side->routing = allocate_strips(
            scanner, min_int(scanner->routing_reach + 1, scanner->width), tracing->lanes);
    if (scanner->insight > MOST_SCANNED_INSIGHT) {
        if (!aim(tracing, target))
            return 0;
        scanner->routing_reach = toggle_routing(tracing, target);
        tracing->scan(scanner, target.x, target.y, tracing->arrivals);
        toggle_routing(tracing, target);
        return tracing->arrivals[0];
    }
    if (target.x != scanner->column || target.y < tracing->first_row ||
        target.y >= tracing->first_row + tracing->lanes) {
        tracing->first_row = target.y;
        tracing->scan(scanner, target.x, target.y, tracing->arrivals);
    }
    return tracing->arrivals[target.y - tracing->first_row];
}

const struct pursuit chase_pursuit = {
    .open = open_tracing,
    .close = close_tracing,
    .aim = aim,
    .next = next,
    .count_arrivals = count_arrivals,
    .insight = insight,
};
