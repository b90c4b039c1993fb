#include "editors/godot_tileset.h"

#include "base/memory.h"
#include "editors/names.h"

#include <string.h>

enum { MOST_DATA_LAYERS = 64, ANY_AUTOTILE = -1 };

/* What the tiles' physics_layer_N and custom_data_N stand for. */
struct data_layers {
    uint32_t collision[MOST_DATA_LAYERS];
    const char *names[MOST_DATA_LAYERS];
};

/* Steps over a property's name as far as a pattern goes, in which # takes a number. */
static const char *match(const char *name, const char *pattern, int32_t *numbers)
{
    for (; *pattern; pattern++) {
        char *end = NULL;
        if (*pattern != '#' && *name++ != *pattern)
            return NULL;
        if (*pattern != '#')
            continue;
        const long number = strtol(name, &end, 10);
        if (end == name || number < 0 || number > INT32_MAX)
            return NULL;
        *numbers++ = (int32_t)number;
        name = end;
    }
    return name;
}

static bool matches(const char *name, const char *pattern, int32_t *numbers)
{
    const char *rest = match(name, pattern, numbers);
    return rest && !*rest;
}

static struct godot_tile *tile_at(struct godot_tileset *set, struct tile_key key)
{
    struct godot_tile *tile =
        GROW_TO(set->tiles, set->capacity, intern(&set->keys, &key, sizeof key));
    if (!tile->name)
        *tile = (struct godot_tile){key, .name = ""};
    return tile;
}

int tileset_find(struct godot_tileset *set, struct tile_key key)
{
    const int count = set->keys.count;
    const struct godot_tile *tile = tile_at(set, key);
    const int index = (int)(tile - set->tiles);
    if (index < count)
        return index;
    const struct godot_tile whole =
        *tile_at(set, (struct tile_key){key.source, .alternative = ANY_AUTOTILE});
    set->tiles[index] = (struct godot_tile){key, whole.name, whole.layers, .span = whole.span};
    return index;
}

uint32_t tileset_number(const struct godot_tileset *set, int index)
{
    enum { FIRST_SPARE = 260000000 }; /* which leaves room for MOST_NODES more in TILE_BITS */
    const struct tile_key key = set->tiles[index].key;
    if (key.alternative >= 26 || key.source >= 1000 || key.x >= 100 || key.y >= 100)
        return FIRST_SPARE + index;
    return ((key.alternative * 1000 + key.source) * 100 + key.x) * 100 + key.y;
}

/* An autotile's shapes belong each to one of its parts. A single tile's belong to all of it. */
static void read_godot3(struct godot_tileset *set, struct godot_value section)
{
    int32_t id = 0, autotile = -1;
    EACH_CHILD (property, section_properties(section.node)) {
        const char *what = match(property->name, "#/", &id);
        if (!what)
            continue;
        struct godot_tile *whole = tile_at(set, (struct tile_key){id, .alternative = ANY_AUTOTILE});
        /* A tile that nobody named is called after its picture. */
        if (strcmp(what, "name") == 0 && property->text && !strchr(property->text, '.'))
            whole->name = property->text;
        const char *region = call_arguments(property);
        if (strcmp(what, "region") == 0 && arguments_take_point(&region, &(struct point){0}))
            arguments_take_point(&region, &whole->span);
        if (name_is(what, "tile_mode is_autotile") &&
            name_is(property->text ? property->text : "", "1 2 true")) {
            autotile = id;
            whole->span = (struct point){0};
        }
        const char *name = whole->name;
        EACH_CHILD (shape, strcmp(what, "shapes") == 0 ? property : NULL) {
            const struct point part = value_point(
                (struct godot_value){node_child(shape, "autotile_coord"), NULL}, (struct point){0});
            const struct tile_key key = {id, (uint16_t)(int64_t)part.x, (uint16_t)(int64_t)part.y,
                                         0};
            struct godot_tile *tile = autotile == id ? tile_at(set, key) : whole;
            tile->name = name;
            if (!*node_text(shape, "shape")) /* else it is null */
                tile->layers = UINT32_MAX;
        }
    }
}

static void add_polygon(struct godot_tile *tile, const struct node *points, uint32_t layers)
{
    const char *cursor = call_arguments(points);
    int count = 0;
    for (struct point point; arguments_take_point(&cursor, &point); count++)
        tile->span = (struct point){fmax(tile->span.x, 2 * fabs(point.x)),
                                    fmax(tile->span.y, 2 * fabs(point.y))};
    tile->layers |= count >= 3 ? layers : 0;
}

/* An atlas, or a collection of scenes. */
static bool read_source(struct godot_tileset *set, struct godot_project *project, int32_t id,
                        struct godot_value source, const struct data_layers *layers)
{
    EACH_CHILD (property, section_properties(source.node)) {
        int32_t at[3], layer[2];
        if (!project_spend(project, 1 + (property->first ? property->first->length / 64 : 0)))
            return false;
        if (matches(property->name, "scenes/#/scene", at))
            tile_at(set, (struct tile_key){id, .alternative = at[0]})->scene =
                (struct godot_value){property, source.file};
        const char *what = match(property->name, "#:#/#", at);
        if (!what)
            continue;
        struct godot_tile *tile = tile_at(set, (struct tile_key){id, at[0], at[1], at[2]});
        if (matches(what, "/physics_layer_#/polygon_#/points", layer) &&
            layer[0] < MOST_DATA_LAYERS)
            add_polygon(tile, property, layers->collision[layer[0]]);
        if (matches(what, "/custom_data_#", layer) && layer[0] < MOST_DATA_LAYERS &&
            layers->names[layer[0]])
            value_add_property(project->document, &tile->data, layers->names[layer[0]],
                               (struct godot_value){property, source.file});
    }
    return true;
}

static bool read_godot4(struct godot_tileset *set, struct godot_project *project,
                        struct godot_value section)
{
    struct data_layers layers = {0};
    for (int i = 0; i < MOST_DATA_LAYERS; i++)
        layers.collision[i] = 1;
    int32_t number = 0;
    EACH_CHILD (property, section_properties(section.node)) {
        const struct godot_value value = {property, section.file};
        if (matches(property->name, "physics_layer_#/collision_layer", &number) &&
            number < MOST_DATA_LAYERS)
            layers.collision[number] = value_bits(value);
        if (matches(property->name, "custom_data_layer_#/name", &number) &&
            number < MOST_DATA_LAYERS)
            layers.names[number] = property->text;
    }
    EACH_CHILD (property, section_properties(section.node)) {
        struct godot_value source;
        if (matches(property->name, "sources/#", &number) &&
            !(project_follow(project, (struct godot_value){property, section.file}, &source) &&
              read_source(set, project, number, source, &layers)))
            return false;
    }
    return true;
}

bool tileset_read(struct godot_tileset *set, struct godot_project *project,
                  struct godot_value section)
{
    if (section.node && section.file->format > 2)
        return read_godot4(set, project, section);
    read_godot3(set, section);
    return true;
}

void tileset_free(struct godot_tileset *set)
{
    for (int i = 0; i < set->keys.count; i++)
        traits_free(&set->tiles[i].data);
    free(set->tiles);
    intern_set_free(&set->keys);
}
