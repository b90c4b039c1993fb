#include "level/look.h"

#include "level/fields.h"

#include <ctype.h>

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
    const bool separated = fields.count >= 3 && fields.others == 0 && fields.separator == ';';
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

/* A code fence, a tag, or what is left of a program round its rows. */
static bool is_markup(struct row bare)
{
    const bool fence = strncmp(bare.text, "```", 3) == 0 || strncmp(bare.text, "~~~", 3) == 0;
    const bool tag =
        *bare.text == '<' && isalpha((unsigned char)bare.text[1 + (bare.text[1] == '/')]);
    return fence || tag || row_consists_of(&bare, "\"'=" OPENERS CLOSERS ",; ");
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
