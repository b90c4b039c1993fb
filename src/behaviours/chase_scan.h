/* What chase_pursuit.c shares with its kernel. */
#ifndef SCURRY_BEHAVIOURS_CHASE_SCAN_H
#define SCURRY_BEHAVIOURS_CHASE_SCAN_H

#include "base/cpu.h"

#include <stddef.h>
#include <stdint.h>

enum { BITS = 32 }; /* cells in a word */
enum { EAST_SIDE, WEST_SIDE, SIDES };

/*
 * The kernel floods a whole diamond at every step, where a flood of single cells visits only its
 * front. That pays up to about this insight.
 */
enum { MOST_SCANNED_INSIGHT = 192 };

/*
 * Bits are kept in strips, each a word wide and as high as the map, so that one load fetches a row
 * for each of several targets that stand one below the other. There is a margin of zeros all round:
 * a strip on either side, and these rows above and below.
 */
enum { MARGIN_ROWS = MAX_LANES + 1 };

/* The map as seen looking east or, in a mirror, west. */
struct scan_side {
    uint32_t *all_open, *all_starts; /* bit n of a row is the nth cell from the map's edge */
    int last_start;                  /* the highest n of any start, or -1 */

    /* In these it is the cell n columns from the targets. */
    uint32_t *open, *starts;
    uint32_t *routing; /* within insight: a word for each lane. All zeros between scans */
};

struct chase_scanner {
    struct scan_side sides[SIDES];
    int width, height;
    int top_start, bottom_start; /* the rows that have any */
    int within, insight;
    int column;        /* that the sides are lined up with, or -1 */
    int routing_reach; /* no routing cell is farther from its target, across plus down */
    uint32_t *carries; /* a word for each lane and row */
};

static inline ptrdiff_t strip_pitch(const struct chase_scanner *scanner)
{
    return scanner->height + 2 * MARGIN_ROWS;
}

static inline ptrdiff_t strip_index(const struct chase_scanner *scanner, int strip, int row)
{
    return (strip + 1) * strip_pitch(scanner) + MARGIN_ROWS + row;
}

/*
 * Counts the starts that reach the target at (column, row), and each of those below it, one to a
 * lane. It finds the routing cells itself, unless the insight is above MOST_SCANNED_INSIGHT.
 */
typedef void scan_function(struct chase_scanner *scanner, int column, int row,
                           int32_t arrivals[static MAX_LANES]);
DECLARE_KERNEL(scan_function, scan_targets);

#endif
