/* The rules by which tiles and objects may be walls. */
#ifndef SCURRY_EDITORS_WALL_RULES_H
#define SCURRY_EDITORS_WALL_RULES_H

#include "editors/document.h"

/* The first that finds any is taken. */
enum wall_rule {
    AS_TOLD,
    AS_THE_ENGINE_DOES,
    NAMED_OBJECTS,
    COLLISION_LAYERS,
    COLLISION_PROPERTIES,
    WALL_OBJECT_LAYER,
    WALL_TILE_LAYER,
    WALL_VALUES,
    SHAPED_TILES,
    FIRST_LAYER,
    WALL_RULES
};

struct first_layer {
    const struct layer *layer; /* the lowest grid, or the one that --level picks; or NULL */
    bool alone;                /* no other layer counts */
};

/* Gives each item a bit for every rule that would make it wall, unless the options are at fault. */
bool wall_rules_apply(const struct document *document, struct first_layer *first);

/* A term for --solid that chooses the item as the rule did. */
struct text wall_rule_term(enum wall_rule rule, const struct layer *layer, const struct item *item);

#endif
