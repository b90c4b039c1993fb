/* The tiles of a layer, in each of the encodings that Tiled has. LDtk has one of them. */
#ifndef SCURRY_EDITORS_TILED_DATA_H
#define SCURRY_EDITORS_TILED_DATA_H

#include "editors/document.h"
#include "editors/unpack.h"

/* `whole` has the map's size, for a layer that states none. */
bool tiled_read_data(struct document *document, struct layer *layer, const struct node *node,
                     struct patch whole);

/* `format` is the node that names the encoding; NULL is for a plain list. */
bool tiled_read_patch(struct document *document, struct layer *layer, struct patch patch,
                      const struct node *data, const struct node *format);

/* Adds to bytes that have room for as many as the text has characters. */
bool decode_base64(const char *text, struct bytes *bytes);

#endif
