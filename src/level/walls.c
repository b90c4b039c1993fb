#include "level/walls.h"

#include "base/numbers.h"
#include "level/row.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

static bool scan_number(const char **cursor, double *number)
{
    char *end = NULL;
    *number = strtod(*cursor, &end);
    const bool found = end != *cursor && isfinite(*number);
    *cursor = end;
    return found;
}

bool number_list_parse(struct number_list *list, const char *text, struct text *glyphs)
{
    for (list->count = 0; *text; text += strspn(text, ", ")) {
        const int length = character_length(text);
        if (glyphs && !isdigit((unsigned char)*text) && strchr(", ", text[length])) {
            text_add(glyphs, "%.*s", length, text);
            text += length;
            continue;
        }
        double low = 0, high = 0;
        if (list->count == MOST_RANGES || !scan_number(&text, &low))
            return false;
        high = low;
        if (*text == '-') {
            text++;
            if (!scan_number(&text, &high) || high < low)
                return false;
        }
        list->ranges[list->count].low = low;
        list->ranges[list->count++].high = high;
    }
    return true;
}

bool number_list_has(const struct number_list *list, double number)
{
    for (int i = 0; i < list->count; i++)
        if (number >= list->ranges[i].low && number <= list->ranges[i].high)
            return true;
    return false;
}

struct text wall_characters(const char *list)
{
    struct text characters = {0};
    struct number_list numbers;
    if (strpbrk(list, ",-") && number_list_parse(&numbers, list, NULL)) {
        for (int digit = 0; digit <= 9; digit++)
            if (number_list_has(&numbers, digit))
                text_add(&characters, "%d", digit);
        return characters;
    }
    for (const char *at = list; *at; at++)
        if (*at != ',' || at == list || at[1] == '\0')
            text_add(&characters, "%c", *at);
    return characters;
}

static int position_of(const struct tally *tally, double value)
{
    int i = 0;
    while (i < tally->count && tally->items[i].value != value)
        i++;
    return i;
}

void tally_add(struct tally *tally, double value)
{
    const int i = position_of(tally, value);
    if (i == MOST_TALLIED) {
        tally->overflowed = true;
        return;
    }
    tally->count = max_int(tally->count, i + 1);
    tally->items[i].value = value;
    tally->items[i].count++;
}

int tally_count(const struct tally *tally, double value)
{
    const int i = position_of(tally, value);
    return i < tally->count ? tally->items[i].count : 0;
}

static int commonest_first(const void *a, const void *b)
{
    const struct tallied *first = a, *second = b;
    return first->count != second->count
               ? second->count - first->count
               : (first->value > second->value) - (first->value < second->value);
}

struct text tally_text(struct tally tally, struct text (*name)(double value))
{
    enum { MOST_SHOWN = 12 };
    qsort(tally.items, tally.count, sizeof *tally.items, commonest_first);
    struct text text = {0};
    for (int i = 0; i < min_int(tally.count, MOST_SHOWN); i++)
        text_list(&text,
                  text_of("%s (%d)", name(tally.items[i].value).chars, tally.items[i].count).chars);
    if (tally.count > MOST_SHOWN || tally.overflowed)
        text_add(&text, " and others");
    return text;
}

uint32_t glyph_at(const char *text)
{
    uint32_t glyph = 0;
    for (int i = min_int(character_length(text), 4) - 1; i >= 0; i--)
        glyph = glyph << 8 | (unsigned char)text[i];
    return glyph;
}

struct text glyph_name(double glyph)
{
    struct text name = {"'"};
    for (uint32_t rest = (uint32_t)glyph; rest; rest >>= 8)
        text_add(&name, "%c", (char)(rest & 0xff));
    text_add(&name, "'");
    return name;
}

bool glyph_is_among(uint32_t glyph, const char *characters)
{
    for (; *characters; characters += character_length(characters))
        if (glyph_at(characters) == glyph)
            return true;
    return false;
}

int glyphs_count(const struct tally *glyphs, const char *characters)
{
    int count = 0;
    for (; *characters; characters += character_length(characters))
        count += tally_count(glyphs, glyph_at(characters));
    return count;
}

struct tally glyphs_on_side(const struct tally *glyphs, const char *walls, bool wall)
{
    struct tally side = {0};
    for (int i = 0; i < glyphs->count; i++)
        if (glyph_is_among((uint32_t)glyphs->items[i].value, walls) == wall)
            side.items[side.count++] = glyphs->items[i];
    return side;
}

const char *glyphs_usual_walls(const struct tally *glyphs)
{
    static const char *const families[] = {"#", "%", "\xe2\x96\x88", "Xx", "123456789"};
    for (int i = 0; i < COUNT_OF(families); i++)
        if (glyphs_count(glyphs, families[i]) > 0)
            return families[i];
    return glyphs_count(glyphs, "-") > 0 && glyphs_count(glyphs, "|") > 0 ? "+-|o" : "";
}

/* Floor, and at most one each of a few marks, as for a start and a goal. */
static bool is_open_field(const struct tally *glyphs)
{
    for (const struct tallied *item = glyphs->items; item < glyphs->items + glyphs->count; item++)
        if (item->count > 1 && !glyph_is_among((uint32_t)item->value, ". 0&"))
            return false;
    return glyphs_count(glyphs, ".0") > 2 * glyphs->count;
}

/* A stray X does not make the wall of a level that is drawn in W. */
static bool is_outnumbered(const struct tally *glyphs, const char *walls)
{
    enum { TIMES = 5 };
    for (const struct tallied *item = glyphs->items; item < glyphs->items + glyphs->count; item++)
        if (item->count > TIMES * glyphs_count(glyphs, walls) &&
            !glyph_is_among((uint32_t)item->value, ". 0-_,&\xc2\xb7\xc2\xa0"))
            return true;
    return false;
}

bool glyphs_leave_doubt(const struct tally *glyphs, const char *walls)
{
    return *walls ? is_outnumbered(glyphs, walls) : !is_open_field(glyphs);
}
