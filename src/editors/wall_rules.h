/* The rules by which tiles and objects may be walls, and the choice among them. */
#ifndef SCURRY_EDITORS_WALL_RULES_H
#define SCURRY_EDITORS_WALL_RULES_H

#include "editors/note.h"
#include "editors/raster.h"

/* The first that finds any is taken. */
enum wall_rule {
    AS_TOLD,
    AS_THE_ENGINE_DOES,
    NAMED_OBJECTS,
    COLLISION_LAYERS,
    COLLISION_PROPERTIES,
    DISPUTED_OBJECTS, /* they have a collision property that their layer denies */
    WALL_OBJECT_LAYER,
    WALL_TILE_LAYER,
    WALL_VALUES,
    SHAPED_TILES,
    FIRST_LAYER,
    OTHER_VALUES, /* never taken, only offered */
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

struct wall_choice {
    const struct document *document;
    struct first_layer first;
    enum wall_rule rule;
    unsigned taken; /* a bit for it, and for each that adds to it */
    struct raster *raster;
};

/* Whether any of those rules finds walls in the layer. */
bool walls_are_in(const struct layer *layer, unsigned rules);

/* Returns how many cells they add. *lost counts the objects that cover none. */
int walls_cover(const struct wall_choice *choice, unsigned rules, int *lost);

/* Says what was taken, and what else might be; and gives the contents a guess as a selector. */
void walls_note(const struct wall_choice *choice, int lost, struct contents *contents,
                struct note *note);

/* Fails, with an error that gives the cause and an option that would work. */
bool walls_refuse(const struct wall_choice *choice, const char *cause);

#endif
