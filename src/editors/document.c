#include "editors/document.h"

#include "base/bounds.h"
#include "base/intern.h"
#include "base/memory.h"
#include "base/parse.h"
#include "base/task.h"
#include "editors/formats.h"

#include <limits.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { MOST_REFERENCES = 2000, MOST_EFFORT = 1 << 27 };

static const struct traits no_traits = {.name = "", .class = ""};

static bool load(struct document *document, struct reference *reference)
{
    struct stat status;
    if (stat(reference->path, &status) != 0)
        return lstat(reference->path, &status) != 0 ||
               FAIL(document->error, "it refers to %s, a link that loops or leads nowhere",
                    reference->path);
    if (!S_ISREG(status.st_mode))
        return FAIL(document->error, "it refers to %s, which is no regular file", reference->path);
    return (reference->root = format_load(document, reference->path));
}

bool document_refer(struct document *document, const char *from, const char *name,
                    struct reference *reference)
{
    const char *slash = name[0] == '/' ? NULL : strrchr(from, '/');
    const int folder = slash ? (int)(slash - from) + 1 : 0;
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s%.*s%s", strcmp(name, "-") == 0 && !slash ? "./" : "",
                 folder, from, name) >= PATH_MAX)
        return FAIL(document->error, "it refers to a file whose path is too long");
    for (int i = 0; i < document->reference_count; i++)
        if (strcmp(document->references[i].path, path) == 0) {
            *reference = document->references[i];
            return true;
        }
    if (document->reference_count == MOST_REFERENCES)
        return FAIL(document->error, "it refers to more than the limit of %d files",
                    MOST_REFERENCES);
    strings_add(document->options.referred, path);
    *reference = (struct reference){string_copy(path), NULL};
    const bool ok = load(document, reference);
    *GROW_TO(document->references, document->reference_capacity, document->reference_count++) =
        *reference;
    return ok;
}

bool document_spend(struct document *document, int64_t effort)
{
    document->effort += effort;
    if (document->effort >= MOST_EFFORT)
        return FAIL(document->error, "it has too many objects, points and properties in all");
    return !task_abandoned() || FAIL(document->error, "interrupted");
}

const char *document_keep(struct document *document, const char *text)
{
    return node_pool_add(&document->pool, NULL, text)->name;
}

struct layer *document_add_layer(struct document *document, const char *name, enum layer_kind kind)
{
    struct layer *layer =
        GROW_TO(document->layers, document->layer_capacity, document->layer_count++);
    *layer =
        (struct layer){.traits = {.name = name, .class = ""}, .kind = kind, .cell = document->cell};
    return layer;
}

uint32_t *document_add_patch(struct document *document, struct layer *layer, struct patch patch)
{
    if (patch.width < 1 || patch.height < 1 || patch.width > MAX_MAP_SIDE ||
        patch.height > MAX_MAP_SIDE) {
        text_set(document->error,
                 "layer '%.60s' is %d by %d; the limit is %d by %d cells, from 1 by 1",
                 layer->traits.name, patch.width, patch.height, MAX_MAP_SIDE, MAX_MAP_SIDE);
        return NULL;
    }
    document->cell_count += (int64_t)patch.width * patch.height;
    if (document->cell_count > MAX_LAYER_CELLS) {
        text_set(document->error, "its layers have more than the limit of %s cells in all",
                 text_count(MAX_LAYER_CELLS).chars);
        return NULL;
    }
    patch.cells = allocate((size_t)patch.width * patch.height, sizeof *patch.cells);
    *GROW_TO(layer->patches, layer->patch_capacity, layer->patch_count++) = patch;
    return patch.cells;
}

static void add_item(struct layer *layer, struct item item)
{
    *GROW_TO(layer->items, layer->item_capacity, layer->item_count++) = item;
}

static uint32_t item_for(const struct document *document, struct layer *layer,
                         struct intern_set *ids, uint32_t id)
{
    const int index = intern(ids, &id, sizeof id);
    if (index == layer->item_count) {
        const struct tile *tile =
            tiles_find(layer->own_tiles.count ? &layer->own_tiles : &document->tiles, id);
        add_item(layer, (struct item){tile ? &tile->traits : &no_traits, .tile = tile, .id = id});
    }
    return (uint32_t)index;
}

static void index_tiles(const struct document *document, struct layer *layer, int most_items)
{
    struct intern_set ids = {0};
    uint32_t last = 0, index = item_for(document, layer, &ids, last);
    for (int i = 0; i < layer->patch_count; i++) {
        const struct patch *patch = &layer->patches[i];
        for (int j = 0; j < patch->width * patch->height && layer->item_count <= most_items; j++) {
            if (j % MAX_MAP_SIDE == 0 && task_abandoned())
                break;
            if (patch->cells[j] != last)
                index = item_for(document, layer, &ids, last = patch->cells[j]);
            patch->cells[j] = index;
            layer->items[index].count++;
        }
    }
    intern_set_free(&ids);
}

bool document_index(struct document *document)
{
    int room = MOST_NODES;
    EACH_LAYER (layer, document) {
        if (layer->kind != OBJECT_LAYER)
            index_tiles(document, layer, room);
        for (int i = 0; i < layer->object_count; i++) {
            const struct object *object = &layer->objects[i];
            add_item(layer, (struct item){&object->traits, object, .id = object->tile, .count = 1});
        }
        room -= layer->item_count;
        if (room < 0)
            return FAIL(document->error,
                        "its layers have more than the limit of %s different tiles",
                        text_count(MOST_NODES).chars);
    }
    return !task_abandoned() || FAIL(document->error, "interrupted");
}

int64_t layer_filled(const struct layer *layer)
{
    int64_t count = 0;
    EACH_ITEM (item, layer)
        count += item->object || item->id ? item->count : 0;
    return count;
}

struct object *layer_add_object(struct layer *layer)
{
    struct object *object = GROW_TO(layer->objects, layer->object_capacity, layer->object_count++);
    *object = (struct object){no_traits, .id = "", .shape.transform = IDENTITY};
    return object;
}

struct tile *tiles_add(struct tiles *tiles, uint32_t id, const char *class)
{
    struct tile *tile = GROW_TO(tiles->items, tiles->capacity, tiles->count++);
    *tile = (struct tile){.id = id, .traits = {.name = "", .class = class}};
    return tile;
}

enum value_type value_type_of(const char *value)
{
    if (strcmp(value, "true") == 0 || strcmp(value, "false") == 0)
        return VALUE_BOOLEAN;
    return parse_double(value, &(double){0}) ? VALUE_NUMBER : VALUE_TEXT;
}

struct property *traits_add_property(struct traits *traits, const char *name, const char *value,
                                     enum value_type type)
{
    struct property *property =
        GROW_TO(traits->properties, traits->property_capacity, traits->property_count++);
    *property = (struct property){name, value, .type = type};
    return property;
}

void traits_add_properties(struct traits *traits, const struct traits *from)
{
    for (int i = 0; i < from->property_count; i++)
        traits_add_property(traits, from->properties[i].name, from->properties[i].value,
                            from->properties[i].type);
}

void traits_add_tag(struct traits *traits, const char *tag)
{
    if (*tag)
        *GROW_TO(traits->tags, traits->tag_capacity, traits->tag_count++) = tag;
}

const struct property *traits_property(const struct traits *traits, const char *name)
{
    for (int i = 0; i < traits->property_count; i++)
        if (strcasecmp(traits->properties[i].name, name) == 0)
            return &traits->properties[i];
    return NULL;
}

bool traits_inherit(struct document *document, struct traits *traits, const struct traits *from)
{
    const int own = traits->property_count;
    if (!document_spend(document, (int64_t)(from->property_count + from->tag_count) * (16 + own)))
        return false;
    traits->class = *traits->class ? traits->class : from->class;
    for (int i = 0; i < from->tag_count; i++)
        traits_add_tag(traits, from->tags[i]);
    for (int i = 0; i < from->property_count; i++) {
        const struct property *property = &from->properties[i];
        const struct traits before = {.properties = traits->properties, .property_count = own};
        if (!traits_property(&before, property->name))
            traits_add_property(traits, property->name, property->value, property->type);
    }
    return true;
}

void traits_free(struct traits *traits)
{
    for (int i = 0; i < traits->property_count; i++)
        free(traits->properties[i].points.items);
    free(traits->properties);
    free((void *)traits->tags);
}

void points_add(struct points *points, struct point point)
{
    *GROW_TO(points->items, points->capacity, points->count++) = point;
}

void shapes_add(struct shapes *shapes, struct shape shape)
{
    *GROW_TO(shapes->items, shapes->capacity, shapes->count++) = shape;
}

void shape_fit_box(struct shape *shape)
{
    struct box box = shape->points.count > 0 ? NO_BOX : (struct box){0};
    for (int i = 0; i < shape->points.count; i++)
        box_add(&box, shape->points.items[i]);
    shape->corner = box.low;
    shape->size = (struct point){box.high.x - box.low.x, box.high.y - box.low.y};
}

void shapes_free(struct shapes *shapes)
{
    for (int i = 0; i < shapes->count; i++)
        free(shapes->items[i].points.items);
    free(shapes->items);
}

static int by_id(const void *a, const void *b)
{
    const struct tile *first = a, *second = b;
    return (first->id > second->id) - (first->id < second->id);
}

void tiles_sort(struct tiles *tiles)
{
    if (tiles->count == 0)
        return;
    qsort(tiles->items, tiles->count, sizeof(struct tile), by_id);
    struct tile *kept = tiles->items;
    for (int i = 1; i < tiles->count; i++) {
        struct tile tile = tiles->items[i];
        if (tile.id != kept->id) {
            *++kept = tile;
            continue;
        }
        if (tile.shaped || *tile.traits.class) { /* the other adds only properties */
            tile = *kept;
            *kept = tiles->items[i];
        }
        traits_add_properties(&kept->traits, &tile.traits);
        traits_free(&tile.traits);
        shapes_free(&tile.shapes);
    }
    tiles->count = (int)(kept - tiles->items) + 1;
}

const struct tile *tiles_find(const struct tiles *tiles, uint32_t id)
{
    const struct tile key = {.id = id & TILE_BITS};
    return tiles->count && key.id ? bsearch(&key, tiles->items, tiles->count, sizeof key, by_id)
                                  : NULL;
}

static void tiles_free(struct tiles *tiles)
{
    for (int i = 0; i < tiles->count; i++) {
        traits_free(&tiles->items[i].traits);
        shapes_free(&tiles->items[i].shapes);
    }
    free(tiles->items);
}

void document_free(struct document *document)
{
    EACH_LAYER (layer, document) {
        for (int j = 0; j < layer->patch_count; j++)
            free(layer->patches[j].cells);
        for (int j = 0; j < layer->object_count; j++) {
            traits_free(&layer->objects[j].traits);
            free(layer->objects[j].shape.points.items);
            shapes_free(&layer->objects[j].body);
        }
        traits_free(&layer->traits);
        free(layer->items);
        free(layer->patches);
        free(layer->objects);
        tiles_free(&layer->own_tiles);
    }
    for (int i = 0; i < document->reference_count; i++)
        free(document->references[i].path);
    free(document->references);
    free(document->layers);
    free((void *)document->levels);
    tiles_free(&document->tiles);
    node_pool_free(&document->pool);
}
