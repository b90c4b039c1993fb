/* Which nodes of a Godot scene are the level's objects, and what is known of each. */
#ifndef SCURRY_EDITORS_GODOT_OBJECTS_H
#define SCURRY_EDITORS_GODOT_OBJECTS_H

#include "editors/godot_scene.h"

struct godot_player {
    const struct godot_node *node; /* NULL if there is none */
    uint32_t mask;                 /* the collision layers that stop it */
    uint32_t layers;               /* that it is on */
};

struct godot_player godot_find_player(const struct godot_scene *scene);

/* Adds its groups as tags, and the names of the nodes above it that only gather others. */
void godot_add_tags(struct traits *traits, const struct godot_node *node);

/* Adds them to the document as one layer. `frame` takes the world's pixels to the document's. */
bool godot_add_objects(struct godot_scene *scene, struct godot_player player,
                       struct transform frame);

#endif
