#include "level/glyphs.h"

#include "base/numbers.h"
#include "level/row.h"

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
