/* How to read a level, as the command line and the game say it. */
#ifndef SCURRY_EDITORS_OPTIONS_H
#define SCURRY_EDITORS_OPTIONS_H

#include "base/strings.h"

#include <stdbool.h>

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

    bool is_played;  /* so the note leads with the objects that nothing stands for */
    unsigned placed; /* the roles that are given cells by other means, and so are not missed */

    const struct parsed_file *parsed; /* the file, if it has been read already; or NULL */
    struct strings *referred; /* gets every other file that is read or looked for; or is NULL */

    /* For `scurry new`, which lists the objects itself: gets any --solid and --walls advised. */
    struct strings *advice;
};

/* The roles that have an option. Enemies come first, as the others' selectors may say &. */
enum { ROLE_OPTIONS = 3 };

struct role_option {
    enum role role;
    const char *name, *selector;
};

static inline struct role_option role_option(const struct level_options *options, int index)
{
    const struct role_option rows[ROLE_OPTIONS] = {{ROLE_ENEMY, "--enemies", options->enemies},
                                                   {ROLE_PLAYER, "--player", options->player},
                                                   {ROLE_GOAL, "--goal", options->goal}};
    return rows[index];
}

/* Those that a selector was given for. */
static inline unsigned roles_told(const struct level_options *options)
{
    return (options->player ? ROLE_PLAYER : 0) | (options->enemies ? ROLE_ENEMY : 0) |
           (options->goal ? ROLE_GOAL : 0) | (options->claimed_count > 0 ? ROLE_CLAIMED : 0);
}

#endif
