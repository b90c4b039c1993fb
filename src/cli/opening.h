/* What the commands share in opening their operand. */
#ifndef SCURRY_CLI_OPENING_H
#define SCURRY_CLI_OPENING_H

#include "cli/request.h"
#include "files/path.h"

/* Loads the rules that are named, --versus's too, and sets the request's note. It comes first. */
bool open_rules(struct request *request, struct text *error);

/*
 * Makes sure that --save will work, and reads any operand. With no demo named, a scene stays whole,
 * to be replayed; otherwise only its map is kept, and its demo is NULL. *message is as for
 * level_read().
 */
bool open_operand(const struct request *request, struct scene *scene, struct text *message);

/* With the demo settled, and the size of a tile taken from the map unless --tile gave it. */
struct run_options options_on_map(const struct request *request, const struct map *map);

/* Fills in a setup that has at most a map. */
bool fill_setup(const struct request *request, struct setup *setup, struct text *error);

/* open_operand() and fill_setup(), for a command that never replays. It reports any note. */
bool open_setup(const struct request *request, struct setup *setup, struct text *error);

/* Reports the level's note, and anything in the setup that may not do what was meant. */
void report_notes(const char *note, const struct setup *setup);

/* Reads any --path for a run of so many ticks, and reports any note. It is empty on failure. */
bool open_path(const struct request *request, const struct map *map, int ticks, struct inputs *path,
               struct text *error);

#endif
