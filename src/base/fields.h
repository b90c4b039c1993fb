/* A line as fields between separators, as in CSV. */
#ifndef SCURRY_BASE_FIELDS_H
#define SCURRY_BASE_FIELDS_H

#include <stdbool.h>
#include <stddef.h>

struct field_cursor {
    const char *at, *end; /* `at` is NULL after the last field */
    char separator;       /* ' ' stands for any run of blanks */
    bool heeds_quotes;    /* a separator between double quotes is part of its field */
};

static inline bool field_is_padding(char character)
{
    return character == ' ' || character == '\t' || character == '"' || character == '\'';
}

static inline bool field_ends_at(const struct field_cursor *cursor, char character)
{
    return character == cursor->separator || (cursor->separator == ' ' && character == '\t');
}

/* Takes the next field, without the blanks and quotes round it. It is not terminated. */
static inline bool field_take(struct field_cursor *cursor, const char **text, int *length)
{
    const char *start = cursor->at;
    if (!start)
        return false;
    while (cursor->separator == ' ' && start < cursor->end && field_ends_at(cursor, *start))
        start++;
    const char *end = start;
    for (bool quoted = false; end < cursor->end && (quoted || !field_ends_at(cursor, *end)); end++)
        quoted ^= *end == '"' && cursor->heeds_quotes;
    cursor->at = end < cursor->end ? end + 1 : NULL;
    while (start < end && field_is_padding(*start))
        start++;
    while (end > start && field_is_padding(end[-1]))
        end--;
    *text = start;
    *length = (int)(end - start);
    return true;
}

#endif
