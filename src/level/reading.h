/* One reading of a file: what a reader is handed, and how it gives back a grid and its notes. */
#ifndef SCURRY_LEVEL_READING_H
#define SCURRY_LEVEL_READING_H

#include "base/counts.h"
#include "base/lines.h"
#include "editors/options.h"
#include "map/map.h"

/* What a file has in a cell. */
struct symbol {
    uint32_t glyph; /* as glyph_at() gives it; or 0 for a number */
    double number;
};

enum { REMEMBERED_SYMBOLS = 256 };

struct reading {
    const struct lines *lines;
    struct level_options options;
    struct map *map;
    struct text *message; /* the error, or else the note */

    /* For marks.h. */
    struct known_symbol {
        struct symbol symbol;
        bool is_known;
        unsigned roles;
    } known[REMEMBERED_SYMBOLS];
    struct counts *symbols; /* counts them all, or is NULL */
    unsigned found;         /* the roles that any cell has */
    bool is_crowded;        /* so only the cells with a role are objects */
};

/* Refuses a --level beyond the count. */
bool reading_has_level(struct reading *reading, int count);

/* Refuses once the task has been abandoned, as what was gathered by then is unfinished. */
bool reading_goes_on(struct reading *reading);

/* Says that there are other grids, unless one was asked for. */
void reading_note_others(struct reading *reading, int count);

/* Makes the map, all floor, unless the size is beyond the limit. */
bool reading_begin(struct reading *reading, int width, int height, bool has_characters);

/* Adds a clause to the one note. */
void reading_note(struct reading *reading, const char *format, ...) PRINTF_LIKE(2);

/* A goal is in a comment, so that the native rows keep their four characters. */
#define GOAL_COMMENT "scurry: goal "

/* What follows that, if the line is such a comment; else NULL. */
const char *goal_in(const char *line);

/* The caption is the file's first comment before a line; for a later grid, the one just above. */
void reading_caption(struct reading *reading, int line);

#define REFUSE(reading, index, ...)                                                                \
    FAIL_AT((reading)->message, (reading)->lines, index, __VA_ARGS__)

#endif
