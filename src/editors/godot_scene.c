#include "editors/godot_scene.h"

#include "base/memory.h"
#include "editors/names.h"

#include <string.h>

enum { MOST_SCENE_NODES = 1000000 };

struct godot_value godot_get(const struct godot_node *node, const char *property)
{
    for (const struct godot_source *source = node->sources; source; source = source->older) {
        const struct godot_value value = resource_get(source->section, property);
        if (value.node)
            return value;
    }
    return (struct godot_value){0};
}

bool godot_is(const struct godot_node *node, const char *types)
{
    return name_is(node->type, types);
}

bool godot_has_place(const struct godot_node *node)
{
    return !godot_is(node,
                     "Node Timer Tween AnimationPlayer AnimationTree AudioStreamPlayer CanvasLayer "
                     "Viewport SubViewport WorldEnvironment");
}

/* Where a node's child of that name is kept. A name that is unique in an instance starts with %. */
static struct godot_node **child_slot(struct godot_scene *scene, const struct godot_node *parent,
                                      const char *name)
{
    const struct text key = text_of("%d/%s", parent->number, name);
    return GROW_TO(scene->named, scene->named_capacity,
                   intern(&scene->names, key.chars, strlen(key.chars)));
}

struct godot_node *godot_find(struct godot_scene *scene, struct godot_node *from, const char *path)
{
    if (!*path || *path == '/')
        return NULL;
    while (from && *path) {
        const struct text step = text_take(&path, "/");
        if (strcmp(step.chars, "..") == 0) {
            from = from->parent;
        } else if (strcmp(step.chars, ".") != 0) {
            struct godot_node *child = *child_slot(scene, from, step.chars);
            const struct godot_node *owner = from->owner ? from->owner : scene->nodes[0];
            from = child || *step.chars != '%' ? child : *child_slot(scene, owner, step.chars);
        }
    }
    return from;
}

static struct godot_node *add_node(struct godot_scene *scene, struct godot_node *parent,
                                   const char *name)
{
    struct text *error = scene->project.document->error;
    if (scene->node_count == MOST_SCENE_NODES) {
        text_set(error, "with all its instances it has more than the limit of %s nodes",
                 text_count(MOST_SCENE_NODES).chars);
        return NULL;
    }
    if (parent && parent->depth == DEEPEST_NESTING) {
        text_set(error, "its nodes are nested more than the limit of %d deep", DEEPEST_NESTING);
        return NULL;
    }
    struct godot_node *node = allocate(1, sizeof *node);
    *node = (struct godot_node){.name = name, .type = "", .parent = parent};
    node->number = scene->node_count++;
    *GROW_TO(scene->nodes, scene->node_capacity, node->number) = node;
    if (parent) {
        node->depth = parent->depth + 1;
        *(parent->last ? &parent->last->next : &parent->first) = node;
        parent->last = node;
        *child_slot(scene, parent, name) = node;
    }
    return node;
}

/* NOLINTBEGIN(misc-no-recursion): no deeper than DEEPEST_NESTING */
static bool fill(struct godot_scene *scene, struct godot_node *root, struct godot_file *file,
                 int depth);

static bool instantiate(struct godot_scene *scene, struct godot_node *node,
                        struct godot_value reference, int depth)
{
    struct godot_value section;
    if (!project_follow(&scene->project, reference, &section)) {
        node->unread = reference; /* whether that matters is known once the tree is whole */
        return true;
    }
    if (!section.node || !node_is(section.node, "gd_scene"))
        return FAIL(scene->project.document->error,
                    "the node '%.60s' is an instance of something that is no scene file",
                    node->name);
    if (!node->scene && node->parent)
        node->scene = section.file;
    return fill(scene, node, section.file, depth + 1);
}

/* Makes the node that a section describes, or changes one that an instance has brought. */
static bool apply(struct godot_scene *scene, struct godot_node *root, struct godot_value section,
                  int depth)
{
    const struct node *header = section_header(section.node);
    const struct godot_value instance = {node_child(header, "instance"), section.file};
    const char *type = node_text(header, "type"), *name = node_text(header, "name");
    struct godot_node *node = root;
    if (node_child(header, "parent")) {
        struct godot_node *parent = godot_find(scene, root, node_text(header, "parent"));
        /* As in Godot, an orphan goes to the root, and a change to a lost node is dropped. */
        if (*type || instance.node || node_child(header, "instance_placeholder")) {
            node = add_node(scene, parent ? parent : root, name);
            if (!node)
                return false;
            node->owner = root->parent ? root : NULL;
        } else if (!parent || !(node = *child_slot(scene, parent, name))) {
            return true;
        }
    } else if (!root->parent || root->is_painted) {
        root->name = name;
    }
    if (instance.node && !instantiate(scene, node, instance, depth))
        return false;
    if (*type)
        node->type = type;
    struct godot_source *source = allocate(1, sizeof *source);
    *source = (struct godot_source){section, node->sources};
    node->sources = source;
    if (value_flag(resource_get(section, "unique_name_in_owner"), false))
        *child_slot(scene, root, text_of("%%%s", name).chars) = node;
    return true;
}

static bool fill(struct godot_scene *scene, struct godot_node *root, struct godot_file *file,
                 int depth)
{
    struct text *error = scene->project.document->error;
    if (file->is_open)
        return FAIL(error, "the scene %.300s contains itself, by instancing or inheriting",
                    file->path);
    if (depth > DEEPEST_NESTING)
        return FAIL(error, "its scenes are nested more than the limit of %d deep", DEEPEST_NESTING);
    if (file->format < 2 || file->format > 4)
        return FAIL(error, "%.300s has format=%d; only Godot 3's and 4's, 2 to 4, are read",
                    file->path, file->format);
    bool ok = file->is_open = true;
    for (const struct node *section = file->root->first; ok && section; section = section->next) {
        const bool is_node = node_is(section, "node");
        ok = project_spend(&scene->project, is_node ? section_weight(section) : 1) &&
             (!is_node || apply(scene, root, (struct godot_value){section, file}, depth));
    }
    file->is_open = false;
    return ok;
}

/* NOLINTEND(misc-no-recursion) */

/* A Control, such as a ColorRect that draws a wall, has its sides for a position. */
static double side_of(const struct godot_node *node, const char *side, const char *godot3_side)
{
    return value_number(godot_get(node, side), value_number(godot_get(node, godot3_side), 0));
}

/* `cell` is where a tile layer paints it. */
static struct transform world_transform(const struct godot_node *node, struct transform cell)
{
    if (!godot_has_place(node)) /* so its children's places are the world's */
        return IDENTITY;
    const struct point scale = value_point(godot_get(node, "scale"), (struct point){1, 1});
    const struct point corner = {side_of(node, "offset_left", "margin_left"),
                                 side_of(node, "offset_top", "margin_top")};
    const struct point place = value_point(godot_get(node, "position"), corner);
    const double turn = value_number(godot_get(node, "rotation"), 0);
    const struct point across = unit_at(turn),
                       down = unit_at(turn + value_number(godot_get(node, "skew"), 0));
    const struct transform local =
        transform_within(cell, (struct transform){{across.x * scale.x, across.y * scale.x},
                                                  {-down.y * scale.y, down.x * scale.y},
                                                  place});
    return !node->parent || value_flag(godot_get(node, "top_level"), false)
               ? local
               : transform_within(node->parent->world, local);
}

/* Works out what follows from the tree, for the nodes from `first` on. */
static bool settle(struct godot_scene *scene, int first, struct transform cell)
{
    for (int i = scene->node_count - 1; i >= first; i--) {
        struct godot_node *node = scene->nodes[i];
        node->holds_tiles |= godot_is(node, TILE_NODES);
        node->holds_walls |= node->holds_tiles || godot_is(node, "StaticBody2D");
        if (node->parent) {
            node->parent->holds_tiles |= node->holds_tiles;
            node->parent->holds_walls |= node->holds_walls;
        }
    }
    for (int i = first; i < scene->node_count; i++) {
        struct godot_node *node = scene->nodes[i];
        node->world = world_transform(node, i == first ? cell : IDENTITY);
        /* Some games keep their whole world in a CanvasLayer. */
        node->is_overlay =
            node->parent &&
            (node->parent->is_overlay || godot_is(node, "ParallaxBackground Parallax2D") ||
             (godot_is(node, "CanvasLayer Control") && !node->holds_walls));
        if (node->unread.node && !node->is_overlay)
            return project_follow(&scene->project, node->unread, &(struct godot_value){0});
    }
    return true;
}

bool godot_build(struct godot_scene *scene, const struct node *root)
{
    struct godot_file *file = project_open(&scene->project, root);
    return fill(scene, add_node(scene, NULL, ""), file, 0) && settle(scene, 0, IDENTITY);
}

bool godot_paint(struct godot_scene *scene, struct godot_node *layer, struct godot_value reference,
                 struct transform place)
{
    struct godot_node *node = add_node(scene, layer, "");
    if (!node)
        return false;
    node->is_painted = true;
    node->owner = layer->owner;
    if (!instantiate(scene, node, reference, 0))
        return false;
    for (const struct godot_node *outer = layer; outer && node->scene; outer = outer->parent)
        if (outer->scene == node->scene)
            return FAIL(scene->project.document->error, "the scene %.300s paints itself as a tile",
                        node->scene->path);
    return settle(scene, node->number, place);
}

void godot_scene_free(struct godot_scene *scene)
{
    for (int i = 0; i < scene->node_count; i++) {
        for (struct godot_source *source = scene->nodes[i]->sources, *older; source;
             source = older) {
            older = source->older;
            free(source);
        }
        free(scene->nodes[i]);
    }
    free((void *)scene->nodes);
    free((void *)scene->named);
    intern_set_free(&scene->names);
    project_free(&scene->project);
}
