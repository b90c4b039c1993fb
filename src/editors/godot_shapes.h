/* Godot's collision shapes and paths, in the world's pixels. */
#ifndef SCURRY_EDITORS_GODOT_SHAPES_H
#define SCURRY_EDITORS_GODOT_SHAPES_H

#include "editors/godot_scene.h"

/* Adds those of a body's or an area's children that are not disabled. */
bool godot_read_shapes(struct godot_project *project, const struct godot_node *body,
                       struct shapes *shapes);

/* Adds the places that a Path2D's curve goes through. */
bool godot_read_path(struct godot_project *project, const struct godot_node *path,
                     struct points *points);

#endif
