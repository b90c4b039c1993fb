/* A stretch of one line of a file, which may be a row of a grid. */
#ifndef SCURRY_LEVEL_ROW_H
#define SCURRY_LEVEL_ROW_H

#include <stdbool.h>
#include <string.h>

#define OPENERS "[{("
#define CLOSERS "]})"

/* In bytes: 256 for each cell of the widest map. A longer line is judged by its start. */
enum { LONGEST_ROW = 1 << 20 };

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

static inline bool is_one_of(char character, const char *set)
{
    return character != '\0' && strchr(set, character);
}

#endif
