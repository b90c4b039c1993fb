#include "level/rows.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "level/fields.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define OPENERS "[{("
#define CLOSERS "]})"

static bool is_one_of(char character, const char *set)
{
    return character != '\0' && strchr(set, character);
}

bool row_consists_of(const struct row *row, const char *characters)
{
    for (int i = 0; i < row->length; i++)
        if (!is_one_of(row->text[i], characters))
            return false;
    return true;
}

struct row row_trimmed(struct row row)
{
    for (; row.length > 0 && isblank((unsigned char)row.text[0]); row.length--)
        row.text++;
    while (row.length > 0 && isblank((unsigned char)row.text[row.length - 1]))
        row.length--;
    return row;
}

/* Beyond ASCII, all but the blocks of symbols, box drawing and emoji count as letters. */
static bool is_letter(const char *text, const char *walls)
{
    const unsigned char lead = (unsigned char)*text;
    if (lead >= 0x80)
        return lead != 0xc2 && lead != 0xe2 && lead != 0xef && lead != 0xf0;
    return isalpha(lead) && !is_one_of(*text, "xX") && !(walls && is_one_of(*text, walls));
}

/* A word is a letter beside a different letter or a digit. A drawing has few letters. */
static bool is_wordy(const struct row *row, const char *walls)
{
    int marks = 0, letters = 0;
    bool has_word = false;
    for (const char *at = row->text, *end = at + row->length, *next; at < end; at = next) {
        next = at + character_length(at);
        marks += *at != ' ';
        if (!is_letter(at, walls))
            continue;
        letters++;
        has_word |= next < end && (isdigit((unsigned char)*next) ||
                                   (is_letter(next, walls) && strncmp(at, next, next - at) != 0));
    }
    return has_word && 4 * letters > marks;
}

enum row_look row_look_of(const struct row *row, const char *walls)
{
    const struct row bare = row_trimmed(*row);
    if (row_consists_of(row, " \t,;\"" OPENERS CLOSERS))
        return ROW_BLANK;
    const struct field_census fields = fields_census(row, fields_separator(row));
    const bool commented =
        *bare.text == ';' && (fields.count < 3 || fields.others > 0 || fields.separator != ';');
    const bool dead_list = is_one_of(*bare.text, "#-") &&
                           is_one_of(bare.text[strspn(bare.text, "#- ")], OPENERS) &&
                           fields.numbers > 0;
    if (commented || dead_list || strncmp(bare.text, "//", 2) == 0)
        return ROW_COMMENT;
    if (fields.count >= 2 && fields.numbers > 2 * fields.others && !fields.packed)
        return ROW_NUMBERS;
    /* A table of numbers that are oddly spelled must be refused as one, not read as a drawing. */
    if (fields.count >= 3 && fields.separator != ' ' && fields.separator != '|' &&
        3 * (fields.numbers + fields.numberlike) > 2 * fields.count)
        return ROW_NUMBERS;
    const bool markup = strncmp(bare.text, "```", 3) == 0 || strncmp(bare.text, "~~~", 3) == 0 ||
                        row_consists_of(&bare, "\"'=" OPENERS CLOSERS ",; ");
    return markup ||
                   (*bare.text == '<' &&
                    isalpha((unsigned char)bare.text[1 + (bare.text[1] == '/')])) ||
                   is_wordy(row, walls)
               ? ROW_WORDS
               : ROW_DRAWING;
}

/* A row that is a program's string, as in `"#..#",` or `level = ['#..#',`. */
static bool unquote(struct row *row)
{
    const char *end = row->text + row->length, *open = row->text + strcspn(row->text, "\"'");
    if (open >= end)
        return false;
    const char *close = memchr(open + 1, *open, end - open - 1);
    const struct row before =
        row_trimmed((struct row){.text = row->text, .length = (int)(open - row->text)});
    const bool prefixed = open > row->text && is_one_of(open[-1], "Lru");
    if (!close || close - open < 3 ||
        (before.length > 0 && !prefixed &&
         !is_one_of(before.text[before.length - 1], "=+" OPENERS)))
        return false;
    const char *rest = close + 1 + strspn(close + 1, " \t,;+\\" CLOSERS);
    if (rest < end && !is_one_of(*rest, "#/"))
        return false;
    row->text = open + 1;
    row->length = (int)(close - open - 1);
    if (row->length > 2 && strncmp(close - 2, "\\n", 2) == 0)
        row->length -= 2;
    return true;
}

/* The first or last row of a program's long string, as in `level = """####` or `####""";`. */
static void trim_long_quotes(struct row *row)
{
    static const char *const quotes[] = {"\"\"\"", "'''", "`"};
    for (int i = 0; i < COUNT_OF(quotes); i++) {
        const char *quote = strstr(row->text, quotes[i]);
        if (!quote || strstr(quote + strlen(quotes[i]), quotes[i]))
            continue;
        const char *rest = quote + strlen(quotes[i]);
        const bool opens = memchr(row->text, '=', quote - row->text) &&
                           isalpha((unsigned char)*skip_blanks(row->text));
        if (opens && *rest && *rest != '\\')
            *row = (struct row){rest, (int)strlen(rest), row->line, ROW_BLANK};
        else if (!opens && quote > skip_blanks(row->text))
            row->length = (int)(quote - row->text);
        return;
    }
}

/* A line of a flat array, as in `int map[] = {1, 0, 1, // north`. */
static struct row without_code(struct row row)
{
    const char *start = row.text, *end = row.text + row.length;
    for (const char *at = start; at < end; at++) {
        if (*at == '/' && is_one_of(at[1], "/*"))
            end = at;
        else if (is_one_of(*at, OPENERS))
            start = at + 1;
    }
    const size_t length = strcspn(start, CLOSERS);
    return (struct row){start, (int)(start + length < end ? start + length - start : end - start),
                        row.line, ROW_BLANK};
}

static void add_row(struct rows *rows, const char *text, int line, const char *walls)
{
    struct row row = {text, (int)strlen(text), line, ROW_BLANK};
    trim_long_quotes(&row);
    const struct row inner = without_code(row);
    if (!unquote(&row) && inner.length != row.length && row_look_of(&row, walls) != ROW_COMMENT &&
        row_look_of(&inner, walls) == ROW_NUMBERS &&
        fields_census(&inner, fields_separator(&inner)).count > 2)
        row = inner;
    row.look = row_look_of(&row, walls);
    rows->items = grow(rows->items, &rows->capacity, rows->count + 1, sizeof row);
    rows->items[rows->count++] = row;
}

/* In a program. */
static bool begins_remark(const char *text)
{
    return *text == '#' || strncmp(text, "//", 2) == 0 || strncmp(text, "--", 2) == 0;
}

/* Steps over the blanks, commas and comments between two rows of a nested array. */
static const char *skip_gap(const char *at)
{
    for (at += strspn(at, " \t\n,"); begins_remark(at); at += strspn(at, " \t\n,"))
        at += strcspn(at, "\n");
    return at;
}

/* The closer of an innermost list of several values that opens here, or NULL. */
static char *end_of_list(char *opener)
{
    char *closer = opener + 1 + strcspn(opener + 1, OPENERS CLOSERS);
    const char *value = opener + 1 + strspn(opener + 1, " \t\n");
    const bool several = value + strcspn(value, ", \t\n" OPENERS CLOSERS) < closer;
    return is_one_of(*opener, OPENERS) && is_one_of(*closer, CLOSERS) && several &&
                   strspn(value, "-0123456789'\"tTfF") + isalpha((unsigned char)*value) > 0
               ? closer
               : NULL;
}

static int count_lines(const char *from, const char *to)
{
    int count = 0;
    for (; from < to; from++)
        count += *from == '\n';
    return count;
}

/* The start of two or more lists side by side on this line, which are then rows; or NULL. */
static char *find_nested(char *line)
{
    for (char *at = line + strcspn(line, "\n" OPENERS); is_one_of(*at, OPENERS);
         at += 1 + strcspn(at + 1, "\n" OPENERS)) {
        char *closer = end_of_list(at);
        if (closer && is_one_of(*skip_gap(closer + 1), OPENERS))
            return at;
    }
    return NULL;
}

/* Each list of a nested array is a row, however it was broken into lines. Returns what follows. */
static char *add_nested(struct rows *rows, char *opener, int *line, const char *walls)
{
    for (char *closer = end_of_list(opener);;) {
        char *next = closer + (skip_gap(closer + 1) - closer),
             *next_closer = *next ? end_of_list(next) : NULL;
        const int first_line = *line;
        *line += count_lines(opener, next_closer ? next : closer);
        for (char *at = opener; at < closer; at++)
            *at = (char)(*at == '\n' || *at == '\t' ? ' ' : *at);
        *closer = '\0';
        add_row(rows, opener + 1, first_line, walls);
        if (!next_closer)
            return closer + 1;
        opener = next;
        closer = next_closer;
    }
}

static char *join_lines(const struct lines *lines)
{
    size_t size = 1;
    for (int i = 0; i < lines->count; i++)
        size += strlen(lines->line[i]) + 1;
    char *text = allocate(size, 1), *end = text;
    for (int i = 0; i < lines->count; i++)
        end = stpcpy(stpcpy(end, lines->line[i]), "\n");
    /* A comment in the manner of C may hide whole rows. */
    for (char *at = text; (at = strstr(at, "/*")) && (end = strstr(at + 2, "*/"));)
        for (; at < end + 2; at++)
            *at = *at == '\n' ? '\n' : ' ';
    return text;
}

void rows_make(struct rows *rows, const struct lines *lines, const char *walls)
{
    *rows = (struct rows){0};
    bool bracketed = false;
    for (int i = 0; i < lines->count && !bracketed; i++)
        bracketed = strpbrk(lines->line[i], OPENERS);
    for (int i = 0; i < lines->count && !bracketed; i++)
        add_row(rows, lines->line[i], i, walls);
    if (!bracketed)
        return;

    rows->storage = join_lines(lines);
    int line = 0;
    for (char *at = rows->storage; *at;) {
        char *nested =
            *skip_blanks(at) == ';' || begins_remark(skip_blanks(at)) ? NULL : find_nested(at);
        if (nested) {
            /* What stands round an array sets it apart from the next, as a title would. */
            add_row(rows, "array", line, NULL);
            at = add_nested(rows, nested, &line, walls);
            add_row(rows, "array", line, NULL);
            continue;
        }
        char *end = at + strcspn(at, "\n");
        *end = '\0';
        add_row(rows, at, line++, walls);
        at = end + 1;
    }
}

void rows_free(struct rows *rows)
{
    free(rows->items);
    free(rows->storage);
    *rows = (struct rows){0};
}
