/* What `scurry new` guesses about a level: the part that each sort of its objects plays. */
#ifndef SCURRY_CLI_STARTER_H
#define SCURRY_CLI_STARTER_H

#include "base/text.h"
#include "editors/options.h"
#include "map/objects.h"

/* In the order of the game's kinds. From PART_SWITCH on, they are only suggested. */
enum part {
    PART_ENEMY,
    PART_KEY,
    PART_DOOR,
    PART_HAZARD,
    PART_SWITCH,
    PART_PICKUP,
    PART_EXIT,
    PART_START,
    PART_UNKNOWN
};

enum { MOST_SORTS = 40 };

struct sort {
    struct text selector;
    struct text name; /* for its kind; no other has it */
    enum part part;
    const struct level_object **objects; /* those that no earlier sort has */
    int count, capacity;
};

struct starter {
    const struct map *map;
    struct text player, goal; /* for level{}; empty if the level marks its own */
    unsigned made_up;         /* those of their roles that are only cells, for want of objects */
    struct cell start;        /* of the player */
    struct sort sorts[MOST_SORTS];
    int sort_count;
    int left_out; /* sorts beyond those */
};

/* It points into the map. */
struct starter *starter_guess(const struct map *map, const struct level_options *options);
void starter_free(struct starter *starter);

/* How many objects have the part. */
int starter_count(const struct starter *starter, enum part part);

/* The properties by which a door names its key. Both are NULL if there are none. */
struct lock {
    const char *of_door, *of_key;
};

struct lock starter_find_lock(const struct starter *starter, const struct sort *doors);

/* A selector for paths that have the enemies' numbers in their names; or "". */
struct text starter_find_rounds(const struct starter *starter, const struct sort *enemies);

/* The first property of that type with one of the words in its name; or NULL. */
const struct object_property *sort_property(const struct sort *sort, enum value_type type,
                                            const char *words);

#endif
