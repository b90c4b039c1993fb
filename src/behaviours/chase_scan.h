/* What chase_pursuit.c shares with its kernel. */
#ifndef SCURRY_BEHAVIOURS_CHASE_SCAN_H
#define SCURRY_BEHAVIOURS_CHASE_SCAN_H

#include "base/cpu.h"
#include "map/flood.h"

enum { BITS = 64 }; /* cells in a word */
enum { EAST_SIDE, WEST_SIDE, SIDES };

/*
 * The map as the targets of one column see it on one side: bit n of a row is the cell n columns
 * away, so that the words line up with the target whichever column it is in.
 */
struct side {
    int words; /* in a row */
    uint64_t *open;
    uint64_t *counted; /* the starts */
    uint64_t *routing; /* the cells within insight of the present target; else all zeros */
};

/* The map as one column's targets see it. */
struct scanner {
    struct side sides[SIDES];
    int height, within;
    int top_routing, bottom_routing; /* the rows that may have routing cells */
    int routing_words;
};

/* How many starts reach the target in a row of the scanner's column. */
typedef int scan_function(const struct scanner *scanner, int target_row);
DECLARE_KERNEL(scan_function, scan_target);

#endif
