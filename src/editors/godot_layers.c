/* The cells of TileMap and TileMapLayer nodes. */
#include "editors/godot.h"

#include "base/memory.h"
#include "editors/tiled_data.h"

#include <string.h>

/* How a layer's cells are numbered. Godot 4's isometric ones are renumbered as DIAMOND_DOWN. */
enum tile_layout {
    STACKED,
    STACKED_OFFSET,
    STAIRS_RIGHT,
    STAIRS_DOWN,
    DIAMOND_RIGHT,
    DIAMOND_DOWN
};

/* A node's layers are all read alike. */
struct layer_reader {
    struct godot_layers *layers;
    struct godot_scene *scene;
    struct godot_node *node;
    struct godot_tileset *set;
    struct transform grid; /* from cells to the node's own pixels */
    enum tile_layout layout;
    bool in_columns; /* stacked cells are offset by columns, not rows */
};

static struct transform diamonds(struct point size, double top_corner)
{
    return (struct transform){{size.x / 2, size.y / 2}, {-size.x / 2, size.y / 2}, {top_corner, 0}};
}

/* These two are false if the cells make no square grid. */
static bool read_godot3_grid(struct layer_reader *reader)
{
    enum { ISOMETRIC = 1, CUSTOM = 2, NO_OFFSET = 2 };
    const struct godot_node *node = reader->node;
    const struct point size = value_point(godot_get(node, "cell_size"), (struct point){64, 64});
    const double mode = value_number(godot_get(node, "mode"), 0);
    reader->grid = mode == ISOMETRIC ? diamonds(size, 0) : transform_scaling(size);
    if (mode == CUSTOM) {
        const char *cursor = call_arguments(godot_get(node, "cell_custom_transform").node);
        arguments_take_point(&cursor, &reader->grid.across);
        arguments_take_point(&cursor, &reader->grid.down);
    }
    return value_number(godot_get(node, "cell_half_offset"), NO_OFFSET) == NO_OFFSET;
}

static bool read_godot4_grid(struct layer_reader *reader, struct godot_value set)
{
    enum { SQUARE, ISOMETRIC };
    const struct point size = value_point(resource_get(set, "tile_size"), (struct point){16, 16});
    const double shape = value_number(resource_get(set, "tile_shape"), SQUARE);
    const double layout = value_number(resource_get(set, "tile_layout"), STACKED);
    reader->grid = transform_scaling(size);
    if (shape != ISOMETRIC || !(layout >= STACKED && layout <= DIAMOND_DOWN))
        return shape == SQUARE;
    reader->layout = (enum tile_layout)layout;
    reader->in_columns = value_number(resource_get(set, "tile_offset_axis"), 0) != 0;
    reader->grid = diamonds(size, size.x / 2);
    if (reader->layout == STACKED_OFFSET)
        *(reader->in_columns ? &reader->grid.origin.y : &reader->grid.origin.x) +=
            (reader->in_columns ? size.y : size.x) / 2;
    return true;
}

static struct godot_cell renumbered(const struct layer_reader *reader, struct godot_cell cell)
{
    const int x = cell.x, y = cell.y, odd = reader->layout == STACKED ? 1 : -1;
    const int half_x = (x + odd * (x & 1)) / 2, half_y = (y + odd * (y & 1)) / 2;
    switch (reader->layout) {
    case STACKED:
    case STACKED_OFFSET:
        return reader->in_columns ? (struct godot_cell){y + half_x, y + half_x - x, cell.tile}
                                  : (struct godot_cell){x + half_y, y - half_y - x, cell.tile};
    case STAIRS_RIGHT:
        return (struct godot_cell){x + y, -x, cell.tile};
    case STAIRS_DOWN:
        return (struct godot_cell){x + y, y, cell.tile};
    case DIAMOND_RIGHT:
        return (struct godot_cell){y, -x, cell.tile};
    default:
        return cell;
    }
}

/* Reads the node's TileSet, unless another node has had the same one. */
static bool read_tileset(struct layer_reader *reader, bool is_godot3)
{
    struct godot_layers *layers = reader->layers;
    struct godot_project *project = &reader->scene->project;
    struct godot_value section;
    if (!project_follow(project, godot_get(reader->node, "tile_set"), &section))
        return false;
    if (!(is_godot3 ? read_godot3_grid(reader) : read_godot4_grid(reader, section)))
        return FAIL(project->document->error,
                    "the tiles of '%.60s' are hexagonal or staggered; only square and isometric "
                    "ones make a square grid",
                    reader->node->name);
    const uintptr_t address = (uintptr_t)section.node;
    const int number = intern(&layers->set_sections, &address, sizeof address);
    struct godot_tileset **set = GROW_TO(layers->sets, layers->set_capacity, number);
    const bool is_read = *set;
    reader->set = *set = is_read ? *set : allocate(1, sizeof **set);
    return is_read || tileset_read(*set, project, section);
}

/* The bytes of a packed array, lowest first. The caller frees them. Bad base64 gives just one. */
static uint8_t *unpack_array(const struct node *array, int *size)
{
    const char *cursor = call_arguments(array);
    const int width = array->first && strstr(array->first->name, "Byte") ? 1 : 4;
    uint8_t *bytes = allocate(strlen(cursor) + 1, width);
    struct bytes decoded = {bytes, 0};
    if (array->first && array->first->is_quoted) {
        *size = decode_base64(cursor, &decoded) ? (int)decoded.size : 1;
        return bytes;
    }
    *size = 0;
    for (double number = 0; arguments_take(&cursor, &number);)
        for (int i = 0; i < width; i++)
            bytes[(*size)++] = (uint8_t)((uint64_t)(int64_t)number >> 8 * i);
    return bytes;
}

static uint16_t word_at(const uint8_t *bytes, size_t index)
{
    return (uint16_t)(bytes[2 * index] | bytes[2 * index + 1] << 8);
}

/* The bits that flip a tile are left out. */
static struct tile_key key_at(const uint8_t *cell, int size, bool is_godot3)
{
    if (!is_godot3)
        return (struct tile_key){word_at(cell, 2), word_at(cell, 3), word_at(cell, 4),
                                 word_at(cell, 5) & 0xfff};
    const int32_t id = word_at(cell, 2) | (word_at(cell, 3) & 0x1fff) << 16;
    return size == 8 ? (struct tile_key){.source = id}
                     : (struct tile_key){id, word_at(cell, 4), word_at(cell, 5), 0};
}

/* How Godot 4 turns a painted scene round its place. */
static struct transform flipped(uint16_t alternative, struct point place)
{
    enum { ACROSS = 1 << 12, DOWN = 1 << 13, TRANSPOSED = 1 << 14 };
    const double x = alternative & ACROSS ? -1 : 1, y = alternative & DOWN ? -1 : 1;
    return alternative & TRANSPOSED ? (struct transform){{0, y}, {x, 0}, place}
                                    : (struct transform){{x, 0}, {0, y}, place};
}

static bool add_cell(struct layer_reader *reader, struct godot_layer *layer, struct godot_cell cell,
                     uint16_t alternative)
{
    *GROW_TO(layer->cells, layer->cell_capacity, layer->cell_count++) = cell;
    const struct godot_tile *tile = &layer->set->tiles[cell.tile];
    const struct point size = {fabs(reader->grid.across.x) + fabs(reader->grid.down.x),
                               fabs(reader->grid.across.y) + fabs(reader->grid.down.y)};
    if (tile->layers & layer->collision &&
        (tile->span.x >= 2 * size.x || tile->span.y >= 2 * size.y))
        reader->scene->project.document->large_tiles = layer->name;
    const struct point centre = {cell.x + 0.5, cell.y + 0.5};
    return !tile->scene.node ||
           godot_paint(reader->scene, reader->node, tile->scene,
                       flipped(alternative, transform_point(reader->grid, centre)));
}

/* Whether a cell is from a hundredth of a pixel to a million each way. */
static bool is_drawable(struct transform grid)
{
    const double longest =
        fmax(hypot(grid.across.x, grid.across.y), hypot(grid.down.x, grid.down.y));
    return longest <= 1e6 && fabs(transform_area(grid)) > 0.01 * longest;
}

/* `data` holds the cells, and the layer's other properties start with `prefix`. */
static bool read_layer(struct layer_reader *reader, const struct node *data, const char *prefix)
{
    const struct godot_node *node = reader->node;
    struct godot_layers *layers = reader->layers;
    const bool is_godot3 = node_is(data, "tile_data");
    const int start = node_is(data, "tile_map_data") ? 2 : 0; /* after the version */
    const int step = is_godot3 && value_number(godot_get(node, "format"), 0) == 0 ? 8 : 12;
    if (!value_flag(godot_get(node, text_of("%senabled", prefix).chars), true))
        return true;
    int size = 0;
    uint8_t *bytes = unpack_array(data, &size);
    bool ok = size == 0 || (size >= start && (size - start) % step == 0 &&
                            (start == 0 || word_at(bytes, 0) == 0));
    if (!ok)
        text_set(reader->scene->project.document->error,
                 "the tiles of '%.60s' are damaged, or in a form that is not known", node->name);
    ok = ok && (size <= start || read_tileset(reader, is_godot3));
    if (!ok || size <= start || !is_drawable(transform_within(node->world, reader->grid))) {
        free(bytes);
        return ok;
    }
    const struct node *name =
        *prefix ? godot_get(node, text_of("%sname", prefix).chars).node : NULL;
    struct godot_layer *layer = GROW_TO(layers->items, layers->capacity, layers->count++);
    *layer = (struct godot_layer){
        node, name && name->length > 0 ? name->text : node->name, reader->set,
        transform_within(node->world, reader->grid),
        .collision = is_godot3 ? value_bits(godot_get(node, "collision_layer")) : UINT32_MAX};
    if (!value_flag(godot_get(node, "collision_enabled"), true) ||
        (value_flag(godot_get(node, "collision_use_parent"), false) && node->parent &&
         godot_is(node->parent, "Area2D")))
        layer->collision = 0;
    for (int at = start; ok && at < size; at += step) {
        const struct godot_cell cell = {
            (int16_t)word_at(bytes + at, 0), (int16_t)word_at(bytes + at, 1),
            tileset_find(reader->set, key_at(bytes + at, step, is_godot3))};
        ok = add_cell(reader, layer, renumbered(reader, cell),
                      is_godot3 ? 0 : word_at(bytes + at, 5));
    }
    free(bytes);
    return ok && project_spend(&reader->scene->project, layer->cell_count);
}

static bool read_node(struct layer_reader *reader)
{
    enum { MOST_LAYERS = 256 }; /* each is sought among all the node's properties */
    int count = 0;
    for (const struct godot_source *source = reader->node->sources; source; source = source->older)
        EACH_CHILD (property, section_properties(source->section.node)) {
            const char *slash = strchr(property->name, '/');
            const char *name = slash ? slash + 1 : property->name;
            const struct text prefix =
                text_of("%.*s", (int)(name - property->name), property->name);
            if (strcmp(name, "tile_data") != 0 && strcmp(name, "tile_map_data") != 0)
                continue;
            if (++count > MOST_LAYERS)
                return FAIL(reader->scene->project.document->error,
                            "'%.60s' has more than the limit of %d layers", reader->node->name,
                            MOST_LAYERS);
            if (godot_get(reader->node, property->name).node == property &&
                !read_layer(reader, property, prefix.chars))
                return false;
        }
    return true;
}

bool godot_read_layers(struct godot_layers *layers, struct godot_scene *scene)
{
    for (int i = 0; i < scene->node_count; i++) {
        struct layer_reader reader = {layers, scene, scene->nodes[i], .layout = DIAMOND_DOWN};
        if (godot_is(reader.node, TILE_NODES) && !reader.node->is_overlay && !read_node(&reader))
            return false;
    }
    return true;
}

void godot_layers_free(struct godot_layers *layers)
{
    for (int i = 0; i < layers->count; i++)
        free(layers->items[i].cells);
    for (int i = 0; i < layers->set_sections.count; i++) {
        tileset_free(layers->sets[i]);
        free(layers->sets[i]);
    }
    free(layers->items);
    free((void *)layers->sets);
    intern_set_free(&layers->set_sections);
}
