/* A file's lines as candidate rows of a grid, freed of the source code that they were pasted from.
 */
#ifndef SCURRY_LEVEL_ROWS_H
#define SCURRY_LEVEL_ROWS_H

#include "base/lines.h"

enum row_look {
    ROW_BLANK, /* or nothing but separators */
    ROW_COMMENT,
    ROW_WORDS,
    ROW_NUMBERS,
    ROW_DRAWING,
};

struct row {
    const char *text; /* not terminated at `length` */
    int length;
    int line; /* its index in the file */
    enum row_look look;
};

struct rows {
    struct row *items;
    int count, capacity;
    char *storage;
};

/* `walls` are characters that are known not to be letters of a word; it may be NULL. */
void rows_make(struct rows *rows, const struct lines *lines, const char *walls);
void rows_free(struct rows *rows);

enum row_look row_look_of(const struct row *row, const char *walls);

/* Whether every character of the row is one of these. */
bool row_consists_of(const struct row *row, const char *characters);

/* The same row without the blanks at its ends. */
struct row row_trimmed(struct row row);

/* The bytes of the UTF-8 character that starts here. */
static inline int character_length(const char *text)
{
    int length = 1;
    while ((text[length] & 0xc0) == 0x80)
        length++;
    return length;
}

static inline bool row_has_cells(const struct row *row)
{
    return row->look != ROW_BLANK && row->look != ROW_COMMENT;
}

#endif
