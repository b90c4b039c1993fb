/* The files in maps/, which the Makefile builds in. */
#ifndef SCURRY_LEVEL_BUNDLED_H
#define SCURRY_LEVEL_BUNDLED_H

#include "level/level.h"

struct bundled_map {
    const char *name;
    const unsigned char *bytes;
    size_t size;
};

extern const struct bundled_map bundled_maps[]; /* ends with a NULL name */

/* NULL if there is none of that name. */
const struct bundled_map *bundled_find(const char *name);
struct text bundled_names(void);

/* As level_read(). */
bool bundled_read(struct map *map, const char *name, struct level_options options,
                  struct text *message);

/* For a name that is known to be bundled. */
void bundled_open(struct map *map, const char *name);

#endif
