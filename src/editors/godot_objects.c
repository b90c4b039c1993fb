/* Which nodes of a scene are the level's objects, and what is known of each. */
#include "editors/godot.h"

#include "base/memory.h"
#include "editors/names.h"
#include "editors/raster.h"
#include "map/selector.h"

#include <string.h>

#define MARKERS "Marker2D Position2D"
#define MOVING_BODIES "CharacterBody2D KinematicBody2D RigidBody2D"

struct object_reader {
    struct godot_scene *scene;
    struct document *document;
    struct godot_player player;
    struct transform frame;
    struct layer *layer;
    int *objects; /* for each node, the index of the object that it is or is a part of; or -1 */
};

static bool is_object(const struct godot_node *node)
{
    if (!node->parent || node->is_overlay || !godot_has_place(node))
        return false;
    if (node->scene || node->owner)
        return node->scene;
    /* Any plain node will do to mark a place. */
    return godot_is(node,
                    MARKERS " " MOVING_BODIES " Path2D StaticBody2D AnimatableBody2D Area2D") ||
           (godot_is(node, "Node2D Sprite Sprite2D") && !node->first &&
            name_has(node->name, "player start spawn exit goal"));
}

/* A plain node that only gathers those that a level puts in it. */
static bool is_folder(const struct godot_node *node)
{
    return node->parent && node->first && godot_is(node, "Node Node2D YSort") &&
           node->first->owner != node;
}

/* Whether it is part of another object, as a hit box is. What a room holds is not. */
static bool is_part(const struct godot_node *node)
{
    return node->owner && !node->owner->holds_tiles && !godot_is(node, MOVING_BODIES);
}

void godot_add_tags(struct traits *traits, const struct godot_node *node)
{
    for (const struct godot_source *source = node->sources; source; source = source->older)
        EACH_CHILD (group, node_child(section_header(source->section.node), "groups"))
            traits_add_tag(traits, group->text ? group->text : "");
    if (node->is_painted)
        traits_add_tag(traits, (node = node->parent)->name);
    while (node->parent && is_folder(node->parent))
        traits_add_tag(traits, (node = node->parent)->name);
}

/* By its name; a body that moves, also by its file or a group. */
static bool may_be_player(const struct godot_node *node, const char *selector)
{
    struct traits traits = {node->name, .class = node->scene ? node->scene->stem : ""};
    godot_add_tags(&traits, node);
    bool may = false;
    if (selector)
        may = traits_are_chosen(&traits, selector);
    else if (godot_is(node, MOVING_BODIES))
        may = traits_answer(&traits, name_is, "player") || name_has(node->name, "player");
    else
        may = name_has(node->name, "player") && !is_part(node) &&
              !godot_is(node, "Path2D StaticBody2D") &&
              !name_has(node->name, NOT_PLAYER_WORDS " sensor trigger zone area camera");
    traits_free(&traits);
    return may;
}

struct godot_player godot_find_player(const struct godot_scene *scene)
{
    const char *selector = scene->project.document->options.player;
    for (int i = 0; i < scene->node_count; i++) {
        const struct godot_node *node = scene->nodes[i], *body = node;
        if (!is_object(node) || !may_be_player(node, selector))
            continue;
        if (!godot_is(node, MOVING_BODIES))
            for (body = node->first; body && !godot_is(body, MOVING_BODIES);)
                body = body->next;
        if (!body)
            return (struct godot_player){node, .mask = UINT32_MAX};
        return (struct godot_player){node, value_bits(godot_get(body, "collision_mask")),
                                     value_bits(godot_get(body, "collision_layer"))};
    }
    return (struct godot_player){.mask = UINT32_MAX};
}

static const char *id_of(struct object_reader *reader, const struct godot_node *node)
{
    return document_keep(reader->document, text_of("%d", node->number + 1).chars);
}

/* Adds the places of a Path2D, or the one place of any other node. */
static bool add_places(struct object_reader *reader, const struct godot_node *node,
                       struct points *points)
{
    const int first = points->count;
    if (!godot_is(node, "Path2D"))
        points_add(points, node->world.origin);
    else if (!godot_read_path(&reader->scene->project, node, points))
        return false;
    for (int i = first; i < points->count; i++)
        points->items[i] = transform_point(reader->frame, points->items[i]);
    return true;
}

static struct godot_node *node_named(struct object_reader *reader, struct godot_node *from,
                                     const struct node *value)
{
    return value && value->first && node_is(value->first, "NodePath")
               ? godot_find(reader->scene, from, call_arguments(value))
               : NULL;
}

/* A node that is no object is referred to by its name, or as its points if it is a Path2D. */
static bool add_reference(struct object_reader *reader, struct traits *traits, const char *name,
                          const struct godot_node *other)
{
    if (is_object(other)) {
        traits_add_property(traits, name, id_of(reader, other), VALUE_OBJECT);
        return true;
    }
    const bool is_path = godot_is(other, "Path2D");
    struct points *points =
        &traits_add_property(traits, name, other->name, is_path ? VALUE_POINTS : VALUE_TEXT)
             ->points;
    return !is_path || add_places(reader, other, points);
}

static bool add_variable(struct object_reader *reader, struct traits *traits,
                         struct godot_node *node, const char *name, struct godot_value value)
{
    const struct godot_node *other = node_named(reader, node, value.node);
    if (other)
        return add_reference(reader, traits, name, other);
    if (node_named(reader, node, value.node->first)) {
        struct points *points = &traits_add_property(traits, name, "", VALUE_POINTS)->points;
        EACH_CHILD (item, value.node)
            if ((other = node_named(reader, node, item)) && !add_places(reader, other, points))
                return false;
        return true;
    }
    value_add_property(reader->document, traits, name, value);
    return true;
}

/* A section that makes a node has the engine's own properties first, and then the script. */
static bool add_variables(struct object_reader *reader, struct traits *traits,
                          struct godot_node *node)
{
    static const char engine_properties[] =
        "script position rotation scale skew visible modulate self_modulate z_index z_as_relative "
        "y_sort_enabled top_level light_mask material texture collision_layer collision_mask "
        "process_mode pause_mode unique_name_in_owner editor_description __meta__ tile_data "
        "tile_map_data tile_set";
    for (const struct godot_source *source = node->sources; source; source = source->older) {
        bool is_scripted = !node_child(section_header(source->section.node), "type");
        EACH_CHILD (property, section_properties(source->section.node)) {
            const bool is_metadata = strncmp(property->name, "metadata/", 9) == 0;
            const char *name = property->name + (is_metadata ? 9 : 0);
            is_scripted |= node_is(property, "script");
            if (is_metadata ? *name == '_'
                            : !is_scripted || strchr(name, '/') || name_is(name, engine_properties))
                continue;
            if (!project_spend(&reader->scene->project, traits->property_count / 8))
                return false;
            if (!traits_property(traits, name) &&
                !add_variable(reader, traits, node, name,
                              (struct godot_value){property, source->section.file}))
                return false;
        }
    }
    return true;
}

/* The Path2D that it rides on, or that it has for a child. */
static const struct godot_node *path_beside(const struct godot_node *node)
{
    const struct godot_node *above = node->parent;
    if (godot_is(above, "PathFollow2D") && above->parent)
        above = above->parent;
    if (godot_is(above, "Path2D"))
        return above;
    for (const struct godot_node *child = node->first; child && !node->holds_tiles;
         child = child->next)
        if (godot_is(child, "Path2D"))
            return child;
    return NULL;
}

static bool add_shapes(struct object_reader *reader, const struct godot_node *body,
                       struct shapes *shapes)
{
    const int first = shapes->count;
    const bool ok = godot_read_shapes(&reader->scene->project, body, shapes);
    for (int i = first; i < shapes->count; i++)
        shapes->items[i].transform = transform_within(reader->frame, shapes->items[i].transform);
    return ok;
}

/* An area that is larger than a cell, such as a wide exit, covers what its shape does. */
static bool place(struct object_reader *reader, struct object *object,
                  const struct godot_node *node)
{
    const struct transform own = transform_within(reader->frame, node->world);
    object->degrees = round(atan2(own.across.y, own.across.x) * 180 / M_PI * 100) / 100;
    object->shape.transform.origin = own.origin;
    if (godot_is(node, "Path2D")) {
        if (!add_places(reader, node, &object->shape.points))
            return false;
        if (object->shape.points.count > 0)
            object->shape = (struct shape){POLYLINE, IDENTITY, .points = object->shape.points};
        shape_fit_box(&object->shape);
    }
    struct shapes shapes = {0};
    const bool ok = !godot_is(node, "Area2D") || node == reader->player.node ||
                    add_shapes(reader, node, &shapes);
    if (shapes.count == 1) {
        const struct box box = shape_box(shapes.items);
        const struct point cell = reader->document->cell;
        if (box.high.x - box.low.x > cell.x || box.high.y - box.low.y > cell.y)
            object->shape = shapes.items[--shapes.count];
    }
    shapes_free(&shapes);
    return ok;
}

/* The roles that its names might suggest, but that it cannot have. */
static unsigned unfit_roles(const struct object_reader *reader, const struct godot_node *node)
{
    const struct godot_node *player = reader->player.node;
    if (node == player)
        return ROLE_ENEMY;
    if (is_part(node) || is_folder(node) || node->holds_tiles || godot_is(node, "Path2D"))
        return ROLE_PLAYER | ROLE_ENEMY | ROLE_GOAL;
    return player || node->scene || godot_is(node, "Area2D StaticBody2D") ? ROLE_PLAYER : 0;
}

static bool add_object(struct object_reader *reader, struct godot_node *node)
{
    struct object *object = layer_add_object(reader->layer);
    struct traits *traits = &object->traits;
    object->id = id_of(reader, node);
    object->unfit_roles = unfit_roles(reader, node);
    traits->name = node->name;
    if (node->scene)
        traits->class = node->scene->stem;
    else if (godot_is(node, "Path2D"))
        traits->class = node->type;
    else if (strncmp(node->name, node->type, strlen(node->type)) == 0 && is_folder(node->parent))
        traits->class = node->parent->name; /* it has kept the name that the editor gave it */
    godot_add_tags(traits, node);
    traits_add_tag(traits, node->type);
    const struct godot_node *path = path_beside(node);
    return place(reader, object, node) && add_variables(reader, traits, node) &&
           (!path || traits_property(traits, "path") ||
            add_reference(reader, traits, "path", path));
}

static bool is_claimed(const struct object_reader *reader, const struct godot_node *node)
{
    const struct level_options *options = &reader->document->options;
    for (int i = 0; is_object(node) && i < options->claimed_count; i++)
        if (traits_are_chosen(&reader->layer->objects[reader->objects[node->number]].traits,
                              options->claimed[i]))
            return true;
    return false;
}

/* A static body is the nearest object's, or that of an instance round it which a kind selects. */
static bool add_body(struct object_reader *reader, const struct godot_node *body)
{
    const struct godot_node *holder = body;
    while (holder && !is_claimed(reader, holder))
        holder = holder->owner;
    const int index = reader->objects[(holder ? holder : body)->number];
    if (!holder && !is_object(body) && (index < 0 || (body->owner && body->owner->holds_tiles))) {
        struct object *scenery = layer_add_object(reader->layer);
        scenery->is_scenery = true;
        return add_shapes(reader, body, &scenery->body);
    }
    return add_shapes(reader, body, &reader->layer->objects[index].body);
}

/* Godot 4 takes a disabled body out of its physics, unless the body asks to stay. */
static bool is_switched_off(const struct godot_node *body)
{
    enum { DISABLED = 4, REMOVE = 0 };
    return value_number(godot_get(body, "process_mode"), 0) == DISABLED &&
           value_number(godot_get(body, "disable_mode"), REMOVE) == REMOVE;
}

/* Only Godot 3 also asks whether a wall's mask meets the player's layers. */
static void remark_on_mask(const struct object_reader *reader, const struct godot_node *node)
{
    struct document *document = reader->document;
    if (!document->remark && node->sources->section.file->format == 2 &&
        value_bits(godot_get(node, "collision_mask")) & reader->player.layers)
        document->remark = document_keep(
            document, text_of("left '%.30s' as floor, though in Godot 3 its own collision_mask "
                              "lets it stop the player (add its layer to the player's mask)",
                              node->name)
                          .chars);
}

bool godot_add_objects(struct godot_scene *scene, struct godot_player player,
                       struct transform frame)
{
    struct document *document = scene->project.document;
    struct object_reader reader = {scene,
                                   document,
                                   player,
                                   frame,
                                   document_add_layer(document, "objects", OBJECT_LAYER),
                                   allocate(scene->node_count, sizeof *reader.objects)};
    bool ok = true;
    for (int i = 0; ok && i < scene->node_count; i++) {
        struct godot_node *node = scene->nodes[i];
        reader.objects[i] = is_object(node) ? reader.layer->object_count
                            : node->owner   ? reader.objects[node->owner->number]
                                            : -1;
        ok = !is_object(node) || add_object(&reader, node);
        if (!ok || node->is_overlay || !godot_is(node, "StaticBody2D TileMap"))
            continue;
        if (!(value_bits(godot_get(node, "collision_layer")) & player.mask))
            remark_on_mask(&reader, node);
        else if (godot_is(node, "StaticBody2D") && !is_switched_off(node))
            ok = add_body(&reader, node);
    }
    free(reader.objects);
    return ok;
}
