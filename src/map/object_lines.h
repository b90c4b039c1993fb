/* A level's objects and tiles as lines of ASCII that lose nothing, for scenes. */
#ifndef SCURRY_MAP_OBJECT_LINES_H
#define SCURRY_MAP_OBJECT_LINES_H

#include "base/text.h"
#include "map/objects.h"

/* Each line starts with the keyword object, property or tiles. The contents may be NULL. */
void contents_write(FILE *stream, const struct contents *contents, const struct map *map);

/* Takes one such line, with its keyword, and checks it against the map. */
bool contents_read_line(struct contents *contents, const struct map *map, const char *line,
                        struct text *error);

/* How many lines contents_write() writes. */
int64_t contents_count_lines(const struct contents *contents);

/* Whether two maps of one size have the same goals, objects and tiles. */
bool maps_hold_the_same(const struct map *a, const struct map *b);

#endif
