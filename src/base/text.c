#include "base/text.h"

#include "base/numbers.h"

#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct text text_of_list(const char *format, va_list arguments)
{
    struct text text;
    vsnprintf(text.chars, sizeof text.chars, format, arguments);
    return text;
}

struct text text_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const struct text text = text_of_list(format, arguments);
    va_end(arguments);
    return text;
}

void text_set(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *text = text_of_list(format, arguments);
    va_end(arguments);
}

void text_add(struct text *text, const char *format, ...)
{
    const size_t length = strlen(text->chars);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text->chars + length, sizeof text->chars - length, format, arguments);
    va_end(arguments);
}

void text_list(struct text *list, const char *item)
{
    text_add(list, "%s%s", list->chars[0] ? ", " : "", item);
}

struct text text_float(float value)
{
    if (value == truncf(value))
        return text_of("%.0f", (double)value);
    for (int digits = 1;; digits++) {
        const struct text text = text_of("%.*g", digits, (double)value);
        if (digits == FLT_DECIMAL_DIG || (float)strtod(text.chars, NULL) == value)
            return text;
    }
}

struct text text_count(int64_t value)
{
    int64_t unit = 1;
    while (value / unit >= 1000)
        unit *= 1000;
    struct text text = text_of("%" PRId64, value / unit);
    for (unit /= 1000; unit > 0; unit /= 1000)
        text_add(&text, ",%03" PRId64, value / unit % 1000);
    return text;
}

struct text text_take(const char **cursor, const char *separators)
{
    const int length = (int)strcspn(*cursor, separators);
    const struct text part = text_of("%.*s", length, *cursor);
    *cursor += length + ((*cursor)[length] != '\0');
    return part;
}

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

bool has_word(const char *text, const char *word)
{
    for (const char *at = text; *word && (at = strstr(at, word)); at++)
        if ((at == text || !is_word_character(at[-1])) && !is_word_character(at[strlen(word)]))
            return true;
    return false;
}

static int edit_distance(const char *a, const char *b)
{
    enum { LONGEST = 64 };
    const int length = (int)strnlen(b, LONGEST);
    int row[LONGEST + 1] = {0};
    for (int j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            const int changed = diagonal + (*a != b[j - 1]);
            diagonal = row[j];
            row[j] = min_int(changed, 1 + min_int(row[j], row[j - 1]));
        }
    }
    return row[length];
}

bool spelling_offer(struct spelling *spelling, const char *name)
{
    const int distance = edit_distance(name, spelling->typed);
    if (spelling->nearest.chars[0] && distance >= spelling->distance)
        return false;
    spelling->distance = distance;
    text_set(&spelling->nearest, "%.100s", name);
    return true;
}
