/*
 * The text of Godot's .tscn and .tres files, as a tree. The root has a child for each section,
 * named by its tag. A call, such as Vector2(1, 2), is a value with one child: that has the call's
 * name, and its arguments as text, so that a long array of numbers costs no more than one does.
 */
#ifndef SCURRY_EDITORS_GODOT_TEXT_H
#define SCURRY_EDITORS_GODOT_TEXT_H

#include "editors/transform.h"
#include "editors/tree.h"

/* NULL on an error. */
struct node *godot_parse(struct node_pool *pool, const char *text, struct text *error);

/* What is between a section's brackets. */
static inline const struct node *section_header(const struct node *section)
{
    return node_first(section);
}

/* The lines that follow them. */
static inline const struct node *section_properties(const struct node *section)
{
    return section ? section->last : NULL;
}

/* The arguments of a call of any name, without the quotes of a lone string; else "". */
const char *call_arguments(const struct node *value);

/* Steps over the next number in a call's arguments. It is held within 2^32 of 0. */
bool arguments_take(const char **cursor, double *number);

bool arguments_take_point(const char **cursor, struct point *point);

/* About the work of reading it once, in values. */
int64_t section_weight(const struct node *section);

#endif
