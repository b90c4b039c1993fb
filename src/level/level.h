/* Reading a map from a file of any known family, told by its content, or from the bundled ones. */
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

bool level_read_bundled(struct map *map, const char *name, struct level_options options,
                        struct text *message);

/* For a name that is known to be bundled. */
void level_open_bundled(struct map *map, const char *name);

/* Writes the native format, caption included. The subject is a struct map, for file_save(). */
void level_write(FILE *stream, const void *subject);

/* The files in maps/, built in by the Makefile. The table ends with a NULL name. */
struct bundled_map {
    const char *name;
    const unsigned char *bytes;
    size_t size;
};
extern const struct bundled_map bundled_maps[];

const struct bundled_map *bundled_find(const char *name);
struct text bundled_names(void);

#endif
