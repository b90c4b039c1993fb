/* What the readers of the several families share. */
#ifndef SCURRY_LEVEL_READER_H
#define SCURRY_LEVEL_READER_H

#include "level/level.h"
#include "level/rows.h"

struct reading {
    const struct lines *lines;
    struct level_options options;
    struct map *map;
    struct text *message; /* the error, or else the note */
};

/* Rows that belong together. Blank rows and comments may lie among them. */
struct grid {
    struct row *first, *end;
    bool numeric;
};

/* These two families have whole files to themselves. */
bool movingai_claims(const struct lines *lines);
bool movingai_read(struct reading *reading);
bool native_claims(const struct lines *lines);
bool native_read(struct reading *reading);

struct finds {
    int count;
    struct grid chosen;
    const struct row *stray;        /* the first of a run that was too short to count, or NULL */
    const struct row *interruption; /* a line that seems to cut the chosen grid in two, or NULL */
};

/* Any other file is searched for grids. They count from 1. */
struct finds grids_find(struct rows *rows, int wanted);
bool sheet_read(struct reading *reading, struct grid grid);
bool drawing_read(struct reading *reading, struct grid grid);

/* Makes the map, all floor, unless the size is beyond the limit. */
bool reading_begin(struct reading *reading, int width, int height);

/* Adds a clause to the one note. */
void reading_note(struct reading *reading, const char *format, ...) PRINTF_LIKE(2);

/* The caption is the file's first comment before a line; for a later grid, the one just above. */
void reading_caption(struct reading *reading, int line);

#define REFUSE(reading, index, ...)                                                                \
    FAIL_AT((reading)->message, (reading)->lines, index, __VA_ARGS__)

#endif
