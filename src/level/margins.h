/* What people write against the edges of a drawing. */
#ifndef SCURRY_LEVEL_MARGINS_H
#define SCURRY_LEVEL_MARGINS_H

#include "level/reader.h"

/* Takes off numbers that count the rows, and any ruler above. Returns whether there were any. */
bool margins_drop_labels(struct grid *grid);

/* Takes titles and rules off the top and the bottom. */
void margins_drop_titles(struct grid *grid);

#endif
