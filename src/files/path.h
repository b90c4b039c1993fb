/* A path is the moves of the target, or of a game's player, each as if made by hand while its tick
 * shows. */
#ifndef SCURRY_FILES_PATH_H
#define SCURRY_FILES_PATH_H

#include "files/log.h"
#include "sim/replay.h"

/* From a CSV or a scene, for a map whose target has been placed. Otherwise as log_open(). */
bool path_open(struct inputs *path, const char *file, const struct demo *demo,
               const struct map *map, struct scale scale, struct text *message);

#endif
