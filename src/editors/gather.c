/* The map's objects and tiles, and from them its target, starts and goals. */
#include "editors/choose.h"

#include "base/counts.h"
#include "base/memory.h"
#include "base/parse.h"
#include "editors/names.h"
#include "map/selector.h"

#include <string.h>

enum {
    MOST_MARKED = 1000, /* a tile that is commoner is part of the ground, unless it has a role */
    MOST_PAINTED = 256, /* a game can ask for every tile of a layer that has no more */
    MOST_NAMED = 3,     /* in the note */
};

/* The kinds of exit that a level often has several of, so that they are only suggested. */
#define WAY_OUT_WORDS                                                                              \
    "stairs ladder teleporter teleport warp transition transitions portal winning finish"

struct gathering {
    struct document *document;
    struct raster *raster; /* `covered` has the roles of each cell */
    struct map *map;
    struct note *note;
    struct intern_set ids;
    int *owners, owner_capacity; /* the index of the object that has each id */
    struct counts enemies, goals;
    int players, misplaced;
};

static bool is_on_map(const struct map *map, struct position at)
{
    return at.x >= 0 && at.y >= 0 && at.x < map->width && at.y < map->height;
}

static struct position *positions_of(const struct raster *raster, struct transform transform,
                                     struct points points)
{
    struct position *positions = allocate(points.count, sizeof *positions);
    for (int i = 0; i < points.count; i++)
        positions[i] = raster_position(raster, transform_point(transform, points.items[i]));
    return positions;
}

/* Under its centre; or where its feet are, if that is in a wall. A path starts on its first point.
 */
static struct position place_of(const struct gathering *gathering, const struct item *item)
{
    const struct shape *shape = &item->object->shape;
    const struct raster *raster = gathering->raster;
    const struct map *map = gathering->map;
    if (shape->kind == POLYLINE || (shape->kind == POLYGON && item->roles & ROLE_CLAIMED))
        return raster_position(raster, transform_point(shape->transform, shape->points.items[0]));
    const struct position centre = raster_position(raster, shape_centre(shape)),
                          feet = {centre.x, raster_position(raster, shape_box(shape).high).y - 0.5};
    const bool is_buried = !is_on_map(map, centre) || !map_open(map, position_cell(centre));
    return is_buried && !item->is_wall && feet.y > centre.y && is_on_map(map, feet) &&
                   map_open(map, position_cell(feet))
               ? feet
               : centre;
}

static void add_labels(struct level_object *object, const struct traits *traits)
{
    if (*traits->name)
        strings_add(&object->labels, traits->name);
    if (*traits->class)
        strings_add(&object->labels, traits->class);
    for (int i = 0; i < traits->tag_count; i++)
        strings_add(&object->labels, traits->tags[i]);
}

static void describe(const struct raster *raster, struct level_object *object,
                     const struct layer *layer, const struct item *item)
{
    add_labels(object, item->traits);
    add_labels(object, &layer->traits);
    /* These choose it, yet are not its own properties. */
    for (int i = 0; i < layer->traits.property_count; i++)
        strings_add(&object->labels, text_of("%s=%s", layer->traits.properties[i].name,
                                             layer->traits.properties[i].value)
                                         .chars);
    if (item->tile && item->tile->shaped)
        strings_add(&object->labels, SHAPED_TERM);
    for (int i = 0; i < item->traits->property_count; i++) {
        const struct property *from = &item->traits->properties[i];
        struct object_property *to = object_add_property(object, from->name, from->value);
        to->type = from->type;
        if (from->type == VALUE_BOOLEAN)
            to->number = name_is(from->value, "true");
        if (from->type == VALUE_NUMBER && !parse_double(from->value, &to->number))
            to->type = VALUE_TEXT;
        if (from->type == VALUE_POINTS) {
            to->points = positions_of(raster, IDENTITY, from->points);
            to->point_count = from->points.count;
        }
    }
}

/* Takes the raster's spans, and the cell that it stands in. */
static bool take_cells(struct gathering *gathering, struct level_object *object)
{
    struct raster *raster = gathering->raster;
    const struct cell own = position_cell(object->at);
    int capacity = object->cell_count = 1;
    object->cells = duplicate(&own, 1, sizeof own);
    for (const struct span *span = raster->spans; raster->span_count > 0;
         span++, raster->span_count--) {
        if (!document_spend(gathering->document, 4 * (int64_t)(span->end - span->left)))
            return false;
        object->cells =
            grow(object->cells, &capacity, object->cell_count + span->end - span->left, sizeof own);
        for (struct cell cell = {span->left, span->y}; cell.x < span->end; cell.x++)
            if (!cell_equal(cell, own))
                object->cells[object->cell_count++] = cell;
    }
    return raster_has_room(raster, gathering->document->error);
}

static void note_misplaced(struct gathering *gathering, const char *name, struct position at,
                           const char *where)
{
    if (++gathering->misplaced <= MOST_NAMED)
        text_add(&gathering->note->remarks, "; left out '%.30s' at %.0f,%.0f, which is %s", name,
                 floor(at.x) + 0.0, floor(at.y) + 0.0, where);
}

static const char *name_of(const struct level_object *object)
{
    return *object->name ? object->name : object->sort;
}

/* As an option would choose it, which may be by more than its sort. */
static void keep_selector(char **selector, const struct level_object *object)
{
    if (!*selector) {
        *selector = string_copy(object->sort);
    } else if (!selector_chooses(*selector, object)) {
        const struct text longer = text_of("%s,%s", *selector, object->sort);
        free(*selector);
        *selector = string_copy(longer.chars);
    }
}

static void take_player(struct gathering *gathering, struct level_object *object)
{
    struct map *map = gathering->map;
    const struct cell cell = position_cell(object->at);
    object->is_taken = true;
    if (gathering->players++ > 0)
        return;
    map->has_target = true;
    map->target = map_nearest_open(map, cell);
    map->contents->player =
        string_copy(*object->name ? selector_for_name(object->name).chars : object->sort);
    text_set(&gathering->note->player, "'%.30s' at %d,%d", name_of(object), map->target.x,
             map->target.y);
    if (!map_open(map, cell))
        text_add(&gathering->note->remarks, "; moved the player out of the wall at %d,%d", cell.x,
                 cell.y);
}

static void take_goal(struct gathering *gathering, struct level_object *object)
{
    struct map *map = gathering->map;
    bool has_floor = false;
    for (int i = 0; i <= object->cell_count && !(i == object->cell_count && has_floor); i++) {
        /* A door is often set in the wall. */
        const struct cell cell =
            i < object->cell_count ? object->cells[i] : map_nearest_open(map, object->cells[0]);
        uint8_t *roles = &gathering->raster->covered[map_index(map, cell)];
        has_floor |= map_open(map, cell);
        if (map_open(map, cell) && !(*roles & ROLE_GOAL))
            map_add_goal(map, cell);
        *roles |= ROLE_GOAL;
    }
    object->is_taken = true;
    counts_add(&gathering->goals, object->sort, 1);
    keep_selector(&map->contents->goal, object);
    text_set(&gathering->note->goal, "'%.30s' at %d,%d", name_of(object), map->goals[0].x,
             map->goals[0].y);
}

static void take_roles(struct gathering *gathering, struct level_object *object, unsigned roles)
{
    const struct map *map = gathering->map;
    const struct cell cell = position_cell(object->at);
    if (roles & ROLE_PLAYER)
        take_player(gathering, object);
    if (roles & ROLE_GOAL)
        take_goal(gathering, object);
    else if (!gathering->note->likely_goal.chars[0] && !roles &&
             name_has(name_of(object), WAY_OUT_WORDS))
        text_set(&gathering->note->likely_goal, "%s", object->sort);
    object->is_start =
        roles & ROLE_ENEMY && !(roles & ROLE_PLAYER && cell_equal(cell, map->target));
    if (object->is_start && map_open(map, cell)) {
        gathering->raster->covered[map_index(map, cell)] |= ROLE_ENEMY;
        counts_add(&gathering->enemies, object->sort, 1);
    } else if (object->is_start && gathering->document->options.claimed_count == 0) {
        note_misplaced(gathering, name_of(object), object->at, "in a wall");
    }
}

/* The raster's spans are the cells that it covers. */
static bool add_object(struct gathering *gathering, const struct layer *layer,
                       const struct item *item, struct position at)
{
    struct document *document = gathering->document;
    struct contents *contents = gathering->map->contents;
    const struct traits *traits = item->traits;
    const struct text sort = item_sort(layer, item);
    const char *name = *traits->name || item->object ? traits->name : traits->class;
    if (!is_on_map(gathering->map, at)) {
        gathering->raster->span_count = 0;
        if (item->roles)
            note_misplaced(gathering, *name ? name : sort.chars, at, "off the map");
        return true;
    }
    const int traits_count = traits->property_count + traits->tag_count +
                             layer->traits.property_count + layer->traits.tag_count;
    if (!document_spend(document, 128 + 32 * (int64_t)traits_count))
        return false;
    struct level_object *object = contents_add_object(contents, name, sort.chars);
    object->at = at;
    object->tile = item_number(layer, item);
    object->is_taken =
        item->is_wall ||
        (!item->roles &&
         (item->object ? name_has(sort.chars, PATH_WORDS) || item->object->shape.kind == POLYLINE
                       : !*traits->class && (traits->property_count == 0 ||
                                             traits->properties[0].type != VALUE_TEXT)));
    describe(gathering->raster, object, layer, item);
    if (!take_cells(gathering, object))
        return false;
    take_roles(gathering, object, item->roles);
    return true;
}

static bool add_drawn(struct gathering *gathering, const struct layer *layer,
                      const struct item *item)
{
    const struct object *drawn = item->object;
    const struct map *map = gathering->map;
    struct contents *contents = map->contents;
    const bool is_bare_wall =
        item->is_wall && !item->roles &&
        (!*item->traits->name || name_is(item->traits->name, ANY_WALL_WORD)) &&
        (!*item->traits->class || name_is(item->traits->class, ANY_WALL_WORD));
    if (drawn->is_scenery || is_bare_wall)
        return true;
    struct position at = place_of(gathering, item);
    if (!item->roles && drawn->shape.points.count > 0) /* another may follow it onto the map */
        at = (struct position){fmin(fmax(at.x, 0), map->width - 0.5),
                               fmin(fmax(at.y, 0), map->height - 0.5)};
    const bool is_route = drawn->shape.kind == POLYGON && item->roles & ROLE_ENEMY;
    if (item->roles & (ROLE_CLAIMED | ROLE_GOAL) && !is_route)
        raster_trace_object(gathering->raster, drawn, drawn->shape.kind != POLYLINE);
    const int index = contents->object_count;
    if (!add_object(gathering, layer, item, at))
        return false;
    if (index == contents->object_count)
        return true;
    struct level_object *object = &contents->objects[index];
    object->degrees = drawn->degrees;
    if (drawn->shape.points.count > 0) {
        object->path = positions_of(gathering->raster, drawn->shape.transform, drawn->shape.points);
        object->path_count = drawn->shape.points.count;
    }
    if (*drawn->id) {
        const int id = intern(&gathering->ids, drawn->id, strlen(drawn->id));
        gathering->owners =
            grow(gathering->owners, &gathering->owner_capacity, id + 1, sizeof index);
        gathering->owners[id] = index;
    }
    return true;
}

static bool is_marked(const struct item *item)
{
    return item->tile && !item->is_wall && item->count <= MOST_MARKED &&
           !name_has(item->traits->class, FLOOR_WORDS) &&
           (*item->traits->class || item->traits->property_count > 0);
}

static bool add_layer(struct gathering *gathering, const struct layer *layer)
{
    const bool is_painted = gathering->document->options.claimed_count > 0 &&
                            layer_is_grid(layer) && layer_filled(layer) <= MOST_PAINTED;
    bool ok = true;
    int64_t marked = gathering->map->contents->object_count;
    EACH_ITEM(item, layer)
    {
        ok = ok && (!item->object || add_drawn(gathering, layer, item));
        marked += is_marked(item) ? item->count : 0;
    }
    for (struct placed at = {0}; ok && !layer->unlisted && layer_next_cell(layer, &at);) {
        const struct item *item = at.item;
        const bool is_spare = marked <= MAX_OBJECTS / 2 &&
                              (is_marked(item) || (is_painted && item->id && !item->is_wall));
        if (!item->roles && !is_spare)
            continue;
        const struct box box = layer_cell_box(layer, &at);
        raster_trace_cell(gathering->raster, layer, &at);
        ok = add_object(
            gathering, layer, item,
            raster_position(gathering->raster, (struct point){(box.low.x + box.high.x) / 2,
                                                              (box.low.y + box.high.y) / 2}));
    }
    return ok;
}

/* A reference to nothing stays a text. Each takes a path that it refers to, or else a list of
 * points. */
static bool tie_references(struct gathering *gathering)
{
    struct contents *contents = gathering->map->contents;
    const int known = gathering->ids.count;
    bool *borrowed = allocate(contents->object_count, sizeof *borrowed), ok = true;
    for (int i = 0; ok && i < contents->object_count; i++) {
        struct level_object *object = &contents->objects[i];
        const struct position *path = NULL;
        int count = 0;
        for (int j = object->property_count - 1; j >= 0; j--) {
            const struct object_property *property = &object->properties[j];
            if (property->type == VALUE_POINTS && property->point_count >= count) {
                path = property->points;
                count = property->point_count;
            }
        }
        for (int j = object->property_count - 1; j >= 0; j--) {
            struct object_property *property = &object->properties[j];
            if (property->type != VALUE_OBJECT)
                continue;
            const int id = intern(&gathering->ids, property->text, strlen(property->text));
            property->type = id < known ? VALUE_OBJECT : VALUE_TEXT;
            property->object = id < known ? gathering->owners[id] : 0;
            struct level_object *other = &contents->objects[property->object];
            if (id < known && other->path && !borrowed[property->object]) {
                path = other->path;
                count = other->path_count;
            }
        }
        ok = document_spend(gathering->document, 4 * (int64_t)count);
        borrowed[i] = ok && path && !object->path;
        if (borrowed[i]) {
            object->path = duplicate(path, count, sizeof *path);
            object->path_count = count;
        }
    }
    free(borrowed);
    return ok;
}

static bool keep_tiles(const struct gathering *gathering, const struct layer *layer)
{
    struct raster *raster = gathering->raster;
    struct tile_layer *kept =
        contents_add_layer(gathering->map->contents, layer->traits.name, map_area(gathering->map));
    for (struct placed at = {0}; kept && layer_next_cell(layer, &at);) {
        if (at.item->id)
            raster_trace_cell(raster, layer, &at);
        for (const struct span *span = raster->spans; raster->span_count > 0;
             span++, raster->span_count--)
            for (int x = span->left; x < span->end; x++)
                kept->tiles[span->y * raster->width + x] = item_number(layer, at.item);
    }
    return kept ||
           FAIL(gathering->document->error, "it has too many layers of this size for a game");
}

/* In reading order and one to a cell, as the map would be if it were printed and read again. */
static void finish(struct gathering *gathering)
{
    struct map *map = gathering->map;
    struct note *note = gathering->note;
    for (int i = 0; i < map_area(map); i++) {
        if (!(gathering->raster->covered[i] & ROLE_ENEMY))
            continue;
        const struct cell cell = map_cell(map, i);
        if (map->has_target && cell_equal(cell, map->target))
            note_misplaced(gathering, "an enemy", (struct position){cell.x, cell.y},
                           "on the player");
        else
            map_add_start(map, cell);
    }
    note->enemies = counts_text(&gathering->enemies, MOST_NAMED);
    if (gathering->goals.names.count > 1 ||
        (gathering->goals.names.count == 1 && gathering->goals.times[0] > 1))
        note->goal = counts_text(&gathering->goals, MOST_NAMED);
    if (gathering->players > 1)
        text_add(&note->player, " (the first of %d)", gathering->players);
    if (gathering->misplaced > MOST_NAMED)
        text_add(&note->remarks, ", and %d more", gathering->misplaced - MOST_NAMED);
}

bool gather_objects(struct document *document, struct raster *raster, struct map *map,
                    struct note *note)
{
    struct gathering gathering = {document, raster, map, .note = note};
    bool ok = true;
    memset(raster->covered, 0, map_area(map));
    EACH_LAYER(layer, document)
    ok = ok && add_layer(&gathering, layer);
    ok = ok && tie_references(&gathering);
    for (int i = 0; ok && document->options.claimed_count > 0 && i < document->layer_count; i++) {
        const struct layer *layer = document_layer_up(document, i);
        ok = layer->kind == OBJECT_LAYER || layer->unlisted || keep_tiles(&gathering, layer);
    }
    finish(&gathering);
    intern_set_free(&gathering.ids);
    free(gathering.owners);
    counts_free(&gathering.enemies);
    counts_free(&gathering.goals);
    return ok;
}
