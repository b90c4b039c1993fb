/* Reading a map from a file of any known family, told by its content. */
#ifndef SCURRY_LEVEL_LEVEL_H
#define SCURRY_LEVEL_LEVEL_H

#include "base/lines.h"
#include "map/map.h"

struct level_options {
    const char *walls; /* the list given to --walls, or NULL */
    int level;         /* which grid, from 1; 0 if not given */
};

/* On success *message holds a note on any guess that was made, or is empty; else the error. */
bool level_read(struct map *map, const struct lines *lines, struct level_options options,
                struct text *message);

/* Writes the native format, caption included. */
void level_write(FILE *stream, const struct map *map);

#endif
