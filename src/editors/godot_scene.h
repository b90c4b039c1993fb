/* A Godot scene as the engine would build it: one tree, with every instanced scene filled in. */
#ifndef SCURRY_EDITORS_GODOT_SCENE_H
#define SCURRY_EDITORS_GODOT_SCENE_H

#include "editors/godot_project.h"
#include "editors/transform.h"

#define TILE_NODES "TileMap TileMapLayer"

struct godot_node {
    const char *name, *type;
    struct godot_node *parent, *first, *last, *next;
    struct godot_node *owner; /* the instance that it is a part of; NULL for the level's own */
    const struct godot_file *scene; /* that it is an instance of, or NULL */
    bool is_painted;                /* as a tile */
    bool is_overlay;                /* it is fixed to the screen, as a menu is */
    bool holds_tiles;               /* it is a tile layer, or is above one */
    bool holds_walls;               /* likewise, for a static body */
    struct godot_value unread;      /* its scene, if that cannot be read */
    struct transform world;

    /* The sections that make and then change it, the last first. */
    struct godot_source {
        struct godot_value section;
        struct godot_source *older;
    } * sources;

    int number, depth;
};

/* Starts zeroed but for the project's document. */
struct godot_scene {
    struct godot_project project;
    struct godot_node **nodes; /* parents before their children, from the root */
    int node_count, node_capacity;
    struct intern_set names; /* each is a node's number, and a child's name */
    struct godot_node **named;
    int named_capacity;
};

bool godot_build(struct godot_scene *scene, const struct node *root);

/* Adds an instance of a scene that a tile layer paints, at a place in the layer's own pixels. */
bool godot_paint(struct godot_scene *scene, struct godot_node *layer, struct godot_value reference,
                 struct transform place);

void godot_scene_free(struct godot_scene *scene);

/* The node that a NodePath leads to, or NULL. */
struct godot_node *godot_find(struct godot_scene *scene, struct godot_node *from, const char *path);

struct godot_value godot_get(const struct godot_node *node, const char *property);

/* Whether its class is one of some, between blanks. */
bool godot_is(const struct godot_node *node, const char *types);

bool godot_has_place(const struct godot_node *node);

#endif
