/* Tiled's maps, tilesets and templates. XML and JSON differ mostly in how they hold lists. */
#include "editors/tiled_data.h"

#include "base/file.h"
#include "base/memory.h"
#include "editors/formats.h"
#include "editors/names.h"

#include <math.h>
#include <string.h>

struct tileset {
    uint32_t first_id;
    const char *path; /* NULL if it is in the map */
    const char *name, *alignment;
    struct point tile, offset;
    bool fits_grid; /* its tiles are drawn at the size of a cell */
};

struct tiled_reader {
    struct document *document;
    struct patch whole;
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

/* JSON leaves out the types of a class's members, and did so for all before Tiled 1.2. */
static enum value_type type_of(const char *type, const char *value)
{
    if (!type || name_is(type, "bool int float"))
        return value_type_of(value);
    return name_is(type, "object") ? VALUE_OBJECT : VALUE_TEXT;
}

/* The members of a class are named as in physics.solid, and the items of a list as in stops.1. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_NESTING */
static void read_properties(struct document *document, struct traits *traits,
                            const struct node *list, const char *within)
{
    int place = 0;
    EACH_CHILD (item, list) {
        const bool described = item->first && (is_item(item, "property") || node_is(item, "item"));
        if (!described && (node_is(list, "property") || node_is(list, "item")) &&
            node_child(list, "type"))
            continue; /* an attribute of the list */
        const struct node *value = described ? node_child(item, "value") : NULL;
        const struct node *members = described ? node_child(item, "properties") : NULL;
        members = members ? members : value ? value : item;
        const char *name = described ? node_text(item, "name") : item->name;
        const char *text = value ? node_text(item, "value") : item->text ? item->text : "";
        place++;
        if (*within)
            name = document_keep(
                document,
                text_of("%.200s.%s", within, *name ? name : text_of("%d", place).chars).chars);
        const char *type = described ? node_text(item, "type") : NULL;
        if (members->first && (!type || name_is(type, "class list")))
            read_properties(document, traits, members, name);
        else
            traits_add_property(traits, name, text, type_of(type, text));
    }
}

static struct traits traits_of(struct document *document, const struct node *node)
{
    struct traits traits = {node_text(node, "name"), .class = class_of(node)};
    read_properties(document, &traits, node_child(node, "properties"), "");
    return traits;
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

static void read_outline(struct shape *shape, const struct node *outline)
{
    EACH_CHILD (point, outline)
        if (node_is(point, ""))
            points_add(&shape->points,
                       (struct point){node_number(point, "x", 0), node_number(point, "y", 0)});
    for (const char *text = node_text(outline, "points");;) {
        char *end = NULL;
        const double x = strtod(text, &end);
        if (*end != ',')
            break;
        const double y = strtod(end + 1, &end);
        if (fabs(x) < 0x1p32 && fabs(y) < 0x1p32)
            points_add(&shape->points, (struct point){x, y});
        text = end;
    }
    shape_fit_box(shape);
}

static struct shape shape_of(struct instance instance, struct point offset)
{
    const struct point origin = {offset.x + node_number(instance.own, "x", 0),
                                 offset.y + node_number(instance.own, "y", 0)};
    const double radians = fmod(number_of(instance, "rotation"), 360) * M_PI / 180;
    struct shape shape = {
        RECTANGLE, transform_turning(unit_at(radians), origin),
        .size = {fmax(number_of(instance, "width"), 0), fmax(number_of(instance, "height"), 0)}};
    const char *outline = has_flag(instance, "polygon") ? "polygon" : "polyline";
    if (has_flag(instance, outline)) {
        read_outline(&shape, node_child(holder(instance, outline), outline));
        shape.kind = shape.points.count == 0         ? POINT
                     : has_flag(instance, "polygon") ? POLYGON
                                                     : POLYLINE;
    } else if (has_flag(instance, "point") || has_flag(instance, "text") ||
               shape.size.x + shape.size.y == 0) {
        shape.kind = POINT;
    } else if (has_flag(instance, "ellipse") || has_flag(instance, "capsule")) {
        shape.kind = has_flag(instance, "ellipse") ? ELLIPSE : CAPSULE;
    }
    return shape;
}

static void read_tile_shapes(const struct tiled_reader *reader, const struct tileset *set,
                             struct tile *tile, const struct node *node)
{
    const struct node *image = node_child(node, "image");
    const struct point cell = reader->tile;
    tile->offset = set->offset;
    tile->size = (struct point){
        node_number(node, "width",
                    node_number(image, "width", node_number(node, "imagewidth", set->tile.x))),
        node_number(node, "height",
                    node_number(image, "height", node_number(node, "imageheight", set->tile.y)))};
    const bool overhangs = !reader->isometric && !set->fits_grid &&
                           (tile->size.x > cell.x || tile->size.y > cell.y ||
                            2 * fabs(tile->offset.x) > cell.x || 2 * fabs(tile->offset.y) > cell.y);
    EACH_CHILD (child, list_in(node_child(node, "objectgroup"), "objects")) {
        if (!is_item(child, "object"))
            continue;
        const struct shape shape = shape_of((struct instance){.own = child}, (struct point){0});
        tile->shaped |= shape.kind != POINT;
        if (overhangs && shape.kind != POINT)
            shapes_add(&tile->shapes, shape);
        else
            free(shape.points.items);
    }
}

static struct tile *add_tile(struct document *document, const struct tileset *set, double id)
{
    return tiles_add(&document->tiles, id_of(fmin(set->first_id + id, TILE_BITS)), "");
}

/* Before Tiled 1.2, JSON had the id as a key, and the properties in a list of their own. */
static void read_tiles(const struct tiled_reader *reader, const struct tileset *set,
                       const struct node *root)
{
    struct document *document = reader->document;
    const struct node *list = list_in(root, "tiles");
    EACH_CHILD (node, list) {
        if (list == root && !node_is(node, "tile"))
            continue;
        struct tile *tile =
            add_tile(document, set, node_number(node, "id", strtod(node->name, NULL)));
        tile->traits = traits_of(document, node);
        read_tile_shapes(reader, set, tile, node);
    }
    EACH_CHILD (node, node_child(root, "tileproperties"))
        read_properties(document, &add_tile(document, set, strtod(node->name, NULL))->traits, node,
                        "");
}

static bool read_tileset(struct tiled_reader *reader, const struct node *node)
{
    enum { MOST_TILESETS = 1000 };
    struct document *document = reader->document;
    struct tileset set = {.first_id = id_of(node_number(node, "firstgid", 1))};
    const char *source = node_text(node, "source");
    if (*source) {
        struct reference file;
        if (!document_refer(document, document->path, source, &file))
            return false;
        /* A game may ship only the tileset's own export. */
        const char *exported = node_text(node, "exportfilename");
        if (!file.root && *exported && !document_refer(document, document->path, exported, &file))
            return false;
        if (!file.root && !document->missing_tileset)
            document->missing_tileset = file.path;
        if (file.root && (!is_item(file.root, "tileset") || node_child(file.root, "source") ||
                          node_child(file.root, "layers")))
            return FAIL(document->error,
                        "%s is no tileset, or refers on to another, which may loop", file.path);
        set.path = file.path;
        node = file.root;
    }
    if (reader->tileset_count == MOST_TILESETS || document->tiles.count > MOST_NODES)
        return FAIL(document->error, "it has more than the limit of %d tilesets, or of %s tiles",
                    MOST_TILESETS, text_count(MOST_NODES).chars);
    const struct node *offset = node_child(node, "tileoffset");
    set.name = node_text(node, "name");
    set.alignment = node_text(node, "objectalignment");
    set.tile = (struct point){node_number(node, "tilewidth", reader->tile.x),
                              node_number(node, "tileheight", reader->tile.y)};
    set.offset = (struct point){node_number(offset, "x", 0), node_number(offset, "y", 0)};
    set.fits_grid = strcmp(node_text(node, "tilerendersize"), "grid") == 0;
    read_tiles(reader, &set, node);
    *GROW_TO(reader->tilesets, reader->tileset_capacity, reader->tileset_count++) = set;
    return true;
}

static bool read_template(struct tiled_reader *reader, struct instance *instance)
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
    /* A map that was exported holds a copy of the tileset, which is known only by its name. */
    const struct text stem = file_name(tiles.path).stem;
    const char *name = tiles.root ? node_text(tiles.root, "name") : stem.chars;
    for (int i = 0; i < reader->tileset_count; i++) {
        const struct tileset *own = &reader->tilesets[i];
        if (own->path ? strcmp(own->path, tiles.path) == 0 || file_is_same(own->path, tiles.path)
                      : !instance->tile && strcmp(own->name, name) == 0)
            instance->tile = own->first_id + index;
    }
    return true;
}

/* Gives a tile object the box of its picture, which hangs from the tileset's anchor. */
static void fit_to_picture(const struct tiled_reader *reader, struct shape *shape, uint32_t id)
{
    struct tileset set = {.alignment = "", .tile = reader->tile};
    for (int i = 0; i < reader->tileset_count; i++)
        if (reader->tilesets[i].first_id <= id)
            set = reader->tilesets[i];
    shape->kind = RECTANGLE;
    if (reader->isometric) { /* its picture stands on the near corner of a cell */
        shape->size = reader->document->cell;
        shape->corner = (struct point){-shape->size.x, -shape->size.y};
        return;
    }
    const struct tile *tile = tiles_find(&reader->document->tiles, id);
    const struct point picture = tile && tile->size.x > 0 ? tile->size : set.tile;
    if (shape->size.x <= 0 || shape->size.y <= 0)
        shape->size = picture;
    const char *anchor =
        *set.alignment && strcmp(set.alignment, "unspecified") != 0 ? set.alignment : "bottomleft";
    const double across = strstr(anchor, "left") ? 0 : strstr(anchor, "right") ? 1 : 0.5;
    const double down = strstr(anchor, "top") ? 0 : strstr(anchor, "bottom") ? 1 : 0.5;
    /* The tileset's offset grows with the picture. */
    shape->corner = (struct point){shape->size.x * (set.offset.x / fmax(picture.x, 1) - across),
                                   shape->size.y * (set.offset.y / fmax(picture.y, 1) - down)};
}

static bool read_object(struct tiled_reader *reader, struct layer *layer, const struct node *node)
{
    struct document *document = reader->document;
    struct instance instance = {node, NULL, id_of(node_number(node, "gid", 0))};
    const bool templated = *node_text(node, "template");
    if (templated && !read_template(reader, &instance))
        return false;
    struct object *object = layer_add_object(layer);
    *object = (struct object){traits_of(document, node), node_text(node, "id"), instance.tile,
                              number_of(instance, "rotation"),
                              .shape = shape_of(instance, layer->offset)};
    object->traits.name = node_text(holder(instance, "name"), "name");
    object->is_scenery = has_flag(instance, "text") && !*object->traits.name; /* a remark */
    if (number_of(instance, "gid") > 0)
        fit_to_picture(reader, &object->shape, instance.tile);
    else if (templated && !instance.template && object->shape.points.count == 0)
        object->shape.kind = UNKNOWN_SHAPE;
    const struct tile *tile = tiles_find(&document->tiles, instance.tile);
    struct traits template = traits_of(document, instance.template);
    const bool ok =
        traits_inherit(document, &object->traits, &template) &&
        (!tile || traits_inherit(document, &object->traits, &tile->traits)) &&
        document_spend(document, templated ? 4 * (int64_t)object->shape.points.count : 0);
    traits_free(&template);
    return ok;
}

/* Offsets are in the screen's pixels, even where objects are not. */
static struct point shifted(const struct tiled_reader *reader, struct point offset,
                            const struct node *node)
{
    const double x = node_number(node, "offsetx", 0), y = node_number(node, "offsety", 0);
    const double across = x * reader->tile.y / reader->tile.x;
    return reader->isometric ? (struct point){offset.x + y + across, offset.y + y - across}
                             : (struct point){offset.x + x, offset.y + y};
}

/* A layer has the properties of the groups that it is in, their class, and their names as tags. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_NESTING */
static bool read_layers(struct tiled_reader *reader, const struct node *group,
                        const struct traits *outer, struct point offset)
{
    struct document *document = reader->document;
    bool ok = true;
    for (const struct node *node = node_first(list_in(group, "layers")); ok && node;
         node = node->next) {
        const char *type = *node->name ? node->name : node_text(node, "type");
        const bool has_tiles = name_is(type, "layer tilelayer");
        const bool is_group = strcmp(type, "group") == 0;
        if (!has_tiles && !is_group && strcmp(type, "objectgroup") != 0)
            continue;
        struct traits traits = traits_of(document, node);
        traits.class = node_text(node, "class");
        ok = traits_inherit(document, &traits, outer);
        if (is_group) {
            traits_add_tag(&traits, traits.name);
            ok = ok && read_layers(reader, node, &traits, shifted(reader, offset, node));
            traits_free(&traits);
            continue;
        }
        struct layer *layer =
            document_add_layer(document, "", has_tiles ? TILE_LAYER : OBJECT_LAYER);
        layer->traits = traits;
        layer->offset = shifted(reader, offset, node);
        ok = ok && (!has_tiles || tiled_read_data(document, layer, node, reader->whole));
        EACH_CHILD (object, list_in(node, "objects"))
            ok = ok &&
                 (has_tiles || !is_item(object, "object") || read_object(reader, layer, object));
    }
    return ok;
}

static bool is_map(struct document *document, const struct node *root)
{
    if (node_is(root, "map") || (node_child(root, "tilewidth") && node_child(root, "layers")))
        return true;
    const char *what = node_is(root, "template") || node_child(root, "object") ? "a Tiled template"
                       : node_child(root, "tilewidth")                         ? "a Tiled tileset"
                       : *root->name ? "XML of another kind"
                                     : "JSON of another kind";
    document->is_no_level = true;
    return FAIL(document->error, "this is %s" GIVE_A_LEVEL, what);
}

bool tiled_read(struct document *document, const struct node *root)
{
    if (!is_map(document, root))
        return false;
    const char *orientation = node_text(root, "orientation");
    struct tiled_reader reader = {
        document,
        {.width = node_int(root, "width"), .height = node_int(root, "height")},
        strcmp(orientation, "isometric") == 0,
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
    document->is_unbounded =
        node_int(root, "infinite") || strcmp(node_text(root, "infinite"), "true") == 0;
    bool ok = true;
    EACH_CHILD (node, list_in(root, "tilesets"))
        ok = ok && (!is_item(node, "tileset") || read_tileset(&reader, node));
    tiles_sort(&document->tiles);
    ok = ok && read_layers(&reader, root, &(struct traits){.class = ""}, (struct point){0});
    free(reader.tilesets);
    return ok;
}
