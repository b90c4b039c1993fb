/* A Godot scene as a document: its grid, its tile layers and its objects. */
#include "editors/formats.h"

#include "editors/godot.h"

static bool collides(const struct godot_layer *layer, int tile, uint32_t mask)
{
    return layer->set->tiles[tile].layers & layer->collision & mask;
}

/* The one with most colliding tiles, or failing that with most tiles. NULL if there is none. */
static const struct godot_layer *main_layer(const struct godot_layers *layers, uint32_t mask)
{
    const struct godot_layer *best = NULL;
    int most = 0;
    for (int i = 0; i < layers->count; i++) {
        const struct godot_layer *layer = &layers->items[i];
        int count = 0;
        for (int j = 0; j < layer->cell_count; j++)
            count += collides(layer, layer->cells[j].tile, mask);
        if (!best || count > most || (most == 0 && layer->cell_count > best->cell_count)) {
            best = layer;
            most = count;
        }
    }
    return best;
}

static bool is_near(double a, double b)
{
    return fabs(a - b) < 1e-3; /* of a pixel */
}

/* Whether its cells have level sides, though it may be mirrored or turned by right angles. */
static bool is_upright(struct transform grid)
{
    return (is_near(grid.across.y, 0) && is_near(grid.down.x, 0)) ||
           (is_near(grid.across.x, 0) && is_near(grid.down.y, 0));
}

static struct point cell_size(struct transform grid)
{
    if (is_upright(grid))
        return (struct point){fabs(grid.across.x + grid.down.x), fabs(grid.across.y + grid.down.y)};
    return (struct point){hypot(grid.across.x, grid.across.y), hypot(grid.down.x, grid.down.y)};
}

/* Where an upright grid has the cell, counted rightwards and downwards from its origin. */
static struct point upright_place(struct transform grid, struct point size, struct godot_cell cell)
{
    const struct point centre = transform_step(grid, (struct point){cell.x + 0.5, cell.y + 0.5});
    return (struct point){floor(centre.x / size.x), floor(centre.y / size.y)};
}

/* The tiles of a layer that is askew to the map count only as walls, by the centres in them. */
static void add_askew_tiles(struct document *document, const struct godot_layer *from,
                            struct transform grid, uint32_t mask)
{
    struct object *object =
        layer_add_object(document_add_layer(document, from->name, OBJECT_LAYER));
    object->is_scenery = true;
    for (int i = 0; i < from->cell_count; i++)
        if (collides(from, from->cells[i].tile, mask))
            shapes_add(&object->body,
                       (struct shape){
                           RECTANGLE, grid, {from->cells[i].x, from->cells[i].y}, .size = {1, 1}});
}

/* Returns the tile's id in the layer, and describes it there if that is new. */
static uint32_t add_tile(struct layer *layer, const struct godot_layer *from, int index,
                         uint32_t mask)
{
    struct godot_tile *tile = &from->set->tiles[index];
    if (tile->scene.node) /* it is an object instead */
        return 0;
    const uint32_t id = tileset_number(from->set, index) + layer->id_bias;
    if (tile->listed_in != from) {
        struct tile *added = tiles_add(&layer->own_tiles, id, tile->name);
        added->shaped = collides(from, index, mask);
        traits_add_properties(&added->traits, &tile->data);
    }
    tile->listed_in = from;
    return id;
}

/* `box` grows to hold the layer, if its cells are of the map's size. */
static bool add_layer(struct document *document, const struct godot_layer *from,
                      struct transform grid, uint32_t mask, struct box *box)
{
    struct layer *layer = document_add_layer(document, from->name, TILE_LAYER);
    const struct point size = layer->cell = cell_size(grid);
    layer->offset = grid.origin;
    layer->id_bias = 1;
    godot_add_tags(&layer->traits, from->node);
    if (from->name != from->node->name)
        traits_add_tag(&layer->traits, from->node->name);
    struct box own = NO_BOX;
    for (int i = 0; i < from->cell_count; i++)
        box_add(&own, upright_place(grid, size, from->cells[i]));
    const struct patch patch = {(int)own.low.x, (int)own.low.y, (int)(own.high.x - own.low.x) + 1,
                                (int)(own.high.y - own.low.y) + 1, NULL};
    uint32_t *cells = document_add_patch(document, layer, patch);
    if (!cells)
        return false;
    for (int i = 0; i < from->cell_count; i++) {
        const struct point at = upright_place(grid, size, from->cells[i]);
        cells[((int)at.y - patch.y) * patch.width + (int)at.x - patch.x] =
            add_tile(layer, from, from->cells[i].tile, mask);
    }
    tiles_sort(&layer->own_tiles);
    if (is_near(size.x, document->cell.x) && is_near(size.y, document->cell.y)) {
        const struct point shift = {ceil((grid.origin.x - document->origin.x) / size.x - 0.5),
                                    ceil((grid.origin.y - document->origin.y) / size.y - 0.5)};
        box_add(box, (struct point){own.low.x + shift.x, own.low.y + shift.y});
        box_add(box, (struct point){own.high.x + shift.x + 1, own.high.y + shift.y + 1});
    }
    return true;
}

static bool fill_document(struct document *document, struct godot_scene *scene,
                          const struct godot_layers *layers)
{
    const struct godot_player player = godot_find_player(scene);
    const struct godot_layer *main = main_layer(layers, player.mask);
    document->is_no_level = !main;
    if (!main)
        return FAIL(document->error, "this Godot scene has no tiles, and so no grid; give one that "
                                     "has a TileMap or TileMapLayer");
    const struct point cell = document->cell = cell_size(main->grid);
    /* The map is drawn along its own grid, as an isometric one must be. */
    const struct transform frame =
        is_upright(main->grid)
            ? IDENTITY
            : transform_within(transform_scaling(cell), transform_inverse(main->grid));
    document->origin = transform_point(frame, main->grid.origin);
    document->has_pixels = document->has_physics = true;
    struct box box = NO_BOX;
    for (int i = 0; i < layers->count; i++) {
        const struct transform grid = transform_within(frame, layers->items[i].grid);
        if (!is_upright(grid))
            add_askew_tiles(document, &layers->items[i], grid, player.mask);
        else if (!add_layer(document, &layers->items[i], grid, player.mask, &box))
            return false;
    }
    document->origin = (struct point){document->origin.x + box.low.x * cell.x,
                                      document->origin.y + box.low.y * cell.y};
    document->size =
        (struct point){(box.high.x - box.low.x) * cell.x, (box.high.y - box.low.y) * cell.y};
    return godot_add_objects(scene, player, frame);
}

bool godot_read(struct document *document, const struct node *root)
{
    struct godot_scene scene = {.project.document = document};
    struct godot_layers layers = {0};
    const bool ok = godot_build(&scene, root) && godot_read_layers(&layers, &scene) &&
                    fill_document(document, &scene, &layers);
    godot_layers_free(&layers);
    godot_scene_free(&scene);
    return ok;
}
