/* Drawings in text, a character to a cell: Sokoban, roguelikes, packed digits, line-drawn mazes. */
#ifndef SCURRY_LEVEL_DRAWING_H
#define SCURRY_LEVEL_DRAWING_H

#include "level/grids.h"
#include "level/reading.h"

/* Narrows the grid to the rows that it took for cells. */
bool drawing_read(struct reading *reading, struct grid *grid);

#endif
