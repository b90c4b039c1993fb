/* The tiles of a Tiled layer, in each of their encodings. */
#ifndef SCURRY_EDITORS_TILED_DATA_H
#define SCURRY_EDITORS_TILED_DATA_H

#include "editors/document.h"

/* Returns with the layer's patches filled: one, or one for each chunk. */
bool tiled_read_data(struct document *document, struct layer *layer, const struct node *map);

#endif
