#include "editors/document.h"

#include "base/bounds.h"
#include "base/memory.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_CELLS = 8 * MAX_MAP_SIDE * MAX_MAP_SIDE, MOST_REFERENCES = 2000 };

const struct node *document_parse(struct document *document, const struct lines *lines)
{
    size_t size = 1;
    for (int i = 0; i < lines->count; i++)
        size += strlen(lines->line[i]) + 1;
    char *text = allocate(size, 1), *end = text;
    for (int i = 0; i < lines->count; i++)
        end = stpcpy(stpcpy(end, i > 0 ? "\n" : ""), lines->line[i]);
    const bool is_xml = text[strspn(text, " \t\n")] == '<';
    const struct node *root =
        (is_xml ? xml_parse : json_parse)(&document->forest, text, document->error);
    free(text);
    return root;
}

static bool load(struct document *document, struct reference *reference)
{
    struct stat status;
    if (stat(reference->path, &status) != 0)
        return lstat(reference->path, &status) != 0 ||
               FAIL(document->error, "it refers to %s, a link that loops or leads nowhere",
                    reference->path);
    if (!S_ISREG(status.st_mode))
        return FAIL(document->error, "it refers to %s, which is no regular file", reference->path);
    struct lines lines;
    if (!lines_read(&lines, reference->path, document->error))
        return false;
    reference->root = document_parse(document, &lines);
    if (!reference->root)
        lines_locate(&lines, -1, document->error);
    lines_free(&lines);
    return reference->root;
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
    const size_t size = strlen(path) + 1;
    *reference = (struct reference){memcpy(allocate(size, 1), path, size), NULL};
    const bool ok = load(document, reference);
    document->references = grow(document->references, &document->reference_capacity,
                                document->reference_count + 1, sizeof *reference);
    document->references[document->reference_count++] = *reference;
    return ok;
}

struct layer *document_add_layer(struct document *document, const char *name, enum layer_kind kind)
{
    document->layers = grow(document->layers, &document->layer_capacity, document->layer_count + 1,
                            sizeof(struct layer));
    struct layer *layer = &document->layers[document->layer_count++];
    *layer = (struct layer){.name = name, .kind = kind, .cell = document->cell};
    return layer;
}

uint32_t *document_add_patch(struct document *document, struct layer *layer, struct patch patch)
{
    if (patch.width < 1 || patch.height < 1 || patch.width > MAX_MAP_SIDE ||
        patch.height > MAX_MAP_SIDE) {
        text_set(document->error,
                 "layer '%.60s' is %d by %d; the limit is %d by %d cells, from 1 by 1", layer->name,
                 patch.width, patch.height, MAX_MAP_SIDE, MAX_MAP_SIDE);
        return NULL;
    }
    document->cell_count += (int64_t)patch.width * patch.height;
    if (document->cell_count > MOST_CELLS) {
        text_set(document->error, "its layers have more than the limit of %s cells in all",
                 text_count(MOST_CELLS).chars);
        return NULL;
    }
    patch.cells = allocate((size_t)patch.width * patch.height, sizeof *patch.cells);
    layer->patches =
        grow(layer->patches, &layer->patch_capacity, layer->patch_count + 1, sizeof patch);
    layer->patches[layer->patch_count++] = patch;
    return patch.cells;
}

bool document_copy_patch(struct document *document, struct layer *layer, struct patch patch,
                         const struct node *list)
{
    uint32_t *cells = document_add_patch(document, layer, patch);
    if (!cells)
        return false;
    if (!list || list->number_count != patch.width * patch.height)
        return FAIL(document->error, "layer '%.60s' is %d by %d, but holds %d tiles; save it again",
                    layer->name, patch.width, patch.height, list ? list->number_count : 0);
    memcpy(cells, list->numbers, list->number_count * sizeof *cells);
    return true;
}

struct object *layer_add_object(struct layer *layer)
{
    layer->objects = grow(layer->objects, &layer->object_capacity, layer->object_count + 1,
                          sizeof(struct object));
    layer->objects[layer->object_count] = (struct object){.name = "", .class = ""};
    return &layer->objects[layer->object_count++];
}

struct tile *tiles_add(struct tiles *tiles, uint32_t id, const char *name)
{
    tiles->items = grow(tiles->items, &tiles->capacity, tiles->count + 1, sizeof(struct tile));
    tiles->items[tiles->count] = (struct tile){.id = id, .name = name};
    return &tiles->items[tiles->count++];
}

void tile_add_property(struct tile *tile, const char *name, const char *value)
{
    tile->properties = grow(tile->properties, &tile->property_capacity, tile->property_count + 1,
                            sizeof(struct property));
    tile->properties[tile->property_count++] = (struct property){name, value};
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
        const struct tile tile = tiles->items[i];
        if (tile.id != kept->id) {
            *++kept = tile;
            continue;
        }
        kept->shaped |= tile.shaped;
        kept->name = *kept->name ? kept->name : tile.name;
        for (int j = 0; j < tile.property_count; j++)
            tile_add_property(kept, tile.properties[j].name, tile.properties[j].value);
        free(tile.properties);
    }
    tiles->count = (int)(kept - tiles->items) + 1;
}

const struct tile *layer_tile(const struct document *document, const struct layer *layer,
                              uint32_t id)
{
    const struct tiles *tiles = document->is_ldtk ? &layer->own_tiles : &document->tiles;
    const struct tile key = {.id = id & TILE_BITS};
    return tiles->count && key.id ? bsearch(&key, tiles->items, tiles->count, sizeof key, by_id)
                                  : NULL;
}

static void tiles_free(struct tiles *tiles)
{
    for (int i = 0; i < tiles->count; i++)
        free(tiles->items[i].properties);
    free(tiles->items);
}

void document_free(struct document *document)
{
    for (int i = 0; i < document->layer_count; i++) {
        struct layer *layer = &document->layers[i];
        for (int j = 0; j < layer->patch_count; j++)
            free(layer->patches[j].cells);
        for (int j = 0; j < layer->object_count; j++)
            free(layer->objects[j].points);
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
    forest_free(&document->forest);
}
