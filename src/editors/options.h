/* How to read a level, as the command line and the game say it. */
#ifndef SCURRY_EDITORS_OPTIONS_H
#define SCURRY_EDITORS_OPTIONS_H

#include "base/strings.h"

/* What the selectors, or a guess, make of an object or a cell. */
enum role { ROLE_PLAYER = 1, ROLE_ENEMY = 2, ROLE_GOAL = 4, ROLE_CLAIMED = 8 };

struct level_options {
    const char *walls;      /* the list given to --walls, or NULL */
    int level;              /* which grid, from 1; 0 if not given, or given by name */
    const char *level_name; /* or NULL */

    /* Selectors (map/selector.h). Each may be NULL, and one that is given must choose something. */
    const char *player, *enemies, *goal;
    const char **solids;
    int solid_count;

    /*
     * The selector of each kind of a game. What they choose is an object, is floor, and takes no
     * part in guessing the walls. With any, the level's tiles are kept too.
     */
    const char *const *claimed;
    int claimed_count;

    unsigned placed; /* the roles that are given cells by other means, and so are not missed */

    struct strings *referred; /* gets every other file that is read or looked for; it may be NULL */
};

#endif
