/*
 * The chaser's rule on 64 cells at a time. A cell is caught if the neighbour that it steps to is,
 * and that lies either in the row nearer the target, or beside it towards the target's column.
 * It is built as a kernel for the sake of the processor's own count of bits.
 */
#include "behaviours/chase_scan.h"

#include "base/numbers.h"

#include <stddef.h>

enum { MOST_WORDS = MAX_MAP_SIDE / BITS };

/* The lowest `count` bits, for any count. */
static inline uint64_t low_bits(int count)
{
    return count >= BITS ? UINT64_MAX : count <= 0 ? 0 : (UINT64_C(1) << count) - 1;
}

/* Spreads caught cells outwards through cells that step sideways, as a carry runs through a sum. */
static inline uint64_t spread(uint64_t seeds, uint64_t sideways, uint64_t carry)
{
    const uint64_t first = (seeds << 1 | carry) & sideways;
    return seeds | first | (((first + sideways) ^ sideways) & sideways);
}

/* One row: `caught` holds the row before, up to `words`, and is replaced. Returns its count. */
static inline int scan_row(const struct scanner *scanner, const struct side *side, int row,
                           int nearer_row, int distance, uint64_t *caught, int *words)
{
    const uint64_t *open = &side->open[(ptrdiff_t)row * side->words];
    const uint64_t *nearer = &side->open[(ptrdiff_t)nearer_row * side->words];
    const uint64_t *counted = &side->counted[(ptrdiff_t)row * side->words];
    const uint64_t *routing = &side->routing[(ptrdiff_t)row * side->words];
    const int before = *words, least = max_int(before, scanner->routing_words);
    const int most = min_int(side->words, (scanner->within - distance) / BITS + 1);
    uint64_t carry = 0, open_carry = 0;
    int count = 0;
    *words = 0;
    for (int w = 0; w < most && (w < least || carry); w++) {
        const uint64_t beside_open = open[w] << 1 | open_carry;
        const uint64_t prefers_row = low_bits(distance + 1 - w * BITS); /* y wins ties */
        const uint64_t to_row =
            distance == 0 ? 0 : open[w] & nearer[w] & (prefers_row | ~beside_open);
        const uint64_t seeds =
            (w < before ? caught[w] & (distance == 0 ? UINT64_MAX : to_row) : 0) | routing[w];
        caught[w] = spread(seeds, open[w] & beside_open & ~to_row, carry);
        count += __builtin_popcountll(caught[w] & counted[w] &
                                      low_bits(scanner->within - distance + 1 - w * BITS));
        carry = caught[w] >> (BITS - 1);
        open_carry = open[w] >> (BITS - 1);
        *words = caught[w] ? w + 1 : *words;
    }
    return count;
}

/* The rows from the target's outwards, in steps of +1 or -1, until one has nothing caught. */
static inline int scan_quarter(const struct scanner *scanner, const struct side *side,
                               int target_row, int step)
{
    uint64_t caught[MOST_WORDS];
    int words = 1;
    caught[0] = 1;
    const int own_row = scan_row(scanner, side, target_row, target_row, 0, caught, &words);
    int count = step > 0 ? own_row : 0;
    const int rows =
        min_int(scanner->within, step > 0 ? scanner->height - 1 - target_row : target_row);
    const int routing_rows =
        step > 0 ? scanner->bottom_routing - target_row : target_row - scanner->top_routing;
    for (int distance = 1; distance <= rows && (words > 0 || distance <= routing_rows);
         distance++) {
        const int row = target_row + step * distance;
        count += scan_row(scanner, side, row, row - step, distance, caught, &words);
    }
    return count;
}

int KERNEL(scan_target)(const struct scanner *scanner, int target_row)
{
    int count = 0;
    for (const struct side *side = scanner->sides; side < scanner->sides + SIDES; side++)
        count += scan_quarter(scanner, side, target_row, 1) +
                 scan_quarter(scanner, side, target_row, -1);
    return count;
}
