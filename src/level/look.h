/* What one line seems to be, taken by itself. */
#ifndef SCURRY_LEVEL_LOOK_H
#define SCURRY_LEVEL_LOOK_H

#include "level/row.h"

/* `walls` are characters that are known not to be letters of a word; it may be NULL. */
enum row_look look_of(const struct row *row, const char *walls);

#endif
