/* The map's objects and tiles, from the document's items. */
#include "editors/choose.h"

#include "base/intern.h"
#include "base/memory.h"
#include "base/parse.h"
#include "editors/names.h"

#include <limits.h>
#include <string.h>

enum {
    MOST_MARKED = 1000, /* a tile that is commoner is part of the ground, unless it has a role */
    MOST_PAINTED = 256, /* a game can ask for every tile of a layer that has no more */
    MOST_NOTED = 64,    /* of a tile with no class, for the note to name it */
};

struct gathering {
    struct document *document;
    struct raster *raster;
    struct map *map;
    struct note *note;
    struct intern_set ids;
    int *owners, owner_capacity; /* the index of the object that has each id */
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

/* Its centre, or its feet if that is in a wall. A path starts on its first point. */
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
    /* A selector may choose it by its layer's properties too. */
    for (int i = 0; i < layer->traits.property_count; i++) {
        const struct property *above = &layer->traits.properties[i];
        strings_add(&object->labels, text_of("%s=%s", above->name, above->value).chars);
    }
    if (item->tile && item->tile->shaped)
        strings_add(&object->labels, SHAPED_TERM);
    for (int i = 0; i < item->traits->property_count; i++) {
        const struct property *from = &item->traits->properties[i];
        if (from->type == VALUE_OBJECT && strcmp(from->value, "0") == 0)
            continue; /* Tiled's reference to none */
        struct object_property *to = object_add_property(object, from->name, from->value);
        to->type = from->type;
        if (from->type == VALUE_BOOLEAN)
            to->number = name_is(from->value, "true");
        if (from->type == VALUE_NUMBER)
            parse_double(from->value, &to->number);
        if (from->type == VALUE_POINTS) {
            to->points = positions_of(raster, IDENTITY, from->points);
            to->point_count = from->points.count;
        }
    }
}

/* Takes the raster's spans, and the cell that it stands in unless that is a polygon's corner. */
static bool take_cells(struct gathering *gathering, struct level_object *object, bool is_polygon)
{
    struct raster *raster = gathering->raster;
    const struct cell own = position_cell(object->at);
    const bool adds_own = !is_polygon || raster->span_count == 0;
    int capacity = 1;
    object->cells = duplicate(&own, 1, sizeof own);
    object->cell_count = adds_own;
    for (const struct span *span = raster->spans; raster->span_count > 0;
         span++, raster->span_count--) {
        if (!document_spend(gathering->document, 4 * (int64_t)(span->end - span->left)))
            return false;
        object->cells =
            grow(object->cells, &capacity, object->cell_count + span->end - span->left, sizeof own);
        for (struct cell cell = {span->left, span->y}; cell.x < span->end; cell.x++)
            if (!adds_own || !cell_equal(cell, own))
                object->cells[object->cell_count++] = cell;
    }
    if (object->cell_count == 1 && !cell_equal(object->cells[0], own))
        object->at = (struct position){object->cells[0].x + 0.5, object->cells[0].y + 0.5};
    return raster_has_room(raster, gathering->document->error);
}

/* Whether nothing need stand for it: it is wall, a route, or a tile that is mere ground. */
static bool is_accounted_for(const struct layer *layer, const struct item *item)
{
    const struct traits *traits = item->traits;
    if (item->is_wall || item->roles)
        return item->is_wall || item->roles & (ROLE_PLAYER | ROLE_GOAL);
    if (item->object)
        return item->object->shape.kind == POLYLINE || item->object->unfit_roles & ROLE_ENEMY ||
               traits_answer(traits, name_has, PATH_WORDS) ||
               name_has(layer->traits.name, PATH_WORDS);
    return !*traits->class && (item->count > MOST_NOTED || traits->property_count == 0 ||
                               traits->properties[0].type != VALUE_TEXT);
}

/* The raster's spans are the cells that it covers. */
static bool add_object(struct gathering *gathering, const struct layer *layer,
                       const struct item *item, struct position at)
{
    struct document *document = gathering->document;
    struct contents *contents = gathering->map->contents;
    const struct traits *traits = item->traits;
    const struct text sort = item_sort(layer, item);
    const char *name = item->object || !*traits->class ? traits->name : traits->class;
    if (!is_on_map(gathering->map, at)) {
        gathering->raster->span_count = 0;
        contents->roles_off_map |= item->roles;
        if (item->roles)
            note_left_out(gathering->note, *name ? name : sort.chars, at.x, at.y, "off the map");
        return true;
    }
    const int traits_count = traits->property_count + traits->tag_count +
                             layer->traits.property_count + layer->traits.tag_count;
    if (!document_spend(document, 128 + 32 * (int64_t)traits_count))
        return false;
    struct level_object *object = contents_add_object(contents, name, sort.chars);
    object->at = at;
    object->tile = item_number(layer, item);
    object->roles = item->roles;
    object->is_start = item->roles & ROLE_ENEMY;
    object->is_taken = is_accounted_for(layer, item);
    describe(gathering->raster, object, layer, item);
    return take_cells(gathering, object, item->object && item->object->shape.kind == POLYGON);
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
    if (item->roles & (ROLE_CLAIMED | ROLE_GOAL))
        raster_trace_object(gathering->raster, drawn, drawn->shape.kind == RECTANGLE);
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
        *GROW_TO(gathering->owners, gathering->owner_capacity, id) = index;
    }
    return true;
}

/* A tile with a class or properties, of which each cell is an object. */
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
    bool ok = true, has_any = is_painted;
    int64_t marked = gathering->map->contents->object_count;
    EACH_ITEM (item, layer) {
        ok = ok && (!item->object || add_drawn(gathering, layer, item));
        marked += is_marked(item) ? item->count : 0;
        has_any |= item->roles || is_marked(item);
    }
    for (struct placed at = {0};
         ok && has_any && !layer->is_derived && layer_next_cell(layer, &at);) {
        const struct item *item = at.item;
        const bool is_offered = marked <= MAX_OBJECTS / 2 &&
                                (is_marked(item) || (is_painted && item->id && !item->is_wall));
        if (!item->roles && !is_offered)
            continue;
        const struct point centre = box_centre(layer_cell_box(layer, &at));
        raster_trace_cell(gathering->raster, layer, &at);
        ok = add_object(gathering, layer, item, raster_position(gathering->raster, centre));
    }
    return ok;
}

/*
 * Points properties at the objects that they name; one that names none stays a text. An object with
 * no path takes that of one it refers to, or else its own longest list of points.
 */
static bool tie_references(struct gathering *gathering)
{
    struct contents *contents = gathering->map->contents;
    const int known = gathering->ids.count;
    bool *borrowed = allocate(contents->object_count, sizeof *borrowed), ok = true;
    for (int i = 0; ok && i < contents->object_count; i++) {
        struct level_object *object = &contents->objects[i];
        struct position *path = NULL;
        int count = 0;
        for (int j = 0, best = 0; j < object->property_count; j++) {
            struct object_property *property = &object->properties[j];
            if (property->type == VALUE_OBJECT) {
                const int id = intern(&gathering->ids, property->text, strlen(property->text));
                property->type = id < known ? VALUE_OBJECT : VALUE_TEXT;
                property->object = id < known ? gathering->owners[id] : 0;
            }
            const struct level_object *other = &contents->objects[property->object];
            const bool lends =
                property->type == VALUE_OBJECT && other->path && !borrowed[property->object];
            const int rank = lends ? INT_MAX : property->point_count;
            if (rank > best) {
                best = rank;
                path = lends ? other->path : property->points;
                count = lends ? other->path_count : property->point_count;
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

bool gather_objects(struct document *document, struct raster *raster, struct map *map,
                    struct note *note)
{
    struct gathering gathering = {document, raster, map, .note = note};
    bool ok = true;
    EACH_LAYER (layer, document)
        ok = ok && add_layer(&gathering, layer);
    ok = ok && tie_references(&gathering);
    for (int i = 0; ok && document->options.claimed_count > 0 && i < document->layer_count; i++) {
        const struct layer *layer = document_layer_up(document, i);
        ok = layer->kind == OBJECT_LAYER || layer->is_derived || keep_tiles(&gathering, layer);
    }
    intern_set_free(&gathering.ids);
    free(gathering.owners);
    return ok;
}
