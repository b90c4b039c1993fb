/* Reading a map from a file of any known family, told by its content. */
#ifndef SCURRY_LEVEL_LEVEL_H
#define SCURRY_LEVEL_LEVEL_H

#include "base/lines.h"
#include "editors/options.h"
#include "map/map.h"

/* On success *message holds a note on any guess that was made, or is empty; else the error. */
bool level_read(struct map *map, const struct lines *lines, struct level_options options,
                struct text *message);

/* Prints all that a selector can choose, with counts. */
bool level_list(FILE *stream, const struct lines *lines, struct level_options options,
                struct text *error);

/* Whether it is in the native format; and how many grids it holds, which is 0 if it is no level. */
bool level_is_native(const struct lines *lines);
int level_count(const struct lines *lines);

/* How many levels it holds, damaged or not, which is 0 for another kind of file. Adds any names. */
int level_names(const struct lines *lines, struct strings *names);

/* Writes the native format, with the comments of the file that it replaces, or else the caption. */
void level_write(FILE *stream, const struct map *map, const struct lines *replaced);

/* The rows with their marks, and the goals. */
void level_print(FILE *stream, const struct map *map);

#endif
