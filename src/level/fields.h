/* A row as fields between separators. The separator ' ' stands for any run of blanks. */
#ifndef SCURRY_LEVEL_FIELDS_H
#define SCURRY_LEVEL_FIELDS_H

#include "level/row.h"

struct cell_field {
    enum { FIELD_EMPTY, FIELD_LETTER, FIELD_NUMBER, FIELD_OTHER } sort;
    double number;
    const char *text; /* without quotes or blanks */
    int length;
};

struct field_cursor {
    const char *at, *end; /* `at` is NULL after the last field */
    char separator;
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

#endif
