#include "base/fields.h"

#include <stddef.h>

static bool is_padding(char character)
{
    return character == ' ' || character == '\t' || character == '"' || character == '\'';
}

static bool separates(const struct field_cursor *cursor, char character)
{
    return character == cursor->separator || (cursor->separator == ' ' && character == '\t');
}

bool field_take(struct field_cursor *cursor, const char **text, int *length)
{
    const char *start = cursor->at;
    if (!start)
        return false;
    while (cursor->separator == ' ' && start < cursor->end && separates(cursor, *start))
        start++;
    const char *end = start;
    for (bool quoted = false; end < cursor->end && (quoted || !separates(cursor, *end)); end++)
        quoted ^= *end == '"' && cursor->heeds_quotes;
    cursor->at = end < cursor->end ? end + 1 : NULL;
    while (start < end && is_padding(*start))
        start++;
    while (end > start && is_padding(end[-1]))
        end--;
    *text = start;
    *length = (int)(end - start);
    return true;
}
