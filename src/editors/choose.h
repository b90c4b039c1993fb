/* From a level's layers to a map. Each adds to the note, or sets the document's error. */
#ifndef SCURRY_EDITORS_CHOOSE_H
#define SCURRY_EDITORS_CHOOSE_H

#include "editors/raster.h"

/* Begins the raster, and covers its walls. */
bool choose_walls(const struct document *document, struct raster *raster, struct text *note);

/* The target, the starts and the goal. It uses the raster as scratch. */
bool choose_marks(const struct document *document, struct raster *raster, struct map *map,
                  struct text *note);

/* For errors: the layers, properties and classes with their counts. */
struct text listing_summary(const struct document *document);

void listing_print(FILE *stream, const struct document *document);

#endif
