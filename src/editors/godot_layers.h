/* The cells of Godot's TileMap and TileMapLayer nodes. */
#ifndef SCURRY_EDITORS_GODOT_LAYERS_H
#define SCURRY_EDITORS_GODOT_LAYERS_H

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

#endif
