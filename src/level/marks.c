#include "level/marks.h"

#include "level/row.h"
#include "level/walls.h"
#include "map/selector.h"

#include <math.h>

static struct text symbol_text(struct symbol symbol)
{
    struct text text = symbol.glyph ? (struct text){0} : text_of("%.10g", symbol.number);
    for (int i = 0; i < 4 && symbol.glyph; i++)
        text.chars[i] = (char)(symbol.glyph >> 8 * i & 0xff);
    return text;
}

static bool chooses(const char *selector, struct symbol symbol)
{
    return selector && selector_has_literal(selector, symbol_text(symbol).chars, !symbol.glyph);
}

unsigned marks_chosen(struct reading *reading, struct symbol symbol)
{
    const struct level_options *options = &reading->options;
    if (!roles_told(options))
        return 0;
    struct known_symbol *known =
        &reading->known[(symbol.glyph + (uint64_t)fmin(fabs(symbol.number), 0x1p32)) %
                        REMEMBERED_SYMBOLS];
    if (known->is_known && known->symbol.glyph == symbol.glyph &&
        known->symbol.number == symbol.number)
        return known->roles;
    unsigned roles = 0;
    for (int i = 0; i < ROLE_OPTIONS; i++)
        roles |=
            chooses(role_option(options, i).selector, symbol) ? role_option(options, i).role : 0;
    for (int i = 0; i < options->claimed_count; i++)
        roles |= chooses(options->claimed[i], symbol) ? ROLE_CLAIMED : 0;
    *known = (struct known_symbol){symbol, true, roles};
    return roles;
}

static int32_t tile_of(struct symbol symbol)
{
    if (!symbol.glyph)
        return fabs(symbol.number) <= INT32_MAX ? (int32_t)symbol.number : NO_TILE;
    const struct text text = symbol_text(symbol);
    const int length = character_length(text.chars);
    int32_t code = (unsigned char)text.chars[0] & (length == 1 ? 0x7f : 0x7f >> length);
    for (int i = 1; i < length; i++)
        code = code << 6 | (text.chars[i] & 0x3f);
    return code;
}

/* Makes room by forgetting the objects that have no role. */
static void thin_out(struct reading *reading)
{
    struct contents *contents = reading->map->contents;
    int kept = 0;
    for (int i = 0; i < contents->object_count; i++) {
        struct level_object *object = &contents->objects[i];
        if (object->roles)
            contents->objects[kept++] = *object;
        else
            object_free(object);
    }
    contents->object_count = kept;
    reading->is_crowded = true;
}

static void add_object(struct reading *reading, struct cell cell, struct symbol symbol,
                       unsigned roles)
{
    struct contents *contents = reading->map->contents;
    if (contents->object_count == MAX_OBJECTS && !reading->is_crowded)
        thin_out(reading);
    /* One too many is kept, by which level_read() knows. */
    if (contents->object_count > MAX_OBJECTS || (reading->is_crowded && !roles))
        return;
    const struct text name = symbol_text(symbol);
    struct level_object *object = contents_add_object(contents, name.chars, name.chars);
    object->source = symbol.glyph ? FROM_DRAWING : FROM_SHEET;
    object->roles = roles;
    object->is_start = roles & ROLE_ENEMY;
    object->is_taken = roles & (ROLE_PLAYER | ROLE_GOAL);
    object_place(object, cell);
}

void marks_put(struct reading *reading, struct cell cell, struct symbol symbol, bool is_wall,
               unsigned usual)
{
    struct map *map = reading->map;
    unsigned roles = marks_chosen(reading, symbol);
    if (reading->symbols)
        counts_add(reading->symbols, symbol_text(symbol).chars, 1);
    if (map->contents->layer_count > 0) {
        struct tile_layer *layer = map->contents->layers;
        /* Among numbers, a letter is known only as an object. */
        if (layer->has_characters == (symbol.glyph != 0))
            layer->tiles[map_index(map, cell)] = tile_of(symbol);
    }
    if (is_wall && !roles) {
        map_set_wall(map, cell, true);
        return;
    }
    roles |= usual & ~roles_told(&reading->options);
    reading->found |= roles;
    if (roles & ROLE_PLAYER && !map->has_target) {
        map->has_target = true;
        map->target = cell;
    }
    if (roles & ROLE_ENEMY)
        map_add_start(map, cell);
    if (roles & ROLE_GOAL)
        map_add_goal(map, cell);
    const bool is_floor =
        symbol.glyph ? symbol.glyph == '.' || glyph_is_among(symbol.glyph, " 0-_\xc2\xb7\xc2\xa0")
                     : symbol.number <= 0;
    if (roles || !is_floor)
        add_object(reading, cell, symbol, roles);
}

bool marks_finish(struct reading *reading)
{
    for (int i = 0; i < ROLE_OPTIONS; i++) {
        const struct role_option option = role_option(&reading->options, i);
        if (option.selector && !(reading->found & option.role))
            return REFUSE(reading, -1, NO_SUCH_MARK, option.name, option.selector);
    }
    return true;
}

void marks_add_terms(struct text *terms, const char *selector, bool numbers)
{
    while (selector && *selector) {
        const struct text term = text_take(&selector, ",");
        const char *start = skip_blanks(term.chars), *cursor = start;
        struct number_range range;
        if (*start && (trimmed_length(start) == character_length(start) ||
                       (numbers && range_take(&cursor, &range))))
            text_add(terms, "%s%.*s", terms->chars[0] ? "," : "", trimmed_length(start), start);
    }
}
