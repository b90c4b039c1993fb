/* From a level's layers to a map, in the order of the steps. Each may set the document's error. */
#ifndef SCURRY_EDITORS_CHOOSE_H
#define SCURRY_EDITORS_CHOOSE_H

#include "editors/note.h"
#include "editors/raster.h"

/* Gives the items their roles: as the selectors say, or else by their names. */
bool choose_roles(const struct document *document);

/* Begins the raster, and covers its walls. */
bool choose_walls(const struct document *document, struct raster *raster, struct contents *contents,
                  struct note *note);

/* Fills the map's contents. */
bool gather_objects(struct document *document, struct raster *raster, struct map *map,
                    struct note *note);

/* The target, the starts and the goals. A game keeps an enemy that is in a wall. */
void choose_places(struct map *map, bool for_game, struct note *note);

/* For errors: the layers, properties and classes with their counts. */
struct text listing_summary(const struct document *document);

void listing_print(FILE *stream, const struct document *document);

#endif
