/* What a level holds beside its walls. It never changes once read, so copies of a map share it. */
#ifndef SCURRY_MAP_OBJECTS_H
#define SCURRY_MAP_OBJECTS_H

#include "base/strings.h"
#include "map/map.h"

#include <stdatomic.h>

enum { MAX_OBJECTS = 100000, NO_TILE = INT32_MIN };

/* In cells, as an agent's: the centre of the cell 3,4 is 3.5,4.5. */
struct position {
    double x, y;
};

enum value_type { VALUE_TEXT, VALUE_NUMBER, VALUE_BOOLEAN, VALUE_OBJECT, VALUE_POINTS };

struct object_property {
    char *name;
    enum value_type type;
    char *text;    /* as the file has it, for `name=value` */
    double number; /* 0 or 1 for a boolean */
    int object;    /* the index of the one that it refers to */
    struct position *points;
    int point_count;
};

enum object_source { FROM_EDITOR, FROM_DRAWING, FROM_SHEET };

struct level_object {
    char *name; /* as the editor shows it, which may be empty; or its character or number */
    char *sort; /* a selector for it and its like */
    struct strings labels; /* all that a selector may call it: name, class, layer, groups, tags */
    enum object_source source;
    int32_t tile;       /* the number of its tile in an editor's file, or NO_TILE */
    unsigned roles;     /* enum role, in editors/options.h; no scene keeps them */
    bool is_start;      /* so `&` selects it */
    bool is_taken;      /* for wall, the player or the goal */
    struct position at; /* on the map; a path's own object is on its first point */
    double degrees;     /* its rotation, clockwise from east */
    struct cell *cells; /* that it covers: at least one */
    int cell_count;
    struct position
        *path; /* its own, or one that a property gives; or NULL. It may leave the map */
    int path_count;
    struct object_property *properties;
    int property_count, property_capacity;
};

struct tile_layer {
    char *name;
    bool has_characters;
    int32_t *tiles; /* for each cell of the map: a code point, a number or NO_TILE */
};

struct contents {
    struct level_object *objects; /* in the file's order */
    int object_count, object_capacity;
    struct tile_layer *layers; /* lowest first; kept only for a game */
    int layer_count, layer_capacity;

    /* These say how it was read, and no scene keeps them. */
    char *solid, *player, *goal; /* what was guessed, as the options would say it; or NULL */
    struct cell corner;          /* what the editor calls the cell 0,0 */
    unsigned roles_off_map;      /* of the objects that were left out for that reason */

    atomic_int users;
};

/* It starts with one user, and is freed when the last releases it. Both others take NULL. */
struct contents *contents_create(void);
struct contents *contents_share(struct contents *contents);
void contents_release(struct contents *contents);

/* These copy the texts, and own whatever is put in them later. Each moves the earlier ones. */
struct level_object *contents_add_object(struct contents *contents, const char *name,
                                         const char *sort);
struct object_property *object_add_property(struct level_object *object, const char *name,
                                            const char *text);

/* All empty. NULL if the layers would have more than MAX_LAYER_CELLS in all. */
struct tile_layer *contents_add_layer(struct contents *contents, const char *name, int area);

/* Puts it at the centre of one cell, which is all that it covers. */
void object_place(struct level_object *object, struct cell cell);

/* Frees what it owns. */
void object_free(struct level_object *object);

static inline struct cell position_cell(struct position position)
{
    return (struct cell){(int)position.x, (int)position.y};
}

#endif
