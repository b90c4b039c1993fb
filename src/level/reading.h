/* One reading of a file: what a reader is handed, and how it gives back a grid and its notes. */
#ifndef SCURRY_LEVEL_READING_H
#define SCURRY_LEVEL_READING_H

#include "base/lines.h"
#include "editors/options.h"
#include "map/map.h"

struct reading {
    const struct lines *lines;
    struct level_options options;
    struct map *map;
    struct text *message; /* the error, or else the note */
};

/* Refuses a --level beyond the count. */
bool reading_has_level(struct reading *reading, int count);

/* Refuses once the task has been abandoned, as what was gathered by then is unfinished. */
bool reading_goes_on(struct reading *reading);

/* Says that there are other grids, unless one was asked for. */
void reading_note_others(struct reading *reading, int count);

/* Makes the map, all floor, unless the size is beyond the limit. */
bool reading_begin(struct reading *reading, int width, int height);

/* Adds a clause to the one note. */
void reading_note(struct reading *reading, const char *format, ...) PRINTF_LIKE(2);

/* The caption is the file's first comment before a line; for a later grid, the one just above. */
void reading_caption(struct reading *reading, int line);

#define REFUSE(reading, index, ...)                                                                \
    FAIL_AT((reading)->message, (reading)->lines, index, __VA_ARGS__)

#endif
