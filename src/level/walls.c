#include "level/walls.h"

#include "base/numbers.h"
#include "editors/wall_list.h"
#include "level/row.h"

#include <stdlib.h>

struct text wall_characters(const char *list)
{
    struct text characters = {0};
    struct wall_list numbers;
    const bool is_numbers = wall_list_parse(&numbers, list, ", ") && numbers.others.count == 0 &&
                            numbers.range_count > 0 && strpbrk(list, ",-");
    for (int digit = 0; is_numbers && digit <= 9; digit++)
        if (wall_list_has(&numbers, digit))
            text_add(&characters, "%d", digit);
    wall_list_free(&numbers);
    for (const char *at = list; !is_numbers && *at; at++)
        if (*at != ',' || at == list || at[1] == '\0')
            text_add(&characters, "%c", *at);
    return characters;
}

static int position_of(const struct mark_counts *tally, double value)
{
    int i = 0;
    while (i < tally->count && tally->items[i].value != value)
        i++;
    return i;
}

void tally_add(struct mark_counts *tally, double value)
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

int tally_count(const struct mark_counts *tally, double value)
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

struct text tally_text(struct mark_counts tally, struct text (*name)(double value))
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

int glyphs_count(const struct mark_counts *glyphs, const char *characters)
{
    int count = 0;
    for (; *characters; characters += character_length(characters))
        count += tally_count(glyphs, glyph_at(characters));
    return count;
}

struct mark_counts glyphs_on_side(const struct mark_counts *glyphs, const char *walls, bool wall)
{
    struct mark_counts side = {0};
    for (int i = 0; i < glyphs->count; i++)
        if (glyph_is_among((uint32_t)glyphs->items[i].value, walls) == wall)
            side.items[side.count++] = glyphs->items[i];
    return side;
}

const char *glyphs_usual_walls(const struct mark_counts *glyphs)
{
    static const char *const families[] = {"#", "%", "\xe2\x96\x88", "Xx", "123456789"};
    for (int i = 0; i < COUNT_OF(families); i++)
        if (glyphs_count(glyphs, families[i]) > 0)
            return families[i];
    if (glyphs_count(glyphs, "-") == 0 || glyphs_count(glyphs, "|") == 0)
        return "";
    /* An o is a post only if the maze has one at its corner, or has others. */
    return glyphs->items[0].value == 'o' || glyphs_count(glyphs, "+") > 0 ? "+-|o" : "-|";
}

/* Floor, and at most one each of a few marks, as for a start and a goal. */
static bool is_open_field(const struct mark_counts *glyphs)
{
    for (const struct tallied *item = glyphs->items; item < glyphs->items + glyphs->count; item++)
        if (item->count > 1 && !glyph_is_among((uint32_t)item->value, ". 0&"))
            return false;
    return glyphs_count(glyphs, ".0") > 2 * glyphs->count;
}

/* A stray X does not make the wall of a level that is drawn in W. */
static bool is_outnumbered(const struct mark_counts *glyphs, const char *walls)
{
    enum { TIMES = 5 };
    for (const struct tallied *item = glyphs->items; item < glyphs->items + glyphs->count; item++)
        if (item->count > TIMES * glyphs_count(glyphs, walls) &&
            !glyph_is_among((uint32_t)item->value, ". 0-_,&\xc2\xb7\xc2\xa0"))
            return true;
    return false;
}

bool glyphs_leave_doubt(const struct mark_counts *glyphs, const char *walls)
{
    return *walls ? is_outnumbered(glyphs, walls) : !is_open_field(glyphs);
}
