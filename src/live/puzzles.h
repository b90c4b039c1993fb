/* What --play offers when it is given no level. */
#ifndef SCURRY_LIVE_PUZZLES_H
#define SCURRY_LIVE_PUZZLES_H

#include "sim/demo.h"

/* Before the workbench opens, adds the bundled rules and games that have a level here. */
void puzzles_load_demos(void);

bool puzzles_are_for(const struct demo *demo);

/*
 * The name of a demo's level after that one, or after NULL its first; NULL past the last. A rule
 * that has none of its own gets the chaser's, but a game does not.
 */
const char *puzzle_after(const struct demo *demo, const char *map);

/* Likewise among the bundled maps that are no puzzles. */
const char *plain_map_after(const char *map);

#endif
