/* What is read from a Godot scene once it is built: its tile layers, objects, shapes and paths. */
#ifndef SCURRY_EDITORS_GODOT_H
#define SCURRY_EDITORS_GODOT_H

#include "editors/godot_scene.h"
#include "editors/godot_tileset.h"

struct godot_cell {
    int x, y;
    int tile; /* its index in the tile set */
};

struct godot_layer {
    const struct godot_node *node;
    const char *name;
    struct godot_tileset *set;
    struct transform grid; /* from its cells to the world's pixels */
    uint32_t collision;    /* the collision layers that its tiles may be on */
    struct godot_cell *cells;
    int cell_count, cell_capacity;
};

/* Starts zeroed. */
struct godot_layers {
    struct godot_layer *items;
    int count, capacity;
    struct intern_set set_sections; /* the address of each tile set's section */
    struct godot_tileset **sets;
    int set_capacity;
};

/* Reads every layer that has cells, and adds to the scene whatever they paint. */
bool godot_read_layers(struct godot_layers *layers, struct godot_scene *scene);
void godot_layers_free(struct godot_layers *layers);

struct godot_player {
    const struct godot_node *node; /* NULL if there is none */
    uint32_t mask;                 /* the collision layers that stop it */
    uint32_t layers;               /* that it is on */
};

struct godot_player godot_find_player(const struct godot_scene *scene);

/* Adds its groups as tags, and the names of the nodes above it that only gather others. */
void godot_add_tags(struct traits *traits, const struct godot_node *node);

/* Adds the objects as one layer. `frame` takes the world's pixels to the document's. */
bool godot_add_objects(struct godot_scene *scene, struct godot_player player,
                       struct transform frame);

/* Adds a body's or an area's shapes that are not disabled, in the world's pixels. */
bool godot_read_shapes(struct godot_project *project, const struct godot_node *body,
                       struct shapes *shapes);

/* Adds the places that a Path2D's curve goes through. */
bool godot_read_path(struct godot_project *project, const struct godot_node *path,
                     struct points *points);

#endif
