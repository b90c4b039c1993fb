/* LDtk's projects, and the levels that they keep in files of their own. */
#include "editors/formats.h"

#include "base/memory.h"
#include "editors/names.h"
#include "editors/tiled_data.h"

#include <limits.h>
#include <math.h>
#include <string.h>
#include <strings.h>

static const struct node *definition(const struct node *root, const char *list, double uid)
{
    EACH_CHILD (node, node_child(node_child(root, "defs"), list))
        if (node_number(node, "uid", -1) == uid)
            return node;
    return NULL;
}

static struct point point_in(const struct layer *layer, const struct node *cell)
{
    return (struct point){layer->offset.x + (node_number(cell, "cx", 0) + 0.5) * layer->cell.x,
                          layer->offset.y + (node_number(cell, "cy", 0) + 0.5) * layer->cell.y};
}

/* A list becomes its items between commas; one of references, targets.1 and so on. */
static void read_list(struct document *document, const struct layer *layer, struct traits *traits,
                      const char *name, const struct node *list)
{
    struct text text = {0};
    struct points points = {0};
    int references = 0;
    for (int i = 0; i < list->number_count; i++)
        text_add(&text, "%s%u", i > 0 ? "," : "", list->numbers[i]);
    EACH_CHILD (item, list) {
        if (node_child(item, "cx"))
            points_add(&points, point_in(layer, item));
        else if (node_child(item, "entityIid"))
            traits_add_property(
                traits, document_keep(document, text_of("%.200s.%d", name, ++references).chars),
                node_text(item, "entityIid"), VALUE_OBJECT);
        else if (item->text)
            text_add(&text, "%s%s", text.chars[0] ? "," : "", item->text);
    }
    if (text.chars[0] || points.count > 0)
        traits_add_property(traits, name, document_keep(document, text.chars),
                            points.count > 0 ? VALUE_POINTS : VALUE_TEXT)
            ->points = points;
}

static void read_field(struct document *document, const struct layer *layer, struct traits *traits,
                       const struct node *field)
{
    const char *name = node_text(field, "__identifier"), *type = node_text(field, "__type");
    const struct node *value = node_child(field, "__value");
    if (node_child(value, "entityIid"))
        traits_add_property(traits, name, node_text(value, "entityIid"), VALUE_OBJECT);
    else if (node_child(value, "cx"))
        points_add(&traits_add_property(traits, name, "", VALUE_POINTS)->points,
                   point_in(layer, value));
    else if (value && value->text)
        traits_add_property(traits, name, value->text,
                            name_is(type, "Int Float Bool") ? value_type_of(value->text)
                                                            : VALUE_TEXT);
    else if (value && strncmp(type, "Array", 5) == 0)
        read_list(document, layer, traits, name, value);
}

static void read_entities(struct document *document, struct layer *layer, const struct node *list)
{
    EACH_CHILD (node, list) {
        struct object *object = layer_add_object(layer);
        struct shape *shape = &object->shape;
        const struct node *at = node_child(node, "px"), *pivot = node_child(node, "__pivot");
        object->traits.name = node_text(node, "__identifier");
        object->id = node_text(node, "iid");
        EACH_CHILD (tag, node_child(node, "__tags"))
            traits_add_tag(&object->traits, tag->text ? tag->text : "");
        EACH_CHILD (field, node_child(node, "fieldInstances"))
            read_field(document, layer, &object->traits, field);
        shape->kind = RECTANGLE;
        shape->transform.origin =
            (struct point){layer->offset.x + node_item(at, 0), layer->offset.y + node_item(at, 1)};
        shape->size = (struct point){node_number(node, "width", 0), node_number(node, "height", 0)};
        shape->corner = (struct point){-node_item(pivot, 0) * shape->size.x,
                                       -node_item(pivot, 1) * shape->size.y};
    }
}

/* A value is known by its number, by its identifier as its class, and by its group as a tag. */
static bool read_values(struct document *document, struct tiles *tiles, const struct node *layer)
{
    const struct node *groups = node_child(layer, "intGridValuesGroups");
    EACH_CHILD (value, node_child(layer, "intGridValues")) {
        struct tile *tile =
            tiles_add(tiles, (uint32_t)node_int(value, "value"), node_text(value, "identifier"));
        tile->traits.name = document_keep(document, text_of("value %u", tile->id).chars);
        EACH_CHILD (group, groups) {
            if (node_int(group, "uid") == node_int(value, "groupUid"))
                traits_add_tag(&tile->traits, node_text(group, "identifier"));
            if (!document_spend(document, 4))
                return false;
        }
    }
    tiles_sort(tiles);
    return true;
}

static bool read_tiles(struct document *document, struct layer *layer, struct patch patch,
                       const struct node *list)
{
    uint32_t *cells = document_add_patch(document, layer, patch);
    if (!cells)
        return false;
    layer->id_bias = 1;
    EACH_CHILD (node, list) {
        const struct node *at = node_child(node, "px");
        const double x = floor(node_item(at, 0) / layer->cell.x),
                     y = floor(node_item(at, 1) / layer->cell.y);
        if (x < 0 || y < 0 || x >= patch.width || y >= patch.height)
            continue;
        uint32_t *cell = &cells[(int)y * patch.width + (int)x];
        /* Tiles may be stacked, and moss on a wall must not hide that it is one. */
        if (*cell != 0 && !layer->is_derived)
            cell = document_add_patch(
                document, layer, (struct patch){.x = (int)x, .y = (int)y, .width = 1, .height = 1});
        if (!cell)
            return false;
        *cell = (uint32_t)abs(node_int(node, "t")) + 1;
    }
    return true;
}

/* A tag on a tile is a property that is true. */
static void read_tags(struct tiles *tiles, const struct node *tileset)
{
    EACH_CHILD (tag, node_child(tileset, "enumTags")) {
        const struct node *ids = node_child(tag, "tileIds");
        for (int i = 0; ids && i < ids->number_count; i++)
            traits_add_property(&tiles_add(tiles, ids->numbers[i] + 1, "")->traits,
                                node_text(tag, "enumValueId"), "true", VALUE_BOOLEAN);
    }
}

static bool read_layer(struct document *document, const struct node *root, const struct node *node)
{
    enum { MOST_LAYERS = 200 };
    const char *type = node_text(node, "__type");
    const enum layer_kind kind = strcmp(type, "IntGrid") == 0    ? INT_GRID
                                 : strcmp(type, "Entities") == 0 ? OBJECT_LAYER
                                 : strcmp(type, "Tiles") == 0    ? TILE_LAYER
                                                                 : AUTO_LAYER;
    if (document->layer_count >= MOST_LAYERS)
        return FAIL(document->error, "the level has more than the limit of %d layers", MOST_LAYERS);
    struct layer *layer = document_add_layer(document, node_text(node, "__identifier"), kind);
    const double side = fmax(node_int(node, "__gridSize"), 1);
    const struct point offset = {node_number(node, "__pxTotalOffsetX", 0),
                                 node_number(node, "__pxTotalOffsetY", 0)};
    const struct patch patch = {.width = node_int(node, "__cWid"),
                                .height = node_int(node, "__cHei")};
    const struct node *art = node_child(node, kind == TILE_LAYER ? "gridTiles" : "autoLayerTiles");
    layer->cell = (struct point){side, side};
    layer->offset = offset;
    if (kind == OBJECT_LAYER) {
        read_entities(document, layer, node_child(node, "entityInstances"));
        return true;
    }
    if (kind == INT_GRID) {
        const struct node *own = definition(root, "layers", node_number(node, "layerDefUid", -2));
        if (!node_child(root, "defs"))
            document->remark =
                "only its .ldtk project names the IntGrid's values, so give that, with --level";
        if (!read_values(document, &layer->own_tiles, own) ||
            !tiled_read_patch(document, layer, patch, node_child(node, "intGridCsv"), NULL))
            return false;
        if (!node_first(art))
            return true;
        layer = document_add_layer(document, "", AUTO_LAYER);
        layer->is_derived = true;
        layer->cell = (struct point){side, side};
        layer->offset = offset;
    } else {
        read_tags(&layer->own_tiles,
                  definition(root, "tilesets", node_number(node, "__tilesetDefUid", -2)));
        tiles_sort(&layer->own_tiles);
    }
    return read_tiles(document, layer, patch, art);
}

/* Adds its name to the list, and returns the level that is chosen so far. */
static const struct node *list_level(struct document *document, const struct node *level,
                                     const struct node *chosen)
{
    const struct level_options *options = &document->options;
    const char *name = node_text(level, "identifier");
    *GROW_TO(document->levels, document->level_capacity, document->level_count++) = name;
    if (chosen || (options->level_name ? strcasecmp(options->level_name, name) != 0
                                       : options->level > document->level_count))
        return chosen;
    document->level = document->level_count - 1;
    return level;
}

static const struct node *choose_level(struct document *document, const struct node *root)
{
    const struct node *chosen =
        node_child(root, "layerInstances") ? list_level(document, root, NULL) : NULL;
    EACH_CHILD (level, node_child(root, "levels"))
        chosen = list_level(document, level, chosen);
    EACH_CHILD (world, node_child(root, "worlds"))
        EACH_CHILD (level, node_child(world, "levels"))
            chosen = list_level(document, level, chosen);
    if (chosen)
        return chosen;
    struct text names = {0};
    for (int i = 0; i < document->level_count; i++)
        text_list(&names, document->levels[i]);
    if (document->level_count == 0)
        text_set(document->error, "this LDtk project has no level");
    else
        text_set(document->error,
                 "there is no such level; --level takes 1 to %d here, or one of %s",
                 document->level_count, names.chars);
    return NULL;
}

/* LDtk keeps the levels of World.ldtk in the folder World. `root` stays if no such file is there.
 */
static bool find_project(struct document *document, const struct node **root)
{
    char folder[PATH_MAX];
    char *slash = realpath(document->path, folder) ? strrchr(folder, '/') : NULL;
    if (!slash)
        return true;
    struct reference file;
    const struct text path = text_of("%.*s.ldtk", (int)(slash - folder), folder);
    if (!document_refer(document, "", path.chars, &file))
        return false;
    *root = file.root ? file.root : *root;
    return true;
}

bool ldtk_read(struct document *document, const struct node *root)
{
    document->has_pixels = document->has_loose_grids = document->lists_top_first = true;
    const struct node *level = choose_level(document, root);
    if (!level || (level == root && !find_project(document, &root)))
        return false;
    const char *elsewhere = node_text(level, "externalRelPath");
    if (*elsewhere && !node_first(node_child(level, "layerInstances"))) {
        struct reference file;
        if (!document_refer(document, document->path, elsewhere, &file))
            return false;
        if (!file.root)
            return FAIL(document->error, "its level is in %s, which is missing", file.path);
        level = file.root;
        if (!node_first(node_child(level, "layerInstances")))
            return FAIL(document->error,
                        "%s has no layers, or refers on to another file, which may loop",
                        file.path);
    }
    document->size = (struct point){node_int(level, "pxWid"), node_int(level, "pxHei")};
    const struct node *layers = node_child(level, "layerInstances");
    const double side = fmax(node_int(node_first(layers), "__gridSize"), 1);
    document->cell = (struct point){side, side};
    EACH_CHILD (node, layers)
        if (!read_layer(document, root, node))
            return false;
    return true;
}
