/* A line as fields between separators, as in CSV. */
#ifndef SCURRY_BASE_FIELDS_H
#define SCURRY_BASE_FIELDS_H

#include <stdbool.h>

struct field_cursor {
    const char *at, *end; /* `at` is NULL after the last field */
    char separator;       /* ' ' stands for any run of blanks */
    bool heeds_quotes;    /* a separator between double quotes is part of its field */
};

/* Takes the next field, without the blanks and quotes round it. It is not terminated. */
bool field_take(struct field_cursor *cursor, const char **text, int *length);

#endif
