/* What a TileSet of Godot 3 or 4 says of its tiles. */
#ifndef SCURRY_EDITORS_GODOT_TILESET_H
#define SCURRY_EDITORS_GODOT_TILESET_H

#include "editors/godot_project.h"

/* A tile as a cell names it. In Godot 3 the source is the tile's id, and the rest its autotile. */
struct tile_key {
    int32_t source, x, y, alternative;
};

struct godot_tile {
    struct tile_key key;
    const char *name;
    uint32_t layers;   /* the collision layers of its shapes; all, if its TileMap says which */
    struct point span; /* the size, in pixels, of what its shapes may cover */
    struct godot_value scene; /* that it paints, if any */
    struct traits data;       /* only its properties: Godot 4's custom data */
    const void *listed_in;    /* the last layer to describe it */
};

/* Starts zeroed. */
struct godot_tileset {
    struct intern_set keys;
    struct godot_tile *tiles; /* one for each key, in the file's order */
    int capacity;
};

bool tileset_read(struct godot_tileset *set, struct godot_project *project,
                  struct godot_value section);

/* A tile's index. One that the set does not have is added, with nothing said of it. */
int tileset_find(struct godot_tileset *set, struct tile_key key);

/* For --walls and tile(). It spells the key: 1 002 03 04 is alternative 1 of 3:4 in source 2. */
uint32_t tileset_number(const struct godot_tileset *set, int index);

void tileset_free(struct godot_tileset *set);

#endif
