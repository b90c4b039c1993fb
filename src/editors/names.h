/* What designers' names for things say about them. Letter case never matters. */
#ifndef SCURRY_EDITORS_NAMES_H
#define SCURRY_EDITORS_NAMES_H

#include "editors/document.h"

/* Lists of words, between blanks. */
#define COLLISION_WORDS                                                                            \
    "collision collisions collider colliders collidable blocking blocked blocker solid obstacle "  \
    "obstacles impassable"
#define WALL_WORDS "wall walls"

bool name_is(const char *name, const char *words);

/* Names split into words at punctuation, digits and camelCase. */
bool name_has(const char *name, const char *words);

/* Whether it is the one name that an option gave. */
bool name_equals(const char *name, const char *given);

typedef bool name_test(const char *name, const char *words);

/* By its name, its class or a tag. */
bool object_answers(const struct object *object, name_test *test, const char *words);

/* By its name, or that of a group that it is in. */
bool layer_answers(const struct layer *layer, name_test *test, const char *words);

#endif
