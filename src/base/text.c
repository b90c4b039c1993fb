#include "base/text.h"

#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

__attribute__((format(printf, 3, 0))) static void write_at(struct text *text, size_t offset,
                                                           const char *format, va_list arguments)
{
    vsnprintf(text->chars + offset, sizeof text->chars - offset, format, arguments);
}

void text_set(struct text *text, const char *format, ...)
{
    struct text fresh; /* so that the old text may be one of the arguments */
    va_list arguments;
    va_start(arguments, format);
    write_at(&fresh, 0, format, arguments);
    va_end(arguments);
    *text = fresh;
}

void text_add(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_at(text, strlen(text->chars), format, arguments);
    va_end(arguments);
}

struct text text_of(const char *format, ...)
{
    struct text text;
    va_list arguments;
    va_start(arguments, format);
    write_at(&text, 0, format, arguments);
    va_end(arguments);
    return text;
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

uint32_t text_next_printable(const char **cursor)
{
    wchar_t wide = 0;
    const size_t length = mbrtowc(&wide, *cursor, strnlen(*cursor, MB_LEN_MAX), &(mbstate_t){0});
    const bool decoded = length > 0 && length <= MB_LEN_MAX;
    *cursor += decoded ? length : 1;
    return decoded && iswprint((wint_t)wide) ? (uint32_t)wide : '?';
}

void print_safely(FILE *stream, const char *string)
{
    while (*string)
        fprintf(stream, "%lc", (wint_t)text_next_printable(&string));
}

void print_shell_word(FILE *stream, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789+,-./:=_";
    if (*word && word[strspn(word, plain)] == '\0') {
        fprintf(stream, " %s", word);
        return;
    }
    fputs(" '", stream);
    while (*word) {
        const uint32_t character = text_next_printable(&word);
        if (character == '\'')
            fputs("'\\''", stream);
        else
            fprintf(stream, "%lc", (wint_t)character);
    }
    fputc('\'', stream);
}

void report(const char *format, ...)
{
    struct text text;
    va_list arguments;
    va_start(arguments, format);
    write_at(&text, 0, format, arguments);
    va_end(arguments);
    fputs("scurry: ", stderr);
    print_safely(stderr, text.chars);
    fputc('\n', stderr);
}
