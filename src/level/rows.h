/* A file's lines as candidate rows, freed of the source code that they were pasted from. */
#ifndef SCURRY_LEVEL_ROWS_H
#define SCURRY_LEVEL_ROWS_H

#include "base/lines.h"
#include "level/row.h"

struct rows {
    struct row *items;
    int count, capacity;
    char *storage;
};

/* `walls` is as for look_of(). */
void rows_make(struct rows *rows, const struct lines *lines, const char *walls);
void rows_free(struct rows *rows);

#endif
