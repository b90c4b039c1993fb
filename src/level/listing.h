/* A file's lines as candidate rows, freed of the source code that they were pasted from. */
#ifndef SCURRY_LEVEL_LISTING_H
#define SCURRY_LEVEL_LISTING_H

#include "base/lines.h"
#include "level/row.h"

struct listing {
    struct row *items;
    int count, capacity;
    char *storage;
};

/* `walls` is as for look_of(). */
void listing_make(struct listing *listing, const struct lines *lines, const char *walls);
void listing_free(struct listing *listing);

#endif
