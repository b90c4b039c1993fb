#include "level/marks.h"

#include "base/numbers.h"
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
    if (!options->claimed_count && !options->player && !options->enemies && !options->goal)
        return 0;
    struct known_symbol *known = &reading->known[(symbol.glyph + (uint64_t)fmin(fabs(symbol.number), 0x1p32)) % REMEMBERED_SYMBOLS];
    if (known->is_known && known->symbol.glyph == symbol.glyph && known->symbol.number == symbol.number)
        return known->roles;
    unsigned roles = (chooses(options->player, symbol) ? ROLE_PLAYER : 0) | (chooses(options->enemies, symbol) ? ROLE_ENEMY : 0) |
                     (chooses(options->goal, symbol) ? ROLE_GOAL : 0);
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
    const struct level_options *options = &reading->options;
    int kept = 0;
    for (int i = 0; i < contents->object_count; i++) {
        struct level_object *object = &contents->objects[i];
        bool has_role = object->is_taken || object->is_start;
        for (int j = 0; j < options->claimed_count; j++)
            has_role |= selector_chooses(options->claimed[j], object);
        if (has_role)
            contents->objects[kept++] = *object;
        else
            object_free(object);
    }
    contents->object_count = kept;
    reading->is_crowded = true;
}

static void add_object(struct reading *reading, struct cell cell, struct symbol symbol, unsigned roles)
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
    object->is_start = roles & ROLE_ENEMY;
    object->is_taken = roles & (ROLE_PLAYER | ROLE_GOAL);
    object_place(object, cell);
}

void marks_put(struct reading *reading, struct cell cell, struct symbol symbol, bool is_wall, unsigned usual)
{
    struct map *map = reading->map;
    const struct level_options *options = &reading->options;
    unsigned roles = marks_chosen(reading, symbol);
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
    roles |= usual & ~(options->player ? (unsigned)ROLE_PLAYER : 0) & ~(options->enemies ? (unsigned)ROLE_ENEMY : 0);
    reading->found |= roles;
    if (roles & ROLE_PLAYER && !map->has_target) {
        map->has_target = true;
        map->target = cell;
    }
    if (roles & ROLE_ENEMY)
        map_add_start(map, cell);
    if (roles & ROLE_GOAL)
        map_add_goal(map, cell);
    const bool is_floor = symbol.glyph ? symbol.glyph == '.' || glyph_is_among(symbol.glyph, " 0-_\xc2\xb7\xc2\xa0") : symbol.number <= 0;
    if (roles || !is_floor)
        add_object(reading, cell, symbol, roles);
}

bool marks_finish(struct reading *reading)
{
    const struct level_options *options = &reading->options;
    const struct {
        enum role role;
        const char *option, *given;
    } told[] = {
        {ROLE_PLAYER, "--player", options->player},
        {ROLE_ENEMY, "--enemies", options->enemies},
        {ROLE_GOAL, "--goal", options->goal},
    };
    for (int i = 0; i < COUNT_OF(told); i++)
        if (told[i].given && !(reading->found & told[i].role))
            return REFUSE(reading, -1, "%s finds no '%.60s'; in a text level it takes characters or numbers, between commas",
                          told[i].option, told[i].given);
    return true;
}

void marks_add_terms(struct text *terms, const char *selector, bool numbers)
{
    while (selector && *selector) {
        const struct text term = text_take(&selector, ",");
        const char *start = skip_blanks(term.chars), *cursor = start;
        struct number_range range;
        if (*start && (trimmed_length(start) == character_length(start) || (numbers && range_take(&cursor, &range))))
            text_add(terms, "%s%.*s", terms->chars[0] ? "," : "", trimmed_length(start), start);
    }
}
