/* One level of an editor's file, whichever the editor. Places and sizes are in pixels. */
#ifndef SCURRY_EDITORS_DOCUMENT_H
#define SCURRY_EDITORS_DOCUMENT_H

#include "editors/editor.h"
#include "editors/transform.h"
#include "editors/tree.h"
#include "map/objects.h"

/* Tiled keeps a tile's flips in the other four bits. */
enum { TILE_BITS = 0x0fffffff };

struct points {
    struct point *items;
    int count, capacity;
};

struct shape {
    enum { POINT, RECTANGLE, ELLIPSE, CAPSULE, POLYGON, POLYLINE, UNKNOWN_SHAPE } kind;
    struct transform transform; /* from its own pixels to the level's, or to its tile's */
    struct point corner, size;  /* of its box */
    struct points points;       /* of a polygon or a polyline */
};

struct shapes {
    struct shape *items;
    int count, capacity;
};

struct property {
    const char *name, *value; /* for VALUE_OBJECT, the value is the other's `id` */
    enum value_type type;
    struct points points; /* for VALUE_POINTS */
};

/* What a selector may know a tile, an object or a layer by. No text is NULL, and none is owned. */
struct traits {
    const char *name, *class;
    const char **tags; /* and the groups that it is in */
    int tag_count, tag_capacity;
    struct property *properties;
    int property_count, property_capacity;
};

/* What a tileset says of a tile, or an IntGrid layer of a value, whose identifier is the class. */
struct tile {
    uint32_t id;
    struct traits traits;
    bool shaped; /* it has collision shapes */

    /* For one whose picture overhangs its cell: it covers what its shapes do. */
    struct shapes shapes;
    struct point size, offset;
};

struct tiles {
    struct tile *items;
    int count, capacity;
};

struct object {
    struct traits traits;
    const char *id; /* by which properties refer to it; or "" */
    uint32_t tile;  /* or 0 */
    double degrees;
    struct shape shape;
    struct shapes body;   /* an engine's collision shapes: with any, it covers those instead */
    unsigned unfit_roles; /* that it is never guessed to have, whatever it is called */
    bool is_scenery;      /* it may be wall, but is no object of the level */
};

/* A rectangle of a layer's cells: all of them, or a chunk. */
struct patch {
    int x, y, width, height;
    uint32_t *cells; /* a tile's id, or 0; after document_index(), the index of an item */
};

/* What is chosen as one: an object, or all of a layer's tiles that have one id. */
struct item {
    const struct traits *traits;
    const struct object *object; /* or NULL */
    const struct tile *tile;     /* or NULL */
    uint32_t id; /* of its tile; 0 for the empty cells, which are a grid's first item */
    int count;
    unsigned roles; /* enum role */
    unsigned rules; /* those that would make it wall */
    bool is_wall;
};

struct layer {
    struct traits traits;
    enum layer_kind { TILE_LAYER, INT_GRID, OBJECT_LAYER, AUTO_LAYER } kind;
    bool is_derived; /* the art that an IntGrid layer makes of itself; no selector chooses it */
    int id_bias;     /* what was added to its tiles' numbers, so that none is 0 */
    struct point offset, cell;
    struct patch *patches;
    int patch_count, patch_capacity;
    struct object *objects;
    int object_count, object_capacity;
    struct tiles own_tiles; /* with none, the document's apply */
    struct item *items;
    int item_count, item_capacity;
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
    struct node_pool pool;
    struct reference *references;
    int reference_count, reference_capacity;

    const char **levels; /* by name; with none, --level picks a tile layer */
    int level_count, level_capacity, level;

    struct point origin, size, cell;
    bool is_no_level;     /* it was refused as a file of another kind */
    bool has_pixels;      /* the size of a cell is stated */
    bool is_unbounded;    /* the map is the box round its tiles and walls */
    bool has_loose_grids; /* each layer has its own grid, which the map's follows */
    bool lists_top_first; /* of its layers */
    bool has_physics;     /* the walls are no guess: they are the shaped tiles and the bodies */
    struct layer *layers;
    int layer_count, layer_capacity;
    struct tiles tiles;
    const char *missing_tileset; /* the first, or NULL */
    const char *missing_template;
    const char *remark;      /* for the note, or NULL */
    const char *large_tiles; /* a layer whose tiles may collide beyond their cells, or NULL */
    int64_t cell_count, effort;
};

/* Reads a file that the file `from` names. One that is missing is no error. */
bool document_refer(struct document *document, const char *from, const char *name,
                    struct reference *reference);

/* Counts work that a small file can multiply, as by templates and instances, and refuses too much.
 */
bool document_spend(struct document *document, int64_t effort);

/* A copy that lasts as long as the document. */
const char *document_keep(struct document *document, const char *text);

struct layer *document_add_layer(struct document *document, const char *name, enum layer_kind kind);

/* Gives the patch empty cells, and adds it. NULL if it is beyond the limits. */
uint32_t *document_add_patch(struct document *document, struct layer *layer, struct patch patch);

/* Makes every layer's items, once all is read. */
bool document_index(struct document *document);

void document_free(struct document *document);

/* A layer, counted from the bottom of the picture. */
static inline struct layer *document_layer_up(const struct document *document, int height)
{
    const int from_top = document->layer_count - 1 - height;
    return &document->layers[document->lists_top_first ? from_top : height];
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared */
#define EACH_LAYER(each, document)                                                                 \
    for (struct layer *each = (document)->layers;                                                  \
         each && each < (document)->layers + (document)->layer_count; each++)
#define EACH_ITEM(each, layer)                                                                     \
    for (struct item *each = (layer)->items; each && each < (layer)->items + (layer)->item_count;  \
         each++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Whether it has cells that someone placed. */
static inline bool layer_is_grid(const struct layer *layer)
{
    return layer->kind == TILE_LAYER || layer->kind == INT_GRID;
}

/* How many tiles or objects it has. */
int64_t layer_filled(const struct layer *layer);

/* A point at 0,0 with no name. */
struct object *layer_add_object(struct layer *layer);

/* Whether it is a tile, or an object that is more than a point. */
static inline bool item_has_area(const struct item *item)
{
    return item->object ? item->object->shape.kind != POINT : item->id != 0;
}

/* The number that the file has for an item's tile. */
static inline int32_t item_number(const struct layer *layer, const struct item *item)
{
    return item->id ? (int32_t)(item->id & TILE_BITS) - layer->id_bias : NO_TILE;
}

/* After tiles_sort(), there is one for each id. tiles_find() is NULL if nothing is said of it. */
struct tile *tiles_add(struct tiles *tiles, uint32_t id, const char *class);
void tiles_sort(struct tiles *tiles);
const struct tile *tiles_find(const struct tiles *tiles, uint32_t id);

/* A boolean, a number, or else text. */
enum value_type value_type_of(const char *value);

struct property *traits_add_property(struct traits *traits, const char *name, const char *value,
                                     enum value_type type);
void traits_add_properties(struct traits *traits, const struct traits *from);
void traits_add_tag(struct traits *traits, const char *tag);
void traits_free(struct traits *traits);

/* NULL if there is none. */
const struct property *traits_property(const struct traits *traits, const char *name);

/* Takes the tags, and the class and the properties that it lacks. */
bool traits_inherit(struct document *document, struct traits *traits, const struct traits *from);

void points_add(struct points *points, struct point point);
void shapes_add(struct shapes *shapes, struct shape shape);

/* Makes its box the one round its points. */
void shape_fit_box(struct shape *shape);

void shapes_free(struct shapes *shapes);

#endif
