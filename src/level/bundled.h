/* The files that the Makefile builds in, above all those in maps/. */
#ifndef SCURRY_LEVEL_BUNDLED_H
#define SCURRY_LEVEL_BUNDLED_H

#include "level/level.h"

struct bundled_file {
    const char *name;
    const unsigned char *bytes;
    size_t size;
};

extern const struct bundled_file bundled_maps[]; /* ends with a NULL name */

/* NULL if there is none of that name. */
const struct bundled_file *bundled_file_find(const struct bundled_file *table, const char *name);
struct text bundled_file_names(const struct bundled_file *table);

/* The same for the maps. */
const struct bundled_file *bundled_find(const char *name);
struct text bundled_names(void);

/* As level_read(). */
bool bundled_read(struct map *map, const char *name, struct level_options options,
                  struct text *message);

/* For a name that is known to be bundled. */
void bundled_open(struct map *map, const char *name);

#endif
