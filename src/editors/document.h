/* One level of an editor's file, whichever the editor. Places and sizes are in pixels. */
#ifndef SCURRY_EDITORS_DOCUMENT_H
#define SCURRY_EDITORS_DOCUMENT_H

#include "editors/editor.h"
#include "editors/tree.h"

enum { TILE_BITS = 0x0fffffff }; /* Tiled keeps a tile's flips in the other four */

struct point {
    double x, y;
};

struct property {
    const char *name, *value;
};

/* What a tileset says of a tile, or an IntGrid layer of a value. */
struct tile {
    uint32_t id;
    const char *name; /* its class */
    bool shaped;      /* it has collision shapes */
    struct property *properties;
    int property_count, property_capacity;
};

struct tiles {
    struct tile *items;
    int count, capacity;
};

struct object {
    const char *name, *class;
    const struct node *tags;
    enum { RECTANGLE, ELLIPSE, POLYGON, NO_AREA, UNKNOWN_SHAPE } shape;
    struct point origin;       /* which it turns about */
    struct point corner, size; /* of its box, from the origin, before turning */
    double degrees;
    struct point *points;
    int point_count, point_capacity;
};

/* A rectangle of a layer's cells: all of them, or a chunk. 0 is empty. */
struct patch {
    int x, y, width, height;
    uint32_t *cells;
};

struct layer {
    const char *name;
    const struct node *node; /* whose ancestors are its groups */
    enum layer_kind { TILE_LAYER, INT_GRID, OBJECT_LAYER, AUTO_LAYER } kind;
    bool unlisted; /* the art that an IntGrid layer makes of itself */
    int id_bias;   /* what was added to its tiles' numbers, so that none is 0 */
    struct point offset, cell;
    struct patch *patches;
    int patch_count, patch_capacity;
    struct object *objects;
    int object_count, object_capacity;
    struct tiles own_tiles; /* in LDtk */
};

/* Another file that was looked for. */
struct reference {
    char *path;
    const struct node *root; /* NULL if it is missing */
};

struct document {
    const char *path;
    struct level_options options;
    struct text *error;
    struct forest forest;
    struct reference *references;
    int reference_count, reference_capacity;

    bool is_ldtk;
    const char **levels; /* LDtk's, by name */
    int level_count, level_capacity, level;

    struct point origin, size, cell;
    bool has_pixels; /* the size of a cell is stated */
    struct layer *layers;
    int layer_count, layer_capacity;
    struct tiles tiles;          /* in Tiled */
    const char *missing_tileset; /* the first, or NULL */
    const char *missing_template;
    int64_t cell_count;
};

bool tiled_read(struct document *document, const struct node *root);
bool ldtk_read(struct document *document, const struct node *root);

/* Of XML or JSON, whichever it is; NULL on an error. */
const struct node *document_parse(struct document *document, const struct lines *lines);

/* Reads a file that the file `from` names. One that is missing is no error. */
bool document_refer(struct document *document, const char *from, const char *name,
                    struct reference *reference);

struct layer *document_add_layer(struct document *document, const char *name, enum layer_kind kind);

/* Gives the patch empty cells, and adds it. NULL if it is beyond the limits. */
uint32_t *document_add_patch(struct document *document, struct layer *layer, struct patch patch);

/* Fills it from a list of numbers, which must be of its size. */
bool document_copy_patch(struct document *document, struct layer *layer, struct patch patch,
                         const struct node *list);

void document_free(struct document *document);

/* Whether it has cells that someone placed. */
static inline bool layer_is_grid(const struct layer *layer)
{
    return layer->kind == TILE_LAYER || layer->kind == INT_GRID;
}

struct object *layer_add_object(struct layer *layer);

/* NULL if nothing is said of it. */
const struct tile *layer_tile(const struct document *document, const struct layer *layer,
                              uint32_t id);

/* After tiles_sort(), there is one for each id. */
struct tile *tiles_add(struct tiles *tiles, uint32_t id, const char *name);
void tiles_sort(struct tiles *tiles);
void tile_add_property(struct tile *tile, const char *name, const char *value);

#endif
