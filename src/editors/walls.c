/* Which tiles and objects are walls: as the options say, or by the first rule that finds any. */
#include "editors/choose.h"

#include "editors/names.h"

#include <string.h>

#define ANY_WALL_WORD COLLISION_WORDS " " WALL_WORDS

enum rule {
    NAMED_OBJECTS,
    COLLISION_LAYERS,
    COLLIDING_TILES,
    WALL_OBJECT_LAYER,
    WALL_TILE_LAYER,
    SHAPED_TILES,
    FIRST_LAYER,
    AS_TOLD,
};

static const char *const takings[] = {
    [NAMED_OBJECTS] = "the objects named as walls in",
    [COLLISION_LAYERS] = "all of",
    [COLLIDING_TILES] = "the tiles with a collision property in",
    [WALL_OBJECT_LAYER] = "the objects of",
    [WALL_TILE_LAYER] = "all of",
    [SHAPED_TILES] = "the tiles with collision shapes in",
    [FIRST_LAYER] = "all of",
    [AS_TOLD] = "what the options name in",
};

struct choice {
    const struct document *document;
    enum rule rule;
    const struct layer *first; /* the first grid, or the one that --level picks */
    bool alone;                /* no other layer counts */
};

static bool is_true(const char *value)
{
    return name_is(value, "true 1");
}

static const char *property_of(const struct tile *tile, const char *name)
{
    for (int i = 0; tile && i < tile->property_count; i++)
        if (name_equals(tile->properties[i].name, name))
            return tile->properties[i].value;
    return "";
}

static bool collides(const struct tile *tile)
{
    for (int i = 0; tile && i < tile->property_count; i++)
        if (is_true(tile->properties[i].value) &&
            (name_is(tile->properties[i].name, "collides") ||
             name_is(tile->properties[i].name, COLLISION_WORDS)))
            return true;
    return false;
}

/* Any tile; but if some of an IntGrid's values are named as walls, only those. */
static bool is_filled(const struct layer *layer, uint32_t id, const struct tile *tile)
{
    for (int i = 0;
         layer->kind == INT_GRID && layer->own_tiles.count > 1 && i < layer->own_tiles.count; i++)
        if (name_has(layer->own_tiles.items[i].name, ANY_WALL_WORD))
            return tile && name_has(tile->name, ANY_WALL_WORD);
    return id != 0;
}

/* Steps over "7" or "17-32" at the start of a list for --walls. */
static bool take_range(const char **list, double *low, double *high)
{
    char *end = NULL;
    *low = *high = strtod(*list, &end);
    if (end == *list || !strchr("-0123456789", **list))
        return false;
    if (*end == '-')
        *high = strtod(end + 1, &end);
    if (*end && *end != ',' && *end != ' ')
        return false;
    *list = end;
    return true;
}

static bool term_matches(struct text term, uint32_t id, const struct tile *tile)
{
    char *equals = strchr(term.chars, '=');
    if (!equals)
        return tile && name_equals(tile->name, term.chars);
    const bool negated = equals > term.chars && equals[-1] == '!';
    *(equals - negated) = '\0';
    const char *value = property_of(tile, term.chars);
    /* Editors leave out a property that has its default. */
    return id != 0 && name_equals(*value || !name_equals(equals + 1, "false") ? value : "false",
                                  equals + 1) != negated;
}

static bool is_listed(const struct choice *choice, const struct layer *layer, uint32_t id,
                      const struct tile *tile)
{
    const struct level_options *options = &choice->document->options;
    const bool numbers_apply = options->solid_count > 0 || layer == choice->first;
    const double plain = (double)(id & TILE_BITS) - layer->id_bias;
    for (const char *list = options->walls; *(list += strspn(list, ", "));) {
        double low = 0, high = 0;
        if (!take_range(&list, &low, &high)) {
            if (term_matches(text_take(&list, ","), id, tile))
                return true;
        } else if (numbers_apply && ((plain >= low && plain <= high) ||
                                     (id > TILE_BITS && id >= low && id <= high))) {
            return true;
        }
    }
    return false;
}

static bool is_solid_layer(const struct level_options *options, const struct layer *layer)
{
    for (int i = 0; i < options->solid_count; i++)
        if (layer_answers(layer, name_equals, options->solids[i]))
            return true;
    return false;
}

static bool tile_is_wall(const void *context, const struct layer *layer, uint32_t id)
{
    const struct choice *choice = context;
    const struct level_options *options = &choice->document->options;
    const struct tile *tile = layer_tile(choice->document, layer, id);
    switch (choice->rule) {
    case COLLIDING_TILES:
        return collides(tile);
    case SHAPED_TILES:
        return tile && tile->shaped;
    default:
        return options->walls ? is_listed(choice, layer, id, tile) : is_filled(layer, id, tile);
    }
}

/* Whether the rule looks at a layer's tiles. */
static bool takes_tiles(const struct choice *choice, const struct layer *layer)
{
    const struct level_options *options = &choice->document->options;
    if (layer->unlisted || layer->kind == OBJECT_LAYER || (choice->alone && layer != choice->first))
        return false;
    switch (choice->rule) {
    case COLLISION_LAYERS:
        return layer_is_grid(layer) && layer_answers(layer, name_has, COLLISION_WORDS);
    case WALL_TILE_LAYER:
        return layer_is_grid(layer) && name_is(layer->name, WALL_WORDS);
    case FIRST_LAYER:
        return layer == choice->first;
    case AS_TOLD:
        return options->solid_count == 0 || is_solid_layer(options, layer);
    default:
        return choice->rule == COLLIDING_TILES || choice->rule == SHAPED_TILES;
    }
}

static bool takes_object(const struct choice *choice, const struct layer *layer,
                         const struct object *object)
{
    const struct level_options *options = &choice->document->options;
    if (object->shape == NO_AREA || choice->alone)
        return false;
    for (int i = 0; i < options->solid_count; i++)
        if (object_answers(object, name_equals, options->solids[i]))
            return true;
    switch (choice->rule) {
    case NAMED_OBJECTS:
        return object_answers(object, name_is, ANY_WALL_WORD);
    case COLLISION_LAYERS:
        return layer_answers(layer, name_has, COLLISION_WORDS);
    case WALL_OBJECT_LAYER:
        return name_is(layer->name, WALL_WORDS);
    default:
        return is_solid_layer(options, layer);
    }
}

static bool finds_in(const struct choice *choice, const struct layer *layer)
{
    for (int i = 0; i < layer->object_count; i++)
        if (takes_object(choice, layer, &layer->objects[i]))
            return true;
    return takes_tiles(choice, layer) &&
           raster_tiles(NULL, layer, (struct tile_test){tile_is_wall, choice}) > 0;
}

/* The layer with the finest cells that the rule finds walls in, grids before objects; or NULL. */
static const struct layer *wall_layer(const struct choice *choice)
{
    const struct layer *best = NULL;
    for (int i = 0; i < choice->document->layer_count; i++) {
        const struct layer *layer = &choice->document->layers[i];
        const bool better = !best || (layer->kind != OBJECT_LAYER &&
                                      (best->kind == OBJECT_LAYER || layer->cell.x < best->cell.x));
        if (better && finds_in(choice, layer))
            best = layer;
    }
    return best;
}

static int count_covered(const struct raster *raster, const uint8_t *also)
{
    int count = 0;
    for (int i = 0; i < raster->width * raster->height; i++)
        count += raster->covered[i] && also[i];
    return count;
}

static bool looks_like_floor(const struct document *document, const struct layer *first)
{
    struct raster own, others;
    if (!raster_begin(&own, document, document->origin, first->cell))
        return false;
    raster_begin(&others, document, document->origin, first->cell);
    int grids = 0;
    for (int i = 0; i < document->layer_count; i++) {
        const struct layer *layer = &document->layers[i];
        grids += layer_is_grid(layer);
        /* Tiles over an IntGrid are its art. */
        if (layer->kind == first->kind)
            raster_tiles(layer == first ? &own : &others, layer, any_tile);
    }
    const bool floor =
        grids > 1 &&
        (name_has(first->name, "floor ground background") ||
         2 * count_covered(&own, own.covered) > own.width * own.height ||
         2 * count_covered(&others, own.covered) > count_covered(&others, others.covered));
    free(own.covered);
    free(others.covered);
    return floor;
}

static bool find_first(struct choice *choice)
{
    const struct document *document = choice->document;
    const int wanted = document->is_ldtk ? 0 : document->options.level;
    const char *name = document->is_ldtk ? NULL : document->options.level_name;
    int count = 0;
    choice->alone = wanted > 0 || name;
    for (int i = 0; i < document->layer_count; i++) {
        const struct layer *layer = &document->layers[i];
        if (!layer_is_grid(layer) || ++count < wanted || (name && !name_equals(layer->name, name)))
            continue;
        if (!choice->first || (layer->kind == INT_GRID && choice->first->kind != INT_GRID))
            choice->first = layer;
    }
    return choice->first || !choice->alone ||
           FAIL(document->error, "there is no such tile layer; --level takes 1 to %d here", count);
}

static bool check_options(const struct document *document)
{
    const struct level_options *options = &document->options;
    for (int i = 0; i < options->solid_count; i++) {
        bool found = false;
        for (int j = 0; j < document->layer_count; j++) {
            const struct layer *layer = &document->layers[j];
            found |= layer_answers(layer, name_equals, options->solids[i]);
            for (int k = 0; k < layer->object_count; k++)
                found |= object_answers(&layer->objects[k], name_equals, options->solids[i]);
        }
        if (!found)
            return FAIL(document->error,
                        "--solid takes a layer, or objects' name or class, and nothing is called "
                        "'%.60s'; it has %s",
                        options->solids[i], listing_summary(document).chars);
    }
    if (document->missing_tileset && options->walls &&
        options->walls[strspn(options->walls, "0123456789,- ")])
        return FAIL(document->error, "--walls depends on the tileset %s, which is missing",
                    document->missing_tileset);
    return true;
}

static bool refuse_to_guess(const struct document *document, const struct layer *floor)
{
    const struct layer *likely = floor;
    for (int i = document->layer_count - 1; i >= 0; i--) {
        const struct layer *layer = &document->layers[i];
        if (layer != floor && layer_is_grid(layer) && raster_tiles(NULL, layer, any_tile) > 0 &&
            (likely == floor || !name_has(likely->name, WALL_WORDS)))
            likely = layer;
    }
    struct text advice = {"--solid"};
    if (likely)
        text_set(&advice, "an option such as --solid '%.60s'", likely->name);
    if (document->missing_tileset)
        text_add(&advice, ", or restore the missing tileset %.200s", document->missing_tileset);
    return FAIL(document->error,
                "nothing says which cells are walls; choose them with %s; it has %s", advice.chars,
                listing_summary(document).chars);
}

static bool cover(const struct choice *choice, struct raster *raster, struct text *note)
{
    const struct document *document = choice->document;
    struct text names = {0};
    int layers = 0, lost = 0;
    for (int i = 0; i < document->layer_count; i++) {
        const struct layer *layer = &document->layers[i];
        bool used = takes_tiles(choice, layer) &&
                    raster_tiles(raster, layer, (struct tile_test){tile_is_wall, choice}) > 0;
        for (int j = 0; j < layer->object_count; j++) {
            const struct object *object = &layer->objects[j];
            if (!takes_object(choice, layer, object))
                continue;
            if (object->shape == UNKNOWN_SHAPE)
                return FAIL(document->error,
                            "its walls depend on the template %s, which is missing",
                            document->missing_template);
            const int count = raster_object(raster, object);
            if (count < 0)
                return FAIL(document->error,
                            "its objects are too many and too large; draw the walls as tiles");
            lost += count == 0;
            used = true;
        }
        if (used && ++layers <= 6)
            text_list(&names, text_of("'%.60s'", layer->name).chars);
    }
    if (layers == 0)
        text_set(note, "found no walls; it has %s", listing_summary(document).chars);
    else
        text_set(note, "took %s layer%s %s%s for wall%s", takings[choice->rule], plural(layers),
                 names.chars, layers > 6 ? " and more" : "",
                 choice->rule == AS_TOLD ? "" : "; --solid and --walls choose others");
    if (lost > 0)
        text_add(note, "; lost %d object%s too thin to hold a cell's centre", lost, plural(lost));
    return true;
}

bool choose_walls(const struct document *document, struct raster *raster, struct text *note)
{
    struct choice choice = {.document = document};
    if (!find_first(&choice) || !check_options(document))
        return false;
    const bool told = document->options.walls || document->options.solid_count > 0;
    choice.rule = told ? AS_TOLD : choice.alone ? FIRST_LAYER : NAMED_OBJECTS;
    const struct layer *layer = wall_layer(&choice);
    while (!layer && choice.rule < FIRST_LAYER) {
        choice.rule++;
        layer = wall_layer(&choice);
    }
    if (choice.rule == FIRST_LAYER && !choice.alone &&
        (!choice.first || looks_like_floor(document, choice.first)))
        return refuse_to_guess(document, choice.first);
    layer = layer ? layer : choice.first;
    /* The grid follows a layer that is all there is to the walls, wherever that was moved to. */
    struct point origin = document->origin;
    if (layer && layer->kind != OBJECT_LAYER &&
        (document->is_ldtk || choice.alone || choice.rule == FIRST_LAYER ||
         document->layer_count == 1))
        origin = (struct point){origin.x + layer->offset.x, origin.y + layer->offset.y};
    if (!raster_begin(raster, document, origin, layer ? layer->cell : document->cell) ||
        !cover(&choice, raster, note))
        return false;
    if (document->missing_tileset && choice.rule >= COLLIDING_TILES && !told)
        text_add(note, "; the tileset %.200s, which might say otherwise, is missing",
                 document->missing_tileset);
    if (document->missing_template)
        text_add(note, "; the template %.200s is missing", document->missing_template);
    return true;
}
