#include "base/printable.h"

#include "base/numbers.h"

#include <limits.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

uint32_t text_next_printable(const char **cursor)
{
    wchar_t wide = 0;
    const size_t length = mbrtowc(&wide, *cursor, strnlen(*cursor, MB_LEN_MAX), &(mbstate_t){0});
    const bool decoded = length > 0 && length <= MB_LEN_MAX;
    *cursor += decoded ? length : 1;
    return decoded && iswprint((wint_t)wide) ? (uint32_t)wide : '?';
}

int text_columns(const char *text)
{
    int columns = 0;
    for (; *text; columns++)
        text_next_printable(&text);
    return columns;
}

struct text text_wrap(const char **paragraph, int width)
{
    const char *start = *paragraph, *end = start, *gap = NULL;
    for (int columns = 0; *end && columns < max_int(width, 1); columns++) {
        text_next_printable(&end);
        gap = *end == ' ' || *end == '\0' ? end : gap;
    }
    end = gap ? gap : end;
    *paragraph = end + strspn(end, " ");
    return text_of("%.*s", (int)(end - start), start);
}

int text_wrapped_rows(const char *paragraph, int width)
{
    int rows = 0;
    for (; *paragraph; rows++)
        text_wrap(&paragraph, width);
    return rows;
}

void print_safely(FILE *stream, const char *string)
{
    while (*string)
        fprintf(stream, "%lc", (wint_t)text_next_printable(&string));
}

/* Steps over one character, and tells whether it can be shown as it is. */
static bool skip_printable(const char **cursor)
{
    const char first = **cursor;
    return text_next_printable(cursor) != '?' || first == '?';
}

static bool is_printable(const char *word)
{
    while (*word)
        if (!skip_printable(&word))
            return false;
    return true;
}

static void print_quoted(FILE *stream, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789+,-./:=_";
    if (*word && word[strspn(word, plain)] == '\0') {
        fputs(word, stream);
        return;
    }
    const bool escapes = !is_printable(word);
    fputs(escapes ? "$'" : "'", stream);
    for (const char *next = word; *word; word = next) {
        if (!skip_printable(&next) || (escapes && strchr("'\\", *word)))
            for (; word < next; word++)
                fprintf(stream, "\\%03o", (unsigned char)*word);
        else if (*word == '\'')
            fputs("'\\''", stream);
        else
            fwrite(word, 1, next - word, stream);
    }
    fputc('\'', stream);
}

void print_shell_word(FILE *stream, const char *word)
{
    fputc(' ', stream);
    print_quoted(stream, word);
}

void print_shell_path(FILE *stream, const char *path)
{
    fputs(*path == '-' ? " ./" : " ", stream);
    print_quoted(stream, path);
}

void report(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const struct text text = text_of_list(format, arguments);
    va_end(arguments);
    fputs("scurry: ", stderr);
    print_safely(stderr, text.chars);
    fputc('\n', stderr);
}

bool report_unless(bool ok, const struct text *error)
{
    if (!ok)
        report("%s", error->chars);
    return ok;
}

void print_csv_text(FILE *stream, const char *text, const char *guard)
{
    const char *quote = strpbrk(text, "\",;") ? "\"" : "";
    fprintf(stream, "%s%s", quote, *text && strchr("=+-@ ", *text) ? guard : "");
    for (const char *mark; (mark = strchr(text, '"')); text = mark + 1)
        print_safely(stream, text_of("%.*s\"\"", (int)(mark - text), text).chars);
    print_safely(stream, text);
    fputs(quote, stream);
}
