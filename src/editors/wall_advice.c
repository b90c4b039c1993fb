/* What is said of the walls: what was taken, what else might be, and the options for that. */
#include "editors/wall_rules.h"

#include "base/counts.h"
#include "base/memory.h"
#include "editors/choose.h"
#include "editors/names.h"
#include "map/selector.h"

#include <string.h>

static const char *const descriptions[WALL_RULES] = {
    [AS_TOLD] = "what the options name in",
    [AS_THE_ENGINE_DOES] = "what collides in",
    [NAMED_OBJECTS] = "the objects named as walls in",
    [COLLISION_LAYERS] = "all of",
    [COLLISION_PROPERTIES] = "what is marked to collide in",
    [DISPUTED_OBJECTS] = "the objects with a collision property in",
    [WALL_OBJECT_LAYER] = "the objects of",
    [WALL_TILE_LAYER] = "all of",
    [WALL_VALUES] = "the values named as walls in",
    [SHAPED_TILES] = "the tiles with collision shapes in",
    [FIRST_LAYER] = "all of",
    [OTHER_VALUES] = "the other values of",
};

static bool is_full(const struct layer *layer)
{
    return layer->kind != OBJECT_LAYER && layer->items[0].count == 0;
}

/* How likely it is to hold the walls; 0 if choosing it would give none, or no floor. */
static int merit_of(const struct wall_choice *choice, const struct layer *layer)
{
    int sorts = 0;
    bool has_actors = false, has_plain_shapes = false;
    EACH_ITEM (item, layer) {
        has_actors |= !item->object && item->roles;
        has_plain_shapes |= item->object && !*item->traits->name && !*item->traits->class;
        sorts += !item->roles && item_has_area(item) && !(item->object && *item->traits->name);
    }
    if (sorts <= is_full(layer) || layer->is_derived ||
        (!*layer->traits.name && !layer_is_grid(layer)))
        return 0;
    if (name_has(layer->traits.name, ANY_WALL_WORD " physics bounds"))
        return 6;
    if (layer->kind == INT_GRID && !is_full(layer) && !has_actors &&
        !name_has(layer->traits.name, FLOOR_WORDS))
        return 5; /* tiles over it are its art */
    if (layer == choice->first.layer || has_actors || name_has(layer->traits.name, FLOOR_WORDS) ||
        (layer->kind == OBJECT_LAYER && !has_plain_shapes))
        return 1;
    return is_full(layer) ? 2 : layer_is_grid(layer) ? 4 : 3;
}

/*
 * The tile or value that keeps most to the layer's rim. One that is called floor is none, and nor
 * is one that fills most of the layer without enclosing it.
 */
static const struct item *likeliest_wall(const struct layer *layer)
{
    struct box box = NO_BOX;
    for (struct placed at = {0}; layer_next_cell(layer, &at);)
        box_add(&box, (struct point){at.x, at.y});
    int *on_rim = allocate(layer->item_count, sizeof *on_rim);
    int rim = 0, area = 0;
    for (struct placed at = {0}; layer_next_cell(layer, &at); area++)
        if (at.x == box.low.x || at.x == box.high.x || at.y == box.low.y || at.y == box.high.y) {
            on_rim[at.item - layer->items]++;
            rim++;
        }
    const struct item *best = &layer->items[1];
    double most = -HUGE_VAL;
    for (int i = 1; i < layer->item_count; i++) {
        const struct item *item = &layer->items[i];
        const double merit = (double)on_rim[i] / rim - (double)item->count / area;
        if (merit > most && (item->count <= area / 2 || on_rim[i] == rim) &&
            !name_has(item->traits->class, FLOOR_WORDS " grass dirt sand path road")) {
            best = item;
            most = merit;
        }
    }
    free(on_rim);
    return best;
}

/* The options that choose the likeliest layer; "" if there is none. */
static struct text advice(const struct wall_choice *choice)
{
    const struct document *document = choice->document;
    const struct layer *best = NULL;
    int best_merit = 0, best_place = 0, namesakes = 0;
    for (int i = 0, place = 0; i < document->layer_count; i++) {
        const struct layer *layer = document_layer_up(document, i);
        const int merit = merit_of(choice, layer);
        place += layer_is_grid(layer);
        if (merit > best_merit) {
            best = layer;
            best_merit = merit;
            best_place = place;
        }
    }
    if (!best)
        return (struct text){0};
    const struct text name = selector_for_name(best->traits.name);
    EACH_LAYER (layer, document)
        namesakes += traits_are_chosen(&layer->traits, name.chars);
    struct strings *advised = document->options.advice;
    struct text option;
    if (namesakes != 1 && layer_is_grid(best) && document->level_count == 0) {
        option = text_of("--level %d", best_place);
    } else {
        option = text_of("--solid '%s'", name.chars);
        strings_add(advised, name.chars);
    }
    if (best->kind == INT_GRID || is_full(best)) {
        const struct text number = text_of("%d", (int)item_number(best, likeliest_wall(best)));
        text_add(&option, " --walls %s", number.chars);
        strings_add(advised && advised->count > 0 ? advised : NULL, number.chars);
    }
    return option;
}

bool walls_refuse(const struct wall_choice *choice, const char *cause)
{
    const struct document *document = choice->document;
    const struct text option = advice(choice);
    struct text how = option.chars[0]
                          ? text_of("choose them with an option such as %s", option.chars)
                          : text_of("draw them in a layer named walls");
    if (document->remark)
        text_add(&how, "; %s", document->remark);
    if (document->missing_tileset)
        text_add(&how, ", or restore the missing tileset %.200s", document->missing_tileset);
    return FAIL(document->error, "%s; %s; it has %s", cause, how.chars,
                listing_summary(document).chars);
}

static bool chooses_more(const struct document *document, const char *selector, unsigned rules)
{
    EACH_LAYER (layer, document) {
        const bool is_whole =
            layer->kind != INT_GRID && traits_are_chosen(&layer->traits, selector);
        EACH_ITEM (item, layer)
            if (!(item->rules & rules) && item_has_area(item) &&
                (is_whole || item_is_chosen(layer, item, selector)))
                return true;
    }
    return false;
}

/* For --solid, to choose just what the rules do outside the layer `but`; "" if none is short. */
static struct text selector_of(const struct document *document, unsigned rules,
                               const struct layer *but)
{
    enum { LONGEST = 200 };
    struct counts terms = {0};
    bool works = true;
    EACH_LAYER (layer, document)
        EACH_ITEM (item, layer) {
            if (!works || layer == but || !(item->rules & rules) || item->count == 0)
                continue;
            const struct text term =
                wall_rule_term((enum wall_rule)__builtin_ctz(item->rules & rules), layer, item);
            counts_add(&terms, term.chars, 1);
            works = term.chars[0] && (item->object || item->id) && terms.names.size <= LONGEST;
        }
    struct text selector = {0};
    for (int i = 0; i < terms.names.count; i++)
        text_add(&selector, "%s%s", i > 0 ? "," : "", counts_name(&terms, i));
    counts_free(&terms);
    return works && !chooses_more(document, selector.chars, rules) ? selector : (struct text){0};
}

/* As in "all of layers 'a', 'b'", where the rule finds what none of `before` does; or "". */
static struct text describe_rule(const struct document *document, enum wall_rule rule,
                                 unsigned before)
{
    enum { MOST_SHOWN = 4 };
    struct text names = {0};
    int count = 0;
    EACH_LAYER (layer, document) {
        bool adds = false;
        EACH_ITEM (item, layer)
            adds |= item->count > 0 && item->rules & 1U << rule && !(item->rules & before);
        if (adds && ++count <= MOST_SHOWN)
            text_list(&names, text_of("'%.30s'", layer->traits.name).chars);
    }
    if (count == 0)
        return names;
    return text_of("%s layer%s %s%s", descriptions[rule], plural(count), names.chars,
                   count > MOST_SHOWN ? " and more" : "");
}

/* Counts the cells that each later rule would add. The raster is left as it was. */
static void note_later_rules(const struct wall_choice *choice, struct text *remarks)
{
    struct raster *raster = choice->raster;
    const size_t area = (size_t)raster->width * raster->height;
    uint8_t *walls = duplicate(raster->covered, area, 1);
    const int64_t effort = raster->effort;
    for (int rule = (int)choice->rule + 1, lost = 0; rule < WALL_RULES; rule++) {
        const struct text found = describe_rule(choice->document, rule, choice->taken);
        const int count =
            rule != FIRST_LAYER && found.chars[0] ? walls_cover(choice, 1U << rule, &lost) : 0;
        if (count > 0 && memchr(raster->covered, 0, area)) {
            const struct text both =
                selector_of(choice->document, choice->taken | 1U << rule, NULL);
            text_add(remarks, "; %s would add %s cell%s", found.chars, text_count(count).chars,
                     plural(count));
            if (both.chars[0])
                text_add(remarks, " (--solid '%s')", both.chars);
        }
        memcpy(raster->covered, walls, area);
    }
    raster->effort = effort;
    free(walls);
}

static void note_guess(const struct wall_choice *choice, struct text *remarks)
{
    const struct document *document = choice->document;
    EACH_LAYER (layer, document) {
        if (!name_has(layer->traits.name, ENEMY_WORDS " npc npcs monster monsters") ||
            !walls_are_in(layer, choice->taken & 1U << COLLISION_LAYERS))
            continue;
        const struct text rest = selector_of(document, choice->taken, layer);
        text_add(remarks, "; layer '%.30s' may stop only enemies", layer->traits.name);
        if (rest.chars[0])
            text_add(remarks, " (--solid '%s' leaves it out)", rest.chars);
        break;
    }
    note_later_rules(choice, remarks);
    if (document->missing_tileset && choice->rule >= COLLISION_PROPERTIES)
        text_add(remarks, "; the tileset %.200s, which might say otherwise, is missing",
                 document->missing_tileset);
}

void walls_note(const struct wall_choice *choice, int lost, struct contents *contents,
                struct note *note)
{
    const struct document *document = choice->document;
    unsigned said = 0;
    for (int rule = FIRST_LAYER; rule >= 0; said |= choice->taken & 1U << rule--) {
        const struct text found = describe_rule(document, rule, said);
        if (choice->taken & 1U << rule && found.chars[0])
            text_add(&note->walls, "%s%s", note->walls.chars[0] ? " and " : "", found.chars);
    }
    if (choice->rule == FIRST_LAYER && choice->first.layer->items[0].rules & choice->taken)
        text_add(&note->walls, " but its floor");
    if (!note->walls.chars[0]) {
        const struct text option = advice(choice);
        text_add(&note->remarks, "; found no walls in %.400s", listing_summary(document).chars);
        if (option.chars[0])
            text_add(&note->remarks, " (try %s)", option.chars);
    }
    if (choice->rule == AS_THE_ENGINE_DOES && note->walls.chars[0])
        note_later_rules(choice, &note->remarks);
    if (choice->rule > AS_THE_ENGINE_DOES && !choice->first.alone) {
        const struct text selector = selector_of(document, choice->taken, NULL);
        contents->solid = selector.chars[0] ? string_copy(selector.chars) : NULL;
        note_guess(choice, &note->remarks);
    }
    if (lost > 0)
        text_add(&note->remarks, "; lost %d wall object%s with no cell's centre inside", lost,
                 plural(lost));
    if (document->missing_template)
        text_add(&note->remarks, "; the template %.200s is missing", document->missing_template);
}
