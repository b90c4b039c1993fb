#include "sim/units.h"

#include "base/bounds.h"
#include "base/lines.h"
#include "base/numbers.h"
#include "base/parse.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum base_unit { CELL, PIXEL, SECOND, MILLISECOND, TICK, FRAME, DEGREE, BASE_UNITS };

static const struct {
    const char *spellings;
    enum { LENGTH, TIME, ANGLE, DIMENSIONS } dimension;
} base_units[BASE_UNITS] = {
    [CELL] = {"cell cells tile tiles", LENGTH},
    [PIXEL] = {"px pixel pixels", LENGTH},
    [SECOND] = {"s sec secs second seconds", TIME},
    [MILLISECOND] = {"ms", TIME},
    [TICK] = {"tick ticks", TIME},
    [FRAME] = {"f frame frames", TIME},
    [DEGREE] = {"deg degree degrees", ANGLE},
};

/* A product of powers. Unknown words, such as "energy", must match as they stand. */
struct unit {
    int power[BASE_UNITS];
    struct text others;
};

static enum base_unit find_base_unit(const char *word)
{
    for (enum base_unit unit = 0; unit < BASE_UNITS; unit++)
        for (const char *rest = base_units[unit].spellings; *rest;)
            if (strcasecmp(text_take(&rest, " ").chars, word) == 0)
                return unit;
    return BASE_UNITS;
}

static struct unit read_unit(const char *text)
{
    struct unit unit = {0};
    for (int sign = 1; *text; sign = -1) {
        const struct text part = text_take(&text, "/");
        const char *rest = skip_blanks(part.chars);
        const struct text word = text_take(&rest, " ^");
        const enum base_unit base = find_base_unit(word.chars);
        const bool squared = strcmp(rest, "2") == 0;
        if (base < BASE_UNITS && (squared || !*skip_blanks(rest)))
            unit.power[base] += sign * (1 + squared);
        else
            text_add(&unit.others, "%s%s", sign < 0 ? "/" : "", part.chars);
    }
    return unit;
}

bool quantity_parse(const char *string, struct quantity *quantity)
{
    char *end = NULL;
    strtod(string, &end);
    quantity->unit = skip_blanks(end);
    return (*end == '\0' || isalpha((unsigned char)*quantity->unit) || *quantity->unit == '/') &&
           parse_double(text_of("%.*s", (int)(end - string), string).chars, &quantity->number);
}

static bool convert(double number, const struct unit *from, const struct unit *to,
                    struct scale scale, double *result)
{
    const double in_one[BASE_UNITS] = {
        1, scale.tile, 1, 1000, TICKS_PER_SECOND, scale.rate > 0 ? scale.rate : TICKS_PER_SECOND,
        1};
    int surplus[DIMENSIONS] = {0};
    /* One division, at the end, keeps exact whatever can be. */
    double divisor = 1;
    for (enum base_unit unit = 0; unit < BASE_UNITS; unit++) {
        const int power = from->power[unit] - to->power[unit];
        surplus[base_units[unit].dimension] += power;
        for (int i = 0; i < abs(power); i++)
            *(power > 0 ? &divisor : &number) *= in_one[unit];
    }
    *result = number / divisor;
    return !surplus[LENGTH] && !surplus[TIME] && !surplus[ANGLE] &&
           strcasecmp(from->others.chars, to->others.chars) == 0;
}

/* The same measure in pixels and frames. */
static struct text game_unit(const char *unit, bool in_pixels)
{
    struct text text = {0};
    for (int part = 0; *unit; part++) {
        const struct text word = text_take(&unit, "/");
        const enum base_unit base = find_base_unit(word.chars);
        const bool time = base < BASE_UNITS && base_units[base].dimension == TIME;
        text_add(&text, "%s%s", part > 0 ? "/" : "",
                 base == CELL && in_pixels ? "px"
                 : !time                   ? word.chars
                 : part > 0                ? "frame"
                                           : "frames");
    }
    return text;
}

bool quantity_convert(struct quantity quantity, const char *unit, struct scale scale,
                      double *number, struct text *error)
{
    *number = quantity.number;
    if (!*quantity.unit || strcasecmp(quantity.unit, unit) == 0)
        return true;
    const struct unit from = read_unit(quantity.unit), to = read_unit(unit);
    const struct text other = game_unit(unit, true);
    if (!convert(quantity.number, &from, &to, scale, number)) {
        if (!*unit)
            return FAIL(error, "it has no unit, so '%.40s' does not fit; give a plain number",
                        quantity.unit);
        const bool has_other = strcmp(other.chars, unit) != 0;
        return FAIL(error, "'%.40s' does not fit; give a plain number of %s%s%s", quantity.unit,
                    unit, has_other ? ", or a unit such as " : "", has_other ? other.chars : "");
    }
    return from.power[PIXEL] == to.power[PIXEL] || scale.tile > 0 ||
           FAIL(error, "pixels need the size of a tile; give it, as in --tile 32");
}

struct text quantity_in_game(double number, const char *unit, struct scale scale)
{
    unit = skip_blanks(unit);
    const struct text other = game_unit(unit, scale.tile > 0);
    const struct unit from = read_unit(unit), to = read_unit(other.chars);
    const bool differs =
        (scale.tile > 0 || scale.rate > 0) && memcmp(from.power, to.power, sizeof from.power) != 0;
    if (!differs || !convert(number, &from, &to, scale, &number))
        return (struct text){0};
    return text_of(fabs(number) < 1e4 ? "%.4g %s" : "%.0f %s", number, other.chars);
}
