#include "level/row.h"

#include "base/numbers.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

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

struct field_cursor fields_begin(const struct row *row, char separator)
{
    struct row bare = separator == '\t' ? *row : row_trimmed(*row);
    if (separator != ';' && bare.length > 0 && bare.text[bare.length - 1] == ';')
        bare.length--; /* as a row of MATLAB ends */
    return (struct field_cursor){bare.text, bare.text + bare.length, separator, false};
}

static bool read_number(struct cell_field *field, bool decimal_comma)
{
    char copy[48];
    if (field->length == 1 || field->length >= (int)sizeof copy) {
        field->number = *field->text - '0';
        return field->length == 1 && isdigit((unsigned char)*field->text);
    }
    memcpy(copy, field->text, field->length);
    copy[field->length] = '\0';
    if (strcasecmp(copy, "true") == 0 || strcasecmp(copy, "false") == 0) {
        field->number = field->length == 4;
        return true;
    }
    static const char minus_sign[] = "\xe2\x88\x92";
    char *start = copy;
    if (strncmp(copy, minus_sign, strlen(minus_sign)) == 0) {
        start += strlen(minus_sign) - 1;
        *start = '-';
    }
    char *comma = decimal_comma ? strchr(copy, ',') : NULL, *end = NULL;
    if (comma)
        *comma = '.';
    field->number = strtod(start, &end);
    return *end == '\0' && isfinite(field->number);
}

bool fields_next(struct field_cursor *cursor, struct cell_field *field)
{
    *field = (struct cell_field){.sort = FIELD_EMPTY};
    if (!field_take(cursor, &field->text, &field->length))
        return false;
    if (field->length == 0)
        return true;
    if (read_number(field, cursor->separator == ';' || cursor->separator == '\t'))
        field->sort = FIELD_NUMBER;
    else
        field->sort = field->length == 1 &&
                              (isalpha((unsigned char)*field->text) || strchr(".@&", *field->text))
                          ? FIELD_LETTER
                          : FIELD_OTHER;
    return true;
}

static bool has_digit(const struct cell_field *field)
{
    for (int i = 0; i < field->length; i++)
        if (isdigit((unsigned char)field->text[i]))
            return true;
    return false;
}

struct field_census fields_census(const struct row *row, char separator)
{
    struct field_census census = {.separator = separator};
    struct field_cursor cursor = fields_begin(row, separator);
    for (struct cell_field field; fields_next(&cursor, &field); census.count++) {
        const bool empty = field.sort == FIELD_EMPTY;
        census.numbers += field.sort == FIELD_NUMBER;
        census.others += field.sort == FIELD_OTHER;
        census.numberlike += field.sort == FIELD_OTHER && has_digit(&field);
        census.leading += empty && census.empty == census.count;
        census.trailing = empty ? census.trailing + 1 : 0;
        census.empty += empty;
        census.longest = max_int(
            census.longest,
            field.length > 0 && field.length == character_length(field.text) ? 1 : field.length);
        census.packed |=
            separator == ' ' && field.length >= 4 && (int)strspn(field.text, "01") >= field.length;
    }
    return census;
}

char fields_separator(const struct row *row)
{
    char best = ' ';
    int most = -1;
    for (const char *separator = ";\t,| "; *separator; separator++) {
        if (!memchr(row->text, *separator, row->length))
            continue;
        const int numbers = fields_census(row, *separator).numbers;
        if (numbers > most) {
            most = numbers;
            best = *separator;
        }
    }
    return best;
}

static bool is_same_field(struct cell_field a, struct cell_field b)
{
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

/* Comparing with the first and the last one seen is enough for a level, and takes linear time. */
bool fields_repeat(const struct row *row, char separator)
{
    struct cell_field first = {0}, previous = {0};
    struct field_cursor cursor = fields_begin(row, separator);
    for (struct cell_field field; fields_next(&cursor, &field);) {
        if (field.length == 0)
            continue;
        if (!first.text)
            first = field;
        else if (is_same_field(field, first) || is_same_field(field, previous))
            return true;
        previous = field;
    }
    return false;
}

bool fields_name_columns(const struct row *row, char separator)
{
    enum { FEWEST = 3, LETTERS = 26 };
    int count = 0;
    struct field_cursor cursor = fields_begin(row, separator);
    for (struct cell_field field; count < LETTERS && fields_next(&cursor, &field);)
        if (field.length > 1 ||
            (field.length == 1 && toupper((unsigned char)*field.text) != 'A' + count++))
            return false;
    return count >= FEWEST;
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

static bool is_comment(struct row bare, struct field_census fields)
{
    const bool separated =
        fields.count >= 3 && fields.separator == ';' && (fields.others == 0 || fields.longest == 1);
    const bool dead_list = is_one_of(*bare.text, "#-") &&
                           is_one_of(bare.text[strspn(bare.text, "#- ")], OPENERS) &&
                           fields.numbers > 0;
    return (*bare.text == ';' && !separated) || dead_list || strncmp(bare.text, "//", 2) == 0;
}

static bool is_numbers(struct field_census fields)
{
    if (fields.count >= 2 && fields.numbers > 2 * fields.others && !fields.packed)
        return true;
    /* A table of numbers that are oddly spelled must be refused as one, not read as a drawing. */
    return fields.count >= 3 && fields.separator != ' ' && fields.separator != '|' &&
           3 * (fields.numbers + fields.numberlike) > 2 * fields.count;
}

/* A code fence, or what is left of a program round its rows. */
static bool is_markup(struct row bare)
{
    const bool fence = strncmp(bare.text, "```", 3) == 0 || strncmp(bare.text, "~~~", 3) == 0;
    return fence || row_consists_of(&bare, "\"'=" OPENERS CLOSERS ",; ");
}

enum row_look look_of(const struct row *row, const char *walls)
{
    if (row_consists_of(row, " \t,;\"" OPENERS CLOSERS))
        return ROW_BLANK;
    const struct row bare = row_trimmed(*row);
    const struct field_census fields = fields_census(row, fields_separator(row));
    if (is_comment(bare, fields))
        return ROW_COMMENT;
    if (is_numbers(fields))
        return ROW_NUMBERS;
    return is_markup(bare) || is_wordy(row, walls) ? ROW_WORDS : ROW_DRAWING;
}
