/* How to read a level, as the command line says it. */
#ifndef SCURRY_EDITORS_OPTIONS_H
#define SCURRY_EDITORS_OPTIONS_H

#include "base/strings.h"

struct level_options {
    const char *walls; /* the list given to --walls, or NULL */
    int level;         /* which grid, from 1; 0 if not given, or given by name */

    /* For an editor's file. Each name may be NULL. */
    const char *level_name, *player, *enemies;
    const char **solids;
    int solid_count;
    struct strings *referred; /* gets every other file that is read or looked for; it may be NULL */
};

#endif
