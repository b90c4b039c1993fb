/* The walls: by the first rule that finds any, with a word on what the others would have found. */
#include "editors/choose.h"

#include "base/counts.h"
#include "base/numbers.h"
#include "editors/names.h"
#include "editors/wall_rules.h"
#include "map/selector.h"
#include "base/memory.h"

#include <string.h>

static const struct {
    const char *takes; /* for the note */
    unsigned with;     /* the rules that add to it */
} rules[WALL_RULES] = {
    [AS_TOLD] = {"what the options name in", 0},
    [AS_THE_ENGINE_DOES] = {"what collides in", 0},
    [NAMED_OBJECTS] = {"the objects named as walls in", 1U << COLLISION_LAYERS | 1U << WALL_VALUES},
    [COLLISION_LAYERS] = {"all of", 1U << WALL_VALUES},
    [COLLISION_PROPERTIES] = {"what has a collision property or class in", 1U << WALL_VALUES},
    [WALL_OBJECT_LAYER] = {"the objects of", 1U << WALL_VALUES},
    [WALL_TILE_LAYER] = {"all of", 1U << WALL_VALUES},
    [WALL_VALUES] = {"the values named as walls in", 0},
    [SHAPED_TILES] = {"the tiles with collision shapes in", 0},
    [FIRST_LAYER] = {"all of", 0},
};

struct choice {
    const struct document *document;
    struct first_layer first;
    enum wall_rule rule;
    unsigned taken; /* a bit for it, and for each that adds to it */
    struct raster *raster;
    struct note *note;
};

static bool finds_in(const struct layer *layer, unsigned bits)
{
    EACH_ITEM (item, layer)
        if (item->rules & bits && item->count > 0)
            return true;
    return false;
}

/* The layer with the finest cells that the rules find walls in, grids before objects; or NULL. */
static const struct layer *wall_layer(const struct document *document, unsigned bits)
{
    const struct layer *best = NULL;
    EACH_LAYER (layer, document) {
        const bool better = !best || (layer->kind != OBJECT_LAYER &&
                                      (best->kind == OBJECT_LAYER || layer->cell.x < best->cell.x));
        if (better && finds_in(layer, bits))
            best = layer;
    }
    return best;
}

static void box_join(struct box *box, struct box other)
{
    box_add(box, other.low);
    box_add(box, other.high);
}

/* The cells of the grid through `origin` whose centres are among the tiles and the walls. */
static struct box box_round_all(const struct choice *choice, struct box stated, struct point cell)
{
    struct box box = NO_BOX;
    EACH_LAYER (layer, choice->document)
        for (struct placed at = {0}; layer_next_cell(layer, &at);)
            if (at.item->id)
                box_join(&box, layer_cell_box(layer, &at));
    box = box.low.x > box.high.x ? stated : box;
    EACH_LAYER (layer, choice->document)
        EACH_ITEM (item, layer) {
            if (!item->object || !(item->rules & choice->taken))
                continue;
            /* However thin it is, it has a cell. */
            const struct point centre = shape_centre(&item->object->shape);
            box_join(&box, shape_box(&item->object->shape));
            box_join(&box, (struct box){{centre.x - cell.x / 2.001, centre.y - cell.y / 2.001}, {centre.x + cell.x / 1.999, centre.y + cell.y / 1.999}});
        }
    const struct point from = stated.low;
    return (struct box){{from.x + ceil((box.low.x - from.x) / cell.x - 0.5) * cell.x, from.y + ceil((box.low.y - from.y) / cell.y - 0.5) * cell.y},
                        {from.x + ceil((box.high.x - from.x) / cell.x - 0.5) * cell.x, from.y + ceil((box.high.y - from.y) / cell.y - 0.5) * cell.y}};
}

static bool begin_grid(const struct choice *choice)
{
    const struct document *document = choice->document;
    const struct layer *layer = wall_layer(document, choice->taken);
    layer = document->has_physics ? NULL : layer ? layer : choice->first.layer;
    const struct point cell = layer ? layer->cell : document->cell;
    struct box box = {document->origin, document->size};
    /* The grid follows a layer that is all there is to the walls, wherever that was moved to. */
    if (layer && layer->kind != OBJECT_LAYER &&
        (document->has_loose_grids || choice->first.alone || choice->rule == FIRST_LAYER || document->layer_count == 1))
        box.low = (struct point){box.low.x + layer->offset.x, box.low.y + layer->offset.y};
    box.high = (struct point){box.low.x + document->size.x, box.low.y + document->size.y};
    if (document->has_loose_grids && layer && layer->patch_count > 0)
        box_add(&box, (struct point){box.low.x + layer->patches->width * cell.x, box.low.y + layer->patches->height * cell.y});
    return raster_begin(choice->raster, document->is_unbounded ? box_round_all(choice, box, cell) : box, cell, document->error);
}

/* Returns how many cells it adds. *lost counts the objects that are too small for any. */
static int cover(const struct choice *choice, unsigned bits, int *lost)
{
    struct raster *raster = choice->raster;
    int count = 0;
    EACH_LAYER (layer, choice->document) {
        if (!finds_in(layer, bits))
            continue;
        for (struct placed at = {0}; layer_next_cell(layer, &at);)
            if (at.item->rules & bits) {
                raster_trace_wall_tile(raster, layer, &at);
                count += raster_cover(raster);
            }
        EACH_ITEM (item, layer)
            if (item->object && item->rules & bits) {
                raster_trace_object(raster, item->object, true);
                *lost += raster->span_count == 0;
                count += raster_cover(raster);
            }
    }
    return count;
}

/* It leaves the raster bare. */
static bool looks_like_floor(const struct choice *choice)
{
    const struct layer *first = choice->first.layer;
    struct raster *raster = choice->raster;
    const int area = raster->width * raster->height;
    int grids = 0, others = 0;
    EACH_LAYER (layer, choice->document) {
        grids += layer_is_grid(layer);
        if (layer != first && layer->kind == first->kind) /* tiles over an IntGrid are its art */
            others += raster_cover_tiles(raster, layer);
    }
    const int bare = raster_cover_tiles(raster, first);
    memset(raster->covered, 0, area);
    const int own = raster_cover_tiles(raster, first);
    memset(raster->covered, 0, area);
    return grids > 1 && (name_has(first->traits.name, FLOOR_WORDS) || 2 * own > area || 2 * (own - bare) > others);
}

/* What would be worth trying where nothing says which cells are walls: "" if there is nothing. */
static struct text advice(const struct choice *choice)
{
    const struct document *document = choice->document;
    const struct layer *best = NULL;
    int best_merit = 0, best_place = 0;
    for (int i = 0, place = 0; i < document->layer_count; i++) {
        const struct layer *layer = document_layer_up(document, i);
        int64_t shapes = 0;
        place += layer_is_grid(layer);
        EACH_ITEM (item, layer)
            shapes += item->roles ? 0 : item->object ? item->object->shape.kind != POINT && !*item->traits->name : item->id != 0;
        const bool is_full = layer->kind != OBJECT_LAYER && layer->items[0].count == 0;
        if (shapes <= is_full || layer->unlisted || (!*layer->traits.name && !layer_is_grid(layer)))
            continue;
        const int merit = name_has(layer->traits.name, ANY_WALL_WORD " physics bounds") ? 5
                          : layer == choice->first.layer || name_has(layer->traits.name, FLOOR_WORDS) ? 1
                          : is_full ? 2 : layer_is_grid(layer) ? 4 : 3;
        if (merit > best_merit) {
            best = layer;
            best_merit = merit;
            best_place = place;
        }
    }
    if (!best)
        return (struct text){0};
    const struct text name = selector_for_name(best->traits.name);
    int namesakes = 0;
    EACH_LAYER (layer, document)
        namesakes += traits_are_chosen(&layer->traits, name.chars);
    struct text option = namesakes != 1 && layer_is_grid(best) && document->level_count == 0 ? text_of("--level %d", best_place) : text_of("--solid '%s'", name.chars);
    /* The tile in its first corner is the likeliest wall. */
    if (best->kind == INT_GRID || (best->kind != OBJECT_LAYER && best->items[0].count == 0))
        text_add(&option, " --walls %d", (int)item_number(best, &best->items[1]));
    return option;
}

static bool refuse(const struct choice *choice, const char *cause)
{
    const struct document *document = choice->document;
    const struct text option = advice(choice);
    struct text how = option.chars[0] ? text_of("choose them with an option such as %s", option.chars) : text_of("draw them in a layer named walls");
    if (document->missing_tileset)
        text_add(&how, ", or restore the missing tileset %.200s", document->missing_tileset);
    return FAIL(document->error, "%s; %s; it has %s", cause, how.chars, listing_summary(document).chars);
}

/* For --solid, to choose what those rules do but for one layer. "" if that is too much to say. */
static struct text selector_of(const struct document *document, unsigned bits, const struct layer *but)
{
    enum { LONGEST = 200 };
    struct counts terms = {0};
    bool is_whole = true;
    EACH_LAYER (layer, document)
        EACH_ITEM (item, layer) {
            if (layer == but || !(item->rules & bits) || item->count == 0 || terms.names.size > LONGEST)
                continue;
            const struct text term = wall_rule_term((enum wall_rule)__builtin_ctz(item->rules & bits), layer, item);
            counts_add(&terms, term.chars, 1);
            is_whole &= term.chars[0] && (item->object || item->id);
        }
    struct text selector = {0};
    for (int i = 0; is_whole && terms.names.size <= LONGEST && i < terms.names.count; i++)
        text_add(&selector, "%s%s", i > 0 ? "," : "", counts_name(&terms, i));
    counts_free(&terms);
    return selector;
}

static struct text layers_text(const struct document *document, unsigned bits)
{
    enum { MOST_SHOWN = 4 };
    struct text names = {0};
    int count = 0;
    EACH_LAYER (layer, document)
        if (finds_in(layer, bits) && ++count <= MOST_SHOWN)
            text_list(&names, text_of("'%.30s'", layer->traits.name).chars);
    return text_of("layer%s %s%s", plural(count), names.chars, count > MOST_SHOWN ? " and more" : "");
}

/* Only the first such layer is named. Returns whether there is one. */
static bool note_left_values(const struct choice *choice)
{
    EACH_LAYER (layer, choice->document) {
        struct counts left = {0};
        struct text numbers = {0};
        if (layer->kind != INT_GRID || !finds_in(layer, choice->taken))
            continue;
        EACH_ITEM (item, layer) {
            if (!item->id || item->roles || name_is(item->traits->class, "floor floors"))
                continue;
            text_add(&numbers, "%s%u", numbers.chars[0] ? "," : "", item->id);
            if (!(item->rules & choice->taken))
                counts_add(&left, *item->traits->class ? item->traits->class : text_of("value %u", item->id).chars, item->count);
        }
        const bool any = left.names.count > 0;
        if (any)
            text_add(&choice->note->remarks, "; left %s as floor, which --solid '%s' --walls %.100s takes too", counts_text(&left, 3).chars,
                     selector_for_name(layer->traits.name).chars, numbers.chars);
        counts_free(&left);
        if (any)
            return true;
    }
    return false;
}

/* It covers more of the raster, and then puts it back. */
static void note_later_rules(const struct choice *choice)
{
    const struct document *document = choice->document;
    struct raster *raster = choice->raster;
    const size_t area = (size_t)raster->width * raster->height;
    uint8_t *walls = duplicate(raster->covered, area, 1);
    const int64_t effort = raster->effort;
    for (int rule = (int)choice->rule + 1, lost = 0; rule < FIRST_LAYER; rule++) {
        const int count = choice->taken & 1U << rule ? 0 : cover(choice, 1U << rule, &lost);
        if (count == 0)
            continue;
        const struct text both = selector_of(document, choice->taken | 1U << rule, NULL);
        if (memchr(raster->covered, 0, area)) {
            text_add(&choice->note->remarks, "; %s %s would add %s cell%s", rules[rule].takes, layers_text(document, 1U << rule).chars, text_count(count).chars, plural(count));
            if (both.chars[0])
                text_add(&choice->note->remarks, " (--solid '%s')", both.chars);
        }
        memcpy(raster->covered, walls, area);
    }
    raster->effort = effort;
    free(walls);
}

static void note_guess(const struct choice *choice, struct contents *contents)
{
    const struct document *document = choice->document;
    struct text *remarks = &choice->note->remarks;
    const struct text selector = selector_of(document, choice->taken, NULL);
    contents->solid = selector.chars[0] ? string_copy(selector.chars) : NULL;
    EACH_LAYER (layer, document) {
        if (!name_has(layer->traits.name, ENEMY_WORDS " npc npcs ai monster monsters") || !finds_in(layer, choice->taken & 1U << COLLISION_LAYERS))
            continue;
        const struct text rest = selector_of(document, choice->taken, layer);
        text_add(remarks, "; layer '%.30s' may stop only enemies", layer->traits.name);
        if (rest.chars[0])
            text_add(remarks, " (--solid '%s' leaves it out)", rest.chars);
        break;
    }
    if (note_left_values(choice) && choice->taken == (1U << COLLISION_LAYERS | 1U << WALL_VALUES))
        text_set(&choice->note->walls, "%s %s", rules[WALL_VALUES].takes, layers_text(document, choice->taken).chars);
    note_later_rules(choice);
    if (document->missing_tileset && choice->rule >= COLLISION_PROPERTIES)
        text_add(remarks, "; the tileset %.200s, which might say otherwise, is missing", document->missing_tileset);
}

static void note_walls(const struct choice *choice, struct contents *contents, int lost)
{
    const struct document *document = choice->document;
    struct note *note = choice->note;
    const struct layer *first = choice->first.layer;
    const unsigned added = choice->taken & ~(1U << choice->rule) & 1U << COLLISION_LAYERS;
    if (!wall_layer(document, choice->taken)) {
        const struct text option = advice(choice);
        text_add(&note->remarks, "; found no walls in %.400s", listing_summary(document).chars);
        if (option.chars[0])
            text_add(&note->remarks, " (try %s)", option.chars);
    } else if (choice->rule == FIRST_LAYER && first->items[0].rules & choice->taken) {
        text_set(&note->walls, "all but the floor of %s", layers_text(document, choice->taken).chars);
    } else {
        text_set(&note->walls, "%s %s", rules[choice->rule].takes, layers_text(document, choice->taken & ~added).chars);
        if (wall_layer(document, added))
            text_add(&note->walls, " and all of %s", layers_text(document, added).chars);
    }
    if (choice->rule > AS_THE_ENGINE_DOES && !choice->first.alone)
        note_guess(choice, contents);
    if (lost > 0)
        text_add(&note->remarks, "; lost %d wall object%s too small to hold a cell's centre, or off the map", lost, plural(lost));
    if (document->missing_template)
        text_add(&note->remarks, "; the template %.200s is missing", document->missing_template);
}

/* The first from `rule` on that finds any. */
static enum wall_rule next_rule(const struct choice *choice, enum wall_rule rule)
{
    const struct document *document = choice->document;
    if (document->options.walls || document->options.solid_count > 0)
        return AS_TOLD;
    if (document->has_physics && !choice->first.alone)
        return AS_THE_ENGINE_DOES;
    while (rule < FIRST_LAYER && (choice->first.alone || !wall_layer(document, 1U << rule)))
        rule++;
    return rule;
}

static bool mark_walls(const struct choice *choice)
{
    const struct document *document = choice->document;
    EACH_LAYER (layer, document)
        EACH_ITEM (item, layer) {
            item->is_wall = item->rules & choice->taken;
            if (item->is_wall && item->object && item->object->shape.kind == UNKNOWN_SHAPE)
                return FAIL(document->error, "its walls depend on the template %s, which is missing", document->missing_template);
        }
    return true;
}

bool choose_walls(const struct document *document, struct raster *raster, struct contents *contents, struct note *note)
{
    struct choice choice = {document, .raster = raster, .note = note};
    if (!wall_rules_apply(document, &choice.first))
        return false;
    /* A guess that would leave no floor gives way to the next. */
    for (choice.rule = next_rule(&choice, NAMED_OBJECTS);;) {
        int lost = 0;
        choice.taken = 1U << choice.rule | rules[choice.rule].with;
        if (!begin_grid(&choice) || !mark_walls(&choice))
            return false;
        if (choice.rule == FIRST_LAYER && !choice.first.alone && (!choice.first.layer || looks_like_floor(&choice)))
            return refuse(&choice, "nothing says which cells are walls");
        const int count = cover(&choice, choice.taken, &lost);
        if (!raster_has_room(raster, document->error))
            return false;
        if (count < raster->width * raster->height) {
            note_walls(&choice, contents, lost);
            return true;
        }
        const enum wall_rule next = choice.rule < FIRST_LAYER ? next_rule(&choice, choice.rule + 1) : FIRST_LAYER;
        if (next == choice.rule || next == FIRST_LAYER)
            return refuse(&choice, "no cell is empty, so all would be walls");
        choice.rule = next;
    }
}
