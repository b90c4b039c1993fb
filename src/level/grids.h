/* Finds the grids in a file: runs of rows, set apart by titles, comments or prose. */
#ifndef SCURRY_LEVEL_GRIDS_H
#define SCURRY_LEVEL_GRIDS_H

#include "level/listing.h"

/* Rows that belong together. Blank rows and comments may lie among them. */
struct grid {
    struct row *first, *end;
    bool numeric;
};

struct finds {
    int count;
    struct grid chosen;
    const struct row *stray;        /* the first of a run that was too short to count, or NULL */
    int stray_rows;                 /* in all such runs */
    const struct row *interruption; /* a line that seems to cut the chosen grid in two, or NULL */
};

/* They count from 1. */
struct finds grids_find(struct listing *listing, int wanted);

/* In characters, or for numbers in fields. */
bool rows_are_as_wide(const struct row *row, const struct row *other, bool numeric);

#endif
