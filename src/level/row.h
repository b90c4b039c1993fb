/* One line of a file as a row of a grid: its text, its fields, and what it seems to be. */
#ifndef SCURRY_LEVEL_ROW_H
#define SCURRY_LEVEL_ROW_H

#include "base/fields.h"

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

/* A field of a row. A quote may be a cell, so it joins no fields. */
struct cell_field {
    enum { FIELD_EMPTY, FIELD_LETTER, FIELD_NUMBER, FIELD_OTHER } sort;
    double number;
    const char *text; /* without quotes or blanks */
    int length;
};

struct field_census {
    char separator;
    int count, numbers, others;
    int numberlike;               /* others that hold a digit, such as (1) or 1- */
    int leading, trailing, empty; /* empty fields: at each end, and in all */
    int longest;
    bool packed; /* they look more like stretches of a drawing in 0 and 1 than like numbers */
};

struct field_cursor fields_begin(const struct row *row, char separator);
bool fields_next(struct field_cursor *cursor, struct cell_field *field);

struct field_census fields_census(const struct row *row, char separator);

/* The separator under which the row has the most numbers. */
char fields_separator(const struct row *row);

/* Whether a field comes again, as cells do and the names in a heading do not. */
bool fields_repeat(const struct row *row, char separator);

/* Whether they run A, B, C, as above the columns of a spreadsheet. */
bool fields_name_columns(const struct row *row, char separator);

/* What the row seems to be by itself. `walls`, which may be NULL, are no letters of a word. */
enum row_look look_of(const struct row *row, const char *walls);

#endif
