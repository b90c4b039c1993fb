/* Grids of numbers and letters: CSV and its kin, spreadsheets, and arrays from programs. */
#ifndef SCURRY_LEVEL_SHEET_H
#define SCURRY_LEVEL_SHEET_H

#include "level/grids.h"
#include "level/reading.h"

/* Narrows the grid to the rows that it took for cells. */
bool sheet_read(struct reading *reading, struct grid *grid);

#endif
