/*
 * The chaser's rule on a word of cells at a time, with a target in each lane. A cell is caught if
 * the neighbour that it steps to is, and that lies either in the row nearer the target, or beside
 * it towards the target's column.
 */
#include "behaviours/chase_scan.h"

#include "base/lanes.h"
#include "base/numbers.h"

#include <stdbool.h>
#include <stdlib.h>

/* The lowest `count` bits, for any count. */
static inline uint32_t low_bits(int count)
{
    return (uint32_t)((UINT64_C(1) << clamp_int(count, 0, BITS)) - 1);
}

LANE_FUNCTION words load(const uint32_t *from)
{
    return (words)lanes_load_ints(from);
}

LANE_FUNCTION void store(uint32_t *to, words bits)
{
    memcpy(to, &bits, sizeof bits);
}

LANE_FUNCTION bool any(words bits)
{
    return lanes_bits(bits == 0) != low_bits(LANES);
}

LANE_FUNCTION words count_bits(words bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    bits = (bits + (bits >> 4)) & 0x0f0f0f0f;
    bits += bits >> 8;
    return (bits + (bits >> 16)) & 0xff;
}

/* How many cells of each row come before the targets' column, as a side sees it. */
static int cells_behind(const struct chase_scanner *scanner, int side)
{
    return side == EAST_SIDE ? scanner->column : scanner->width - 1 - scanner->column;
}

static void shift_strips(const struct chase_scanner *scanner, uint32_t *to, const uint32_t *from,
                         int by)
{
    const ptrdiff_t pitch = strip_pitch(scanner);
    const int strips = divide_up(scanner->width, BITS) - by / BITS, height = scanner->height;
    const int wanted = max_int(scanner->within, scanner->routing_reach) / BITS + 1;
    from += by / BITS * pitch;
    for (int strip = 0; strip < min_int(strips, wanted); strip++)
        for (ptrdiff_t i = strip_index(scanner, strip, 0), end = i + height; i < end; i += LANES)
            store(to + i, load(from + i) >> by % BITS | load(from + i + pitch)
                                                            << 1 << (BITS - 1 - by % BITS));
}

static void line_up(struct chase_scanner *scanner, int column)
{
    scanner->column = column;
    for (int s = 0; s < SIDES; s++) {
        const struct scan_side *side = &scanner->sides[s];
        shift_strips(scanner, side->open, side->all_open, cells_behind(scanner, s));
        shift_strips(scanner, side->starts, side->all_starts, cells_behind(scanner, s));
    }
}

static inline int strips_within(const struct chase_scanner *scanner, int side, int reach)
{
    return min_int(reach, scanner->width - 1 - cells_behind(scanner, side)) / BITS + 1;
}

/* What a flood may have reached by its next step. In a maze that is far less than a diamond. */
struct extent {
    int top, bottom;
    int strips[SIDES];
};

/* The part of a strip that is in an extent, and within some reach of the targets. */
struct strip_span {
    ptrdiff_t first, end;
};

static inline struct strip_span span_of(const struct chase_scanner *scanner,
                                        const struct extent *extent, int strip, int row, int reach)
{
    const int rows = reach - strip * BITS;
    return (struct strip_span){
        strip_index(scanner, strip, max_int(row - rows, extent->top)),
        strip_index(scanner, strip, min_int(row + rows, extent->bottom) + 1)};
}

static void extend_rows(const struct chase_scanner *scanner, struct extent *extent)
{
    words top = {0}, bottom = {0};
    for (int s = 0; s < SIDES; s++) {
        const uint32_t *routing = scanner->sides[s].routing;
        for (int strip = 0; strip < extent->strips[s]; strip++) {
            top |= load(routing + strip_index(scanner, strip, extent->top) * LANES);
            bottom |= load(routing + strip_index(scanner, strip, extent->bottom) * LANES);
        }
    }
    extent->top -= any(top);
    extent->bottom += any(bottom);
}

/*
 * Takes the routes one step further, and returns the cells that this has added. Those are all of
 * one colour of a chessboard, so a neighbouring strip that has had its turn does no harm, as long
 * as only cells of that colour look at it.
 */
static words flood_side(const struct chase_scanner *scanner, struct extent *extent, int s, int row,
                        int step, int reach)
{
    const struct scan_side side = scanner->sides[s];
    const ptrdiff_t pitch = LANES * strip_pitch(scanner);
    const int strips = min_int(extent->strips[s], strips_within(scanner, s, reach));
    words all_added = {0};
    for (int strip = 0; strip < strips; strip++) {
        const struct strip_span span = span_of(scanner, extent, strip, row, reach);
        /* Both sides have the targets' own column, so the cell behind it is the other's second. */
        const uint32_t *behind = strip == 0 ? scanner->sides[!s].routing : side.routing - pitch;
        const int behind_bit = strip == 0 ? 1 : BITS - 1;
        const ptrdiff_t down = span.first - strip_index(scanner, strip, row);
        words may_look = (words){0} + ((down + step) % 2 == 0);
        uint32_t *routing = side.routing + span.first * LANES;
        words above = load(routing - LANES), here = load(routing), added = {0};
        for (ptrdiff_t i = span.first; i < span.end; i++, routing += LANES, may_look ^= 1) {
            const words below = load(routing + LANES);
            const words sideways = here << 1 | here >> 1 | load(routing + pitch) << (BITS - 1) |
                                   (load(behind + i * LANES) >> behind_bit & may_look);
            const words reached = (above | here | below | sideways) & load(side.open + i);
            store(routing, reached);
            added |= reached ^ here;
            above = here;
            here = below;
        }
        if (strip + 1 == extent->strips[s] && any(added >> (BITS - 1)))
            extent->strips[s]++;
        all_added |= added;
    }
    return all_added;
}

/* Whether every open cell that is near enough to count has been reached. */
static bool all_are_routing(const struct chase_scanner *scanner, int row, words targets)
{
    const struct extent whole = {.top = 1 - LANES, .bottom = scanner->height - 1};
    for (int s = 0; s < SIDES; s++) {
        const struct scan_side *side = &scanner->sides[s];
        for (int strip = 0; strip < strips_within(scanner, s, scanner->within); strip++) {
            const struct strip_span span = span_of(scanner, &whole, strip, row, scanner->within);
            const ptrdiff_t middle = strip_index(scanner, strip, row);
            for (ptrdiff_t i = span.first; i < span.end; i++)
                if (any(load(side->open + i) & ~load(side->routing + i * LANES) & -targets &
                        low_bits(scanner->within + 1 - strip * BITS - abs((int)(i - middle)))))
                    return false;
        }
    }
    return true;
}

/*
 * Finds the routing cells among those near enough to count, which are all that a chaser from there
 * can pass before it routes. Returns how far from the targets it has written.
 */
static int flood(const struct chase_scanner *scanner, struct extent *extent, int row)
{
    enum { STEPS_PER_CHECK = 4 };
    const ptrdiff_t own = strip_index(scanner, 0, row);
    const words targets = load(scanner->sides->open + own) & 1;
    for (int s = 0; s < SIDES; s++)
        store(scanner->sides[s].routing + own * LANES, targets);
    int step = 0;
    while (step++ < scanner->insight) {
        extend_rows(scanner, extent);
        /* From any farther out, a route could not come back in time. */
        const int reach = min_int(step, scanner->insight - step + scanner->within);
        const words added = flood_side(scanner, extent, EAST_SIDE, row, step, reach) |
                            flood_side(scanner, extent, WEST_SIDE, row, step, reach);
        if (!any(added) || (step >= scanner->within && step % STEPS_PER_CHECK == 0 &&
                            all_are_routing(scanner, row, targets)))
            break;
    }
    const int corner = max_int(row - extent->top, extent->bottom - row) +
                       BITS * max_int(extent->strips[EAST_SIDE], extent->strips[WEST_SIDE]);
    return min_int(min_int(step, corner), scanner->routing_reach);
}

static void clear_flood(const struct chase_scanner *scanner, const struct extent *extent)
{
    for (int s = 0; s < SIDES; s++)
        for (int strip = 0; strip < extent->strips[s]; strip++)
            memset(scanner->sides[s].routing + strip_index(scanner, strip, extent->top) * LANES, 0,
                   sizeof(words) * (extent->bottom - extent->top + 1));
}

/* Spreads caught cells outwards through cells that step sideways, as a carry runs through a sum. */
LANE_FUNCTION words spread(words seeds, words sideways, words carry)
{
    const words first = (seeds << 1 | carry) & sideways;
    return seeds | first | (((first + sideways) ^ sideways) & sideways);
}

/* The rows on one side of the targets, and above or below them, as far as there are starts. */
struct quarter {
    int side, row;
    int step; /* +1 or -1 */
    int rows, routing_reach;
    int first, end; /* the distances at which the last strip carried into the next */
};

/* Goes away from the targets' rows until nothing more can be caught, and counts the starts. */
LANE_FUNCTION words scan_strip(const struct chase_scanner *scanner, struct quarter *quarter,
                               int strip)
{
    const struct scan_side side = scanner->sides[quarter->side];
    const ptrdiff_t pitch = strip_pitch(scanner);
    const int across = strip * BITS, within = scanner->within - across, step = quarter->step;
    const int last = min_int(quarter->rows, within), carried = quarter->end;
    const int routing = quarter->routing_reach - across + 1, seeded = max_int(carried, routing);
    /* Two quarters see the targets' own column, and two their own rows. Only one may count each. */
    const uint32_t columns = strip == 0 && quarter->side == WEST_SIDE ? ~1U : ~0U;
    uint32_t *carries = scanner->carries;
    int distance = routing > 0 ? 0 : quarter->first;
    if (distance > last) {
        quarter->first = quarter->end = 0;
        return (words){0};
    }
    const int fed = quarter->first;
    quarter->first = distance;

    ptrdiff_t i = strip_index(scanner, strip, quarter->row + step * distance);
    words nearer = load(side.open + (distance == 0 ? i : i - step));
    words caught = (words){0} + (strip == 0), count = {0}, carry_out = {0};
    for (; distance <= last && (distance < seeded || any(caught)); distance++, i += step) {
        const words open = load(side.open + i);
        const words beside = open << 1 | load(side.open + i - pitch) >> (BITS - 1);
        /* y wins ties. */
        const words to_row = open & nearer & (low_bits(distance + 1 - across) | ~beside);
        words seeds = caught & to_row, carry = {0};
        if (distance < routing)
            seeds |= load(side.routing + i * LANES);
        if (distance >= fed && distance < carried)
            carry = load(carries + (ptrdiff_t)distance * LANES);
        caught = spread(seeds, open & beside & ~to_row, carry);
        store(carries + (ptrdiff_t)distance * LANES, caught >> (BITS - 1));
        carry_out |= caught >> (BITS - 1);
        if (distance > 0 || step > 0)
            count += count_bits(caught & load(side.starts + i) &
                                (columns & low_bits(within + 1 - distance)));
        nearer = open;
    }

    if (!any(carry_out)) {
        quarter->first = quarter->end = 0;
        return count;
    }
    quarter->end = distance;
    while (!any(load(carries + (ptrdiff_t)quarter->first * LANES)))
        quarter->first++;
    while (!any(load(carries + (ptrdiff_t)(quarter->end - 1) * LANES)))
        quarter->end--;
    return count;
}

static words scan_quarter(const struct chase_scanner *scanner, struct quarter quarter)
{
    const int farthest = min_int(scanner->within, scanner->sides[quarter.side].last_start -
                                                      cells_behind(scanner, quarter.side));
    words count = {0};
    for (int strip = 0; strip * BITS <= farthest; strip++) {
        if (strip > 0 && quarter.end == 0 && strip * BITS > quarter.routing_reach)
            break;
        count += scan_strip(scanner, &quarter, strip);
    }
    return count;
}

void KERNEL(scan_targets)(struct chase_scanner *scanner, int column, int row,
                          int32_t arrivals[static MAX_LANES])
{
    if (scanner->column != column)
        line_up(scanner, column);
    const bool floods = scanner->insight > 0 && scanner->insight <= MOST_SCANNED_INSIGHT;
    struct extent extent = {row, row, {1, 1}};
    const int reach = floods ? flood(scanner, &extent, row) : scanner->routing_reach;
    const int below = scanner->bottom_start - row, above = row + LANES - 1 - scanner->top_start;
    words count = {0};
    for (int s = 0; s < SIDES; s++)
        count += scan_quarter(scanner, (struct quarter){s, row, 1, .rows = below, reach}) +
                 scan_quarter(scanner, (struct quarter){s, row, -1, .rows = above, reach});
    lanes_store_ints(arrivals, (ints)count);
    if (floods)
        clear_flood(scanner, &extent);
}
