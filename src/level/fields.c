#include "level/fields.h"

#include "base/numbers.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct field_cursor fields_begin(const struct row *row, char separator)
{
    struct row bare = separator == '\t' ? *row : row_trimmed(*row);
    if (separator != ';' && bare.length > 0 && bare.text[bare.length - 1] == ';')
        bare.length--; /* as a row of MATLAB ends */
    return (struct field_cursor){bare.text, bare.text + bare.length, separator};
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

static bool is_padding(char character)
{
    return character == ' ' || character == '\t' || character == '"' || character == '\'';
}

bool fields_next(struct field_cursor *cursor, struct cell_field *field)
{
    const char *start = cursor->at, *end = start;
    if (!start)
        return false;
    const bool by_blanks = cursor->separator == ' ';
    while (end < cursor->end && *end != cursor->separator && !(by_blanks && *end == '\t'))
        end++;
    cursor->at = end < cursor->end ? end + 1 : NULL;
    while (by_blanks && cursor->at && cursor->at < cursor->end &&
           isblank((unsigned char)*cursor->at))
        cursor->at++;

    while (start < end && is_padding(*start))
        start++;
    while (end > start && is_padding(end[-1]))
        end--;
    *field = (struct cell_field){FIELD_EMPTY, 0, start, (int)(end - start)};
    if (field->length == 0)
        return true;
    if (read_number(field, cursor->separator == ';' || cursor->separator == '\t'))
        field->sort = FIELD_NUMBER;
    else
        field->sort =
            field->length == 1 && (isalpha((unsigned char)*start) || strchr(".@&", *start))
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
