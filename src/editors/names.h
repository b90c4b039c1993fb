/* What designers' names for things say about them. Letter case never matters. */
#ifndef SCURRY_EDITORS_NAMES_H
#define SCURRY_EDITORS_NAMES_H

#include "editors/document.h"

/* Lists of words, between blanks. */
#define COLLISION_WORDS                                                                            \
    "collision collisions collider colliders collidable collide collides blocking blocked "        \
    "blocker blockers solid solids obstacle obstacles impassable"
#define WALL_WORDS "wall walls"
#define ANY_WALL_WORD COLLISION_WORDS " " WALL_WORDS
#define FLOOR_WORDS "floor floors ground background"
#define ENEMY_WORDS "enemy enemies"
#define PATH_WORDS "path paths route routes waypoint waypoints"

/* A MusicPlayer is no player, and an EnemyTrigger no enemy. */
#define NOT_PLAYER_WORDS                                                                           \
    "animation audio music sound cutscene dialog dialogue hud ui bar detect detector detection"
#define ENEMY_PLACE_WORDS "walls trigger triggers bounds boundary barrier home"

/* A level often has several of these, which lead anywhere, so one is only suggested as the goal. */
#define WAY_OUT_WORDS                                                                              \
    "stair stairs ladder teleporter teleport warp transition transitions portal winning finish"

#define SHAPED_TERM "shaped=true"

bool name_is(const char *name, const char *words);

/* Names split into words at punctuation, digits and camelCase. */
bool name_has(const char *name, const char *words);

/* The same, unless it denies them, as no_collision does. */
bool name_affirms(const char *name, const char *words);

typedef bool name_test(const char *name, const char *words);

/* By its name, its class or a tag. */
bool traits_answer(const struct traits *traits, name_test *test, const char *words);

/* By any of those, or by a property. */
bool traits_are_chosen(const struct traits *traits, const char *selector);

/* By what it is itself, whatever its layer. A tile also has the properties `tile` and `shaped`. */
bool item_is_chosen(const struct layer *layer, const struct item *item, const char *selector);

/* As in locked=true. */
struct text property_term(const struct property *property);

/* A selector for it and its like. */
struct text item_sort(const struct layer *layer, const struct item *item);

#endif
