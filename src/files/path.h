/* A path is a log of the target. Each row is a move, as if made by hand while its tick shows. */
#ifndef SCURRY_FILES_PATH_H
#define SCURRY_FILES_PATH_H

#include "files/log.h"
#include "sim/input.h"

/* From a CSV or a scene, for a map whose target has been placed. Otherwise as log_open(). */
bool path_open(struct log *path, const char *file, const struct map *map, struct scale scale,
               struct text *message);

struct input path_move(const struct log_row *row);

/* For a world that has no history. The first makes the moves of its tick; the second is a
 * world_step() and the moves of the tick that it reaches. */
void path_apply(const struct log *path, struct world *world);
bool path_step(const struct log *path, struct world *world);

#endif
