#include "level/listing.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"

#include <ctype.h>
#include <stdlib.h>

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

/* What may follow a string: punctuation, a method or a remark, but no more cells. */
static bool ends_statement(const char *rest)
{
    const char *at = rest + strspn(rest, " \t,;" CLOSERS);
    return !*at || (*at == '.' && islower((unsigned char)at[1]) && islower((unsigned char)at[2])) ||
           (at > rest && (strncmp(at, "//", 2) == 0 || strncmp(at, "# ", 2) == 0));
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
        else if (!opens && quote > skip_blanks(row->text) && ends_statement(rest))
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

static void append(struct listing *listing, struct row row)
{
    listing->items = grow(listing->items, &listing->capacity, listing->count + 1, sizeof row);
    listing->items[listing->count++] = row;
}

/* It stays one byte too long, by which a grid that holds it is refused. */
static void add_overlong(struct listing *listing, struct row whole, const char *walls)
{
    struct row start = {whole.text, LONGEST_ROW + 1, whole.line, ROW_BLANK};
    start.look = look_of(&start, walls);
    if (start.look == ROW_BLANK)
        start.look = look_of(&whole, walls);
    append(listing, start);
}

/* What follows a key of JSON at the start of a line; or NULL. */
static const char *after_key(const char *text)
{
    const char *key = text + strspn(text, " \t{");
    const char *end = *key == '"' && isalpha((unsigned char)key[1]) ? strchr(key + 1, '"') : NULL;
    return end && end[1] == ':' ? end + 2 : NULL;
}

static void add_row(struct listing *listing, const char *text, int line, const char *walls)
{
    const char *value = after_key(text);
    if (value && *skip_blanks(value) != '[') {
        append(listing, (struct row){text, (int)strlen(text), line, ROW_WORDS});
        return;
    }
    text = value ? value : text;
    struct row row = {text, (int)strlen(text), line, ROW_BLANK};
    if (row.length > LONGEST_ROW) {
        add_overlong(listing, row, walls);
        return;
    }
    trim_long_quotes(&row);
    const struct row inner = without_code(row);
    if (!unquote(&row) && inner.length != row.length && look_of(&row, walls) != ROW_COMMENT &&
        look_of(&inner, walls) == ROW_NUMBERS &&
        fields_census(&inner, fields_separator(&inner)).count > 2)
        row = inner;
    row.look = look_of(&row, walls);
    append(listing, row);
}

/* What stands round an array sets it apart from the next, as a title would. */
static void add_boundary(struct listing *listing, int line)
{
    append(listing, (struct row){"", 0, line, ROW_WORDS});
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
    const char *past_remark = NULL; /* all remarks on this line end alike, so it is sought once */
    for (char *at = line + strcspn(line, "\n" OPENERS); is_one_of(*at, OPENERS);
         at += 1 + strcspn(at + 1, "\n" OPENERS)) {
        const char *closer = end_of_list(at);
        if (!closer)
            continue;
        const char *gap = closer + 1 + strspn(closer + 1, " \t,");
        const bool remark = begins_remark(gap) && !memchr(at, '\n', closer - at);
        if (remark && !past_remark)
            past_remark = skip_gap(gap);
        if (is_one_of(*(remark ? past_remark : skip_gap(gap)), OPENERS))
            return at;
    }
    return NULL;
}

/* Each list of a nested array is a row, however it was broken into lines. Returns what follows. */
static char *add_nested(struct listing *listing, char *opener, int *line, const char *walls)
{
    for (char *closer = end_of_list(opener);;) {
        char *next = closer + (skip_gap(closer + 1) - closer),
             *next_closer = *next ? end_of_list(next) : NULL;
        const int first_line = *line;
        *line += count_lines(opener, next_closer ? next : closer);
        for (char *at = opener; at < closer; at++)
            *at = (char)(*at == '\n' || *at == '\t' ? ' ' : *at);
        *closer = '\0';
        add_row(listing, opener + 1, first_line, walls);
        if (!next_closer || task_abandoned())
            return closer + 1;
        opener = next;
        closer = next_closer;
    }
}

/* A comment as in C may hide whole rows. In a string or a drawing, its marks are cells. */
static void blank_comments(char *text)
{
    char first = 0, last = 0, quote = 0; /* of the line so far, blanks aside */
    for (char *at = text; *at; at++) {
        const bool after_code =
            !first ||
            ((isalnum((unsigned char)first) || is_one_of(first, "\"'-," OPENERS CLOSERS)) &&
             (is_one_of(last, "\"',;=" OPENERS CLOSERS) || isdigit((unsigned char)last)));
        if (*at == '/' && at[1] == '*' && !quote && after_code) {
            const char *end = strstr(at + 2, "*/");
            if (!end)
                return;
            for (char *hidden = at; hidden < end + 2; hidden++)
                *hidden = *hidden == '\n' ? '\n' : ' ';
        } else if (*at == '\n') {
            first = last = quote = 0;
        } else if (!isblank((unsigned char)*at)) {
            last = *at;
            if (!first)
                first = *at;
            if (is_one_of(*at, "\"'") && (!quote || quote == *at))
                quote = (char)(quote ? 0 : *at);
        }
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
    blank_comments(text);
    return text;
}

static bool has_brackets(const struct lines *lines)
{
    for (int i = 0; i < lines->count; i++)
        if (strpbrk(lines->line[i], OPENERS))
            return true;
    return false;
}

/* Lists may run over several lines, so this works on the whole text. */
static void add_bracketed(struct listing *listing, char *text, const char *walls)
{
    for (int line = 0; *text && !task_abandoned();) {
        const char *start = skip_blanks(text);
        char *nested = *start == ';' || begins_remark(start) ? NULL : find_nested(text);
        if (nested) {
            add_boundary(listing, line);
            text = add_nested(listing, nested, &line, walls);
            add_boundary(listing, line);
        } else {
            char *end = text + strcspn(text, "\n");
            *end = '\0';
            add_row(listing, text, line++, walls);
            text = end + 1;
        }
    }
}

void listing_make(struct listing *listing, const struct lines *lines, const char *walls)
{
    *listing = (struct listing){.storage = has_brackets(lines) ? join_lines(lines) : NULL};
    if (listing->storage)
        add_bracketed(listing, listing->storage, walls);
    else
        for (int i = 0; i < lines->count && !task_abandoned(); i++)
            add_row(listing, lines->line[i], i, walls);
}

void listing_free(struct listing *listing)
{
    free(listing->items);
    free(listing->storage);
    *listing = (struct listing){0};
}
