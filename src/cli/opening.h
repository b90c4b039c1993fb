/* What the commands share in opening their operand. */
#ifndef SCURRY_CLI_OPENING_H
#define SCURRY_CLI_OPENING_H

#include "cli/request.h"

/*
 * Makes sure that --save will work, and reads any operand. With no demo named, a scene stays whole,
 * to be replayed; otherwise only its map is kept, and scene->demo is NULL. *message is as for
 * level_read().
 */
bool open_operand(const struct request *request, struct scene *scene, struct text *message);

/* Makes a scene that has at most a map into the start of a run of the demo. */
bool prepare_run(const struct request *request, const struct demo *demo, struct scene *scene,
                 struct text *error);

/* Both of those, for a command that never replays. A note goes to standard error. */
bool open_run(const struct request *request, const struct demo *demo, struct scene *scene,
              struct text *error);

#endif
