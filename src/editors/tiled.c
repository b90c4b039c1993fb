/* Tiled's maps, tilesets and templates. XML and JSON differ mostly in how they hold lists. */
#include "editors/tiled_data.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <limits.h>
#include <math.h>
#include <string.h>

struct tileset {
    uint32_t first_id;
    const char *path; /* NULL if it is in the map */
    const struct node *node;
};

struct reader {
    struct document *document;
    const struct node *map;
    bool isometric;
    struct point tile;
    struct tileset *tilesets;
    int tileset_count, tileset_capacity;
};

/* JSON has an array of the plural's name, where XML has elements among the other children. */
static const struct node *list_in(const struct node *node, const char *array)
{
    const struct node *list = node_child(node, array);
    return list ? list : node;
}

static bool is_item(const struct node *node, const char *element)
{
    return node_is(node, "") || node_is(node, element);
}

static const char *class_of(const struct node *node)
{
    return node_text(node, *node_text(node, "class") ? "class" : "type");
}

static uint32_t id_of(double number)
{
    return (uint32_t)fmax(number, 0) & TILE_BITS;
}

static void read_properties(struct tile *tile, const struct node *list)
{
    EACH_CHILD (item, list) {
        const char *text = item->text ? item->text : "";
        if (!item->first) /* before Tiled 1.2 */
            tile_add_property(tile, item->name, text);
        else
            tile_add_property(tile, node_text(item, "name"),
                              node_child(item, "value") ? node_text(item, "value") : text);
    }
}

static void read_tiles(struct tiles *tiles, struct tileset set)
{
    const struct node *list = list_in(set.node, "tiles");
    EACH_CHILD (node, list) {
        if (list == set.node && !node_is(node, "tile"))
            continue;
        /* Before Tiled 1.2, JSON had the id as a key. */
        const double id = node_number(node, "id", (double)strtol(node->name, NULL, 10));
        struct tile *tile =
            tiles_add(tiles, id_of(fmin(set.first_id + id, TILE_BITS)), class_of(node));
        read_properties(tile, node_child(node, "properties"));
        EACH_CHILD (shape, list_in(node_child(node, "objectgroup"), "objects"))
            tile->shaped |= is_item(shape, "object");
    }
    EACH_CHILD (node, node_child(set.node, "tileproperties")) {
        const double id = (double)strtol(node->name, NULL, 10);
        read_properties(tiles_add(tiles, id_of(fmin(set.first_id + id, TILE_BITS)), ""), node);
    }
}

static bool read_tileset(struct reader *reader, const struct node *node)
{
    enum { MOST_TILESETS = 1000 };
    struct document *document = reader->document;
    struct tileset set = {id_of(node_number(node, "firstgid", 1)), NULL, node};
    const char *source = node_text(node, "source");
    if (*source) {
        struct reference file;
        if (!document_refer(document, document->path, source, &file))
            return false;
        if (!file.root && !document->missing_tileset)
            document->missing_tileset = file.path;
        if (file.root && (!is_item(file.root, "tileset") || node_child(file.root, "source") ||
                          node_child(file.root, "layers")))
            return FAIL(document->error,
                        "%s is no tileset, or refers on to another, which may loop", file.path);
        set.path = file.path;
        set.node = file.root;
    }
    if (reader->tileset_count == MOST_TILESETS || document->tiles.count > MOST_NODES)
        return FAIL(document->error, "it has more than the limit of %d tilesets, or of %s tiles",
                    MOST_TILESETS, text_count(MOST_NODES).chars);
    read_tiles(&document->tiles, set);
    reader->tilesets =
        grow(reader->tilesets, &reader->tileset_capacity, reader->tileset_count + 1, sizeof set);
    reader->tilesets[reader->tileset_count++] = set;
    return true;
}

/* An object's own values hide those of its template. */
struct instance {
    const struct node *own, *template;
    uint32_t tile;
};

static const struct node *holder(struct instance instance, const char *name)
{
    return node_child(instance.own, name) ? instance.own : instance.template;
}

static double number_of(struct instance instance, const char *name)
{
    return node_number(holder(instance, name), name, 0);
}

static bool has_flag(struct instance instance, const char *name)
{
    const struct node *node = holder(instance, name);
    return node_child(node, name) && strcmp(node_text(node, name), "false") != 0;
}

static bool read_template(struct reader *reader, struct instance *instance)
{
    struct document *document = reader->document;
    struct reference file, tiles;
    if (!document_refer(document, document->path, node_text(instance->own, "template"), &file))
        return false;
    if (!file.root) {
        document->missing_template = file.path;
        return true;
    }
    instance->template = node_child(file.root, "object");
    if (!instance->template || node_child(instance->template, "template"))
        return FAIL(document->error, "%s is no template, or refers on to another, which may loop",
                    file.path);
    const struct node *set = node_child(file.root, "tileset");
    if (instance->tile || !*node_text(set, "source"))
        return true;
    /* A template numbers its tile by its own list of tilesets. */
    if (!document_refer(document, file.path, node_text(set, "source"), &tiles))
        return false;
    const uint32_t index =
        id_of(node_number(instance->template, "gid", 0)) - id_of(node_number(set, "firstgid", 1));
    for (int i = 0; i < reader->tileset_count; i++)
        if (reader->tilesets[i].path && file_is_same(reader->tilesets[i].path, tiles.path))
            instance->tile = reader->tilesets[i].first_id + index;
    return true;
}

static void add_point(struct object *object, struct point point)
{
    object->points =
        grow(object->points, &object->point_capacity, object->point_count + 1, sizeof point);
    object->points[object->point_count++] = point;
}

static void read_outline(struct object *object, const struct node *outline)
{
    EACH_CHILD (point, outline)
        if (node_is(point, ""))
            add_point(object,
                      (struct point){node_number(point, "x", 0), node_number(point, "y", 0)});
    for (const char *text = node_text(outline, "points");;) {
        char *end = NULL;
        const double x = strtod(text, &end);
        if (*end != ',')
            break;
        const double y = strtod(end + 1, &end);
        if (fabs(x) < 0x1p32 && fabs(y) < 0x1p32)
            add_point(object, (struct point){x, y});
        text = end;
    }
    struct point low = object->point_count ? object->points[0] : (struct point){0}, high = low;
    for (int i = 0; i < object->point_count; i++) {
        low = (struct point){fmin(low.x, object->points[i].x), fmin(low.y, object->points[i].y)};
        high = (struct point){fmax(high.x, object->points[i].x), fmax(high.y, object->points[i].y)};
    }
    object->corner = low;
    object->size = (struct point){high.x - low.x, high.y - low.y};
}

static void hang_tile(const struct reader *reader, struct object *object, uint32_t id)
{
    const struct node *set = NULL;
    for (int i = 0; i < reader->tileset_count; i++)
        if (reader->tilesets[i].first_id <= id)
            set = reader->tilesets[i].node;
    if (reader->isometric) { /* its picture stands on the near corner of a cell */
        object->size = reader->document->cell;
        object->corner = (struct point){-object->size.x, -object->size.y};
        return;
    }
    if (object->size.x <= 0 || object->size.y <= 0)
        object->size = (struct point){node_number(set, "tilewidth", reader->tile.x),
                                      node_number(set, "tileheight", reader->tile.y)};
    const char *anchor = node_text(set, "objectalignment");
    if (!*anchor || strcmp(anchor, "unspecified") == 0)
        anchor = "bottomleft";
    object->corner.x = -object->size.x * (strstr(anchor, "left")    ? 0
                                          : strstr(anchor, "right") ? 1
                                                                    : 0.5);
    object->corner.y = -object->size.y * (strstr(anchor, "top")      ? 0
                                          : strstr(anchor, "bottom") ? 1
                                                                     : 0.5);
}

static bool read_object(struct reader *reader, struct layer *layer, const struct node *node)
{
    struct instance instance = {node, NULL, id_of(node_number(node, "gid", 0))};
    const bool templated = *node_text(node, "template");
    if (templated && !read_template(reader, &instance))
        return false;
    struct object *object = layer_add_object(layer);
    const struct tile *tile = layer_tile(reader->document, layer, instance.tile);
    object->name = node_text(holder(instance, "name"), "name");
    object->class = class_of(*class_of(node) ? node : instance.template);
    if (!*object->class && tile)
        object->class = tile->name;
    object->origin = (struct point){layer->offset.x + node_number(node, "x", 0),
                                    layer->offset.y + node_number(node, "y", 0)};
    object->size = (struct point){number_of(instance, "width"), number_of(instance, "height")};
    object->degrees = number_of(instance, "rotation");
    const char *outline = has_flag(instance, "polygon") ? "polygon" : "polyline";
    if (number_of(instance, "gid") > 0) {
        hang_tile(reader, object, instance.tile);
    } else if (has_flag(instance, outline)) {
        object->shape = has_flag(instance, "polygon") ? POLYGON : NO_AREA;
        read_outline(object, node_child(holder(instance, outline), outline));
        reader->document->cell_count += 4 * (int64_t)object->point_count;
        return !templated || reader->document->cell_count < 1 << 27 ||
               FAIL(reader->document->error,
                    "its templates make too many points; use simpler shapes");
    } else if (templated && !instance.template) {
        object->shape = UNKNOWN_SHAPE;
    } else if (has_flag(instance, "point") || object->size.x <= 0 || object->size.y <= 0) {
        object->shape = NO_AREA;
    } else if (has_flag(instance, "ellipse")) {
        object->shape = ELLIPSE;
    }
    return true;
}

/* Offsets are in the screen's pixels, even where objects are not. */
static struct point shifted(const struct reader *reader, struct point offset,
                            const struct node *node)
{
    const double x = node_number(node, "offsetx", 0), y = node_number(node, "offsety", 0);
    const double across = x * reader->tile.y / reader->tile.x;
    return reader->isometric ? (struct point){offset.x + y + across, offset.y + y - across}
                             : (struct point){offset.x + x, offset.y + y};
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_NESTING */
static bool read_layers(struct reader *reader, const struct node *group, struct point offset)
{
    EACH_CHILD (node, list_in(group, "layers")) {
        const char *type = *node->name ? node->name : node_text(node, "type");
        const bool has_tiles = strcmp(type, "layer") == 0 || strcmp(type, "tilelayer") == 0;
        if (strcmp(type, "group") == 0 && !read_layers(reader, node, shifted(reader, offset, node)))
            return false;
        if (!has_tiles && strcmp(type, "objectgroup") != 0)
            continue;
        struct layer *layer = document_add_layer(reader->document, node_text(node, "name"),
                                                 has_tiles ? TILE_LAYER : OBJECT_LAYER);
        layer->node = node;
        layer->offset = shifted(reader, offset, node);
        if (has_tiles && !tiled_read_data(reader->document, layer, reader->map))
            return false;
        EACH_CHILD (object, list_in(node, "objects"))
            if (is_item(object, "object") && !read_object(reader, layer, object))
                return false;
    }
    return true;
}

/* An infinite map is the box round the cells that it uses. */
static void fit_to_tiles(struct document *document)
{
    struct cell low = {INT_MAX, INT_MAX}, high = {INT_MIN, INT_MIN};
    for (int i = 0; i < document->layer_count; i++)
        for (int j = 0; j < document->layers[i].patch_count; j++) {
            const struct patch *patch = &document->layers[i].patches[j];
            for (int k = 0; k < patch->width * patch->height; k++) {
                if (!patch->cells[k])
                    continue;
                const int x = patch->x + k % patch->width, y = patch->y + k / patch->width;
                low = (struct cell){min_int(low.x, x), min_int(low.y, y)};
                high = (struct cell){max_int(high.x, x), max_int(high.y, y)};
            }
        }
    if (low.x > high.x)
        return;
    const struct point cell = document->cell;
    document->origin = (struct point){low.x * cell.x, low.y * cell.y};
    document->size = (struct point){(high.x - low.x + 1) * cell.x, (high.y - low.y + 1) * cell.y};
}

bool tiled_read(struct document *document, const struct node *root)
{
    const char *orientation = node_text(root, "orientation");
    struct reader reader = {
        document, root, strcmp(orientation, "isometric") == 0,
        .tile = {fmax(node_int(root, "tilewidth"), 1), fmax(node_int(root, "tileheight"), 1)}};
    if (*orientation && !reader.isometric && strcmp(orientation, "orthogonal") != 0)
        return FAIL(document->error,
                    "this map is %.30s; only orthogonal and isometric maps are square grids",
                    orientation);
    document->cell =
        (struct point){reader.isometric ? reader.tile.y : reader.tile.x, reader.tile.y};
    document->has_pixels = node_int(root, "tilewidth") > 0;
    document->size = (struct point){node_int(root, "width") * document->cell.x,
                                    node_int(root, "height") * document->cell.y};
    bool ok = true;
    EACH_CHILD (node, list_in(root, "tilesets"))
        ok = ok && (!is_item(node, "tileset") || read_tileset(&reader, node));
    tiles_sort(&document->tiles);
    ok = ok && read_layers(&reader, root, (struct point){0});
    free(reader.tilesets);
    if (ok && (node_int(root, "infinite") || strcmp(node_text(root, "infinite"), "true") == 0))
        fit_to_tiles(document);
    return ok;
}
