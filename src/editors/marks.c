/* Where the player, the enemies and the goal are. */
#include "editors/choose.h"

#include "editors/names.h"

#include <string.h>

#define ENEMY_WORDS "enemy enemies"

enum { OBJECTS = 1, OBJECT_LAYERS = 2, TILES = 4, TILE_LAYERS = 8, ANYWHERE = 15 };

struct search {
    name_test *test;
    const char *words;
    unsigned among;
    bool shuns_enemies;
};

/* In each table, the first row that finds anything is taken. */
static const struct search for_player[] = {
    {name_has, "player", OBJECTS, false},
    {name_has, "start spawn", OBJECTS, true},
    {name_has, "player", OBJECT_LAYERS | TILES, true},
    {name_is, "player start spawn", OBJECT_LAYERS | TILE_LAYERS, true},
    {0},
};
static const struct search for_enemies[] = {
    {name_has, ENEMY_WORDS, OBJECTS | OBJECT_LAYERS, false},
    {name_is, ENEMY_WORDS, TILES | TILE_LAYERS, false},
    {0},
};
static const struct search for_goal[] = {{name_is, "goal exit", OBJECTS, false}, {0}};

struct finder {
    const struct document *document;
    struct raster *raster;
    const struct search *search;
    struct map found; /* only its starts, as a list of cells */
};

/* By its layer, its class or the value of a property, as in kind=player. */
static bool tile_answers(const void *context, const struct layer *layer, uint32_t id)
{
    const struct finder *finder = context;
    const struct search *search = finder->search;
    if (id != 0 && search->among & TILE_LAYERS && search->test(layer->name, search->words))
        return true;
    const struct tile *tile =
        search->among & TILES ? layer_tile(finder->document, layer, id) : NULL;
    for (int i = 0; tile && i < tile->property_count; i++)
        if (name_is(tile->properties[i].value, search->words))
            return true;
    return tile && search->test(tile->name, search->words);
}

static void search_layer(struct finder *finder, const struct layer *layer)
{
    const struct search *search = finder->search;
    struct raster *raster = finder->raster;
    const bool whole =
        search->among & OBJECT_LAYERS && layer_answers(layer, search->test, search->words);
    if (search->shuns_enemies && layer_answers(layer, name_has, ENEMY_WORDS))
        return;
    for (int i = 0; i < layer->object_count; i++) {
        const struct object *object = &layer->objects[i];
        if ((whole ||
             (search->among & OBJECTS && object_answers(object, search->test, search->words))) &&
            !(search->shuns_enemies && object_answers(object, name_has, ENEMY_WORDS)))
            map_add_start(&finder->found, raster_place(raster, object));
    }
    const struct tile_test test = {tile_answers, finder};
    if (!(search->among & (TILES | TILE_LAYERS)) || raster_tiles(NULL, layer, test) == 0)
        return;
    memset(raster->covered, 0, (size_t)raster->width * raster->height);
    raster_tiles(raster, layer, test);
    for (int i = 0; i < raster->width * raster->height; i++)
        if (raster->covered[i])
            map_add_start(&finder->found, (struct cell){i % raster->width, i / raster->width});
}

/* A name that was given replaces the table, and must be found. */
static bool find(struct finder *finder, const struct search *table, const char *option,
                 const char *given)
{
    const struct document *document = finder->document;
    const struct search told[] = {{name_equals, given, ANYWHERE, false}, {0}};
    finder->found.start_count = 0;
    for (finder->search = given ? told : table; finder->search->test && !finder->found.start_count;
         finder->search++)
        for (int i = 0; i < document->layer_count; i++)
            search_layer(finder, &document->layers[i]);
    finder->search = NULL;
    return !given || finder->found.start_count > 0 ||
           FAIL(document->error, "%s finds nothing called '%.60s'; it has %s", option, given,
                listing_summary(document).chars);
}

static void place_player(struct map *map, struct cell cell, struct text *note)
{
    if (!map_contains(map, cell)) {
        text_add(note, "; left out the player, who is off the map");
        return;
    }
    map->has_target = true;
    map->target = map_open(map, cell) ? cell : map_nearest_open(map, cell);
    if (!map_open(map, cell))
        text_add(note, "; moved the player out of the wall at %d,%d", cell.x, cell.y);
}

/* In reading order and one to a cell, as the map would be if it were printed and read again. */
static void place_enemies(struct map *map, const struct map *found, uint8_t *taken,
                          struct text *note)
{
    int left_out = 0;
    memset(taken, 0, map_area(map));
    for (int i = 0; i < found->start_count; i++) {
        const struct cell cell = found->starts[i];
        if (map_open(map, cell) && !(map->has_target && cell_equal(cell, map->target)))
            taken[map_index(map, cell)] = 1;
        else
            left_out++;
    }
    for (int i = 0; i < map_area(map); i++)
        if (taken[i])
            map_add_start(map, map_cell(map, i));
    if (left_out > 0)
        text_add(note, "; left out %d %s not on free floor", left_out,
                 left_out == 1 ? "enemy that is" : "enemies that are");
}

bool choose_marks(const struct document *document, struct raster *raster, struct map *map,
                  struct text *note)
{
    struct finder finder = {.document = document, .raster = raster};
    const struct map *found = &finder.found;
    bool ok = find(&finder, for_player, "--player", document->options.player);
    if (found->start_count > 0)
        place_player(map, found->starts[0], note);
    ok = ok && find(&finder, for_enemies, "--enemies", document->options.enemies);
    place_enemies(map, found, raster->covered, note);
    find(&finder, for_goal, NULL, NULL);
    if (found->start_count > 0 && map_contains(map, found->starts[0])) {
        /* A door is often set in the wall. */
        map_add_goal(map, map_open(map, found->starts[0])
                              ? found->starts[0]
                              : map_nearest_open(map, found->starts[0]));
    }
    free(finder.found.starts);
    return ok;
}
