#include "editors/wall_rules.h"

#include "editors/choose.h"
#include "editors/names.h"
#include "editors/wall_list.h"

#include <string.h>
#include <strings.h>

struct judge {
    const struct document *document;
    struct first_layer first;
    struct wall_list listed;
};

/* What is said of a whole layer. */
struct wall_verdict {
    unsigned rules;
    bool is_solid;     /* --solid chooses it */
    bool names_walls;  /* some of its IntGrid's values are named as walls, so only those count */
    bool paints_floor; /* and so what is left empty is wall */
};

/* As in solid, isWall or physics.solid. In libGDX's custom, one with no value is true. */
static const struct property *collision_property(const struct traits *traits)
{
    for (int i = 0; i < traits->property_count; i++) {
        const struct property *property = &traits->properties[i];
        const char *dot = strrchr(property->name, '.'), *name = dot ? dot + 1 : property->name;
        if (strncasecmp(name, "is", 2) == 0)
            name += 2 + strspn(name + 2, "_ ");
        const bool is_bare = property->type == VALUE_TEXT && !*property->value;
        if ((is_bare || name_is(property->value, "true 1")) && name_is(name, ANY_WALL_WORD))
            return property;
    }
    return NULL;
}

static bool collides(const struct traits *traits)
{
    return name_is(traits->class, ANY_WALL_WORD) || collision_property(traits);
}

static bool is_wall_value(const struct traits *traits)
{
    return traits_answer(traits, name_affirms, ANY_WALL_WORD) &&
           !name_is(traits->class, FLOOR_WORDS);
}

static bool is_floor_value(const struct traits *traits)
{
    return traits_answer(traits, name_has, FLOOR_WORDS) && !is_wall_value(traits);
}

/* The player, an enemy or a goal is no wall, though it be solid. */
static bool is_named_wall(const struct item *item)
{
    return item->object && !item->roles && traits_answer(item->traits, name_is, ANY_WALL_WORD);
}

static bool has_term(const char *given, const struct item *item)
{
    struct text term = text_of("%s", given);
    char *equals = strchr(term.chars, '=');
    if (!equals)
        return traits_are_chosen(item->traits, given);
    const bool negated = equals > term.chars && equals[-1] == '!';
    *(equals - negated) = '\0';
    const struct property *property = traits_property(item->traits, term.chars);
    /* Editors leave out a property that has its default. */
    const char *value = property && *property->value   ? property->value
                        : name_is(equals + 1, "false") ? "false"
                                                       : "";
    return item->id != 0 && (strcasecmp(value, equals + 1) == 0) != negated;
}

static bool is_listed(const struct judge *judge, const struct layer *layer, const struct item *item)
{
    for (int i = 0; i < judge->listed.others.count; i++)
        if (has_term(judge->listed.others.items[i], item))
            return true;
    return (judge->document->options.solid_count > 0 || layer == judge->first.layer) &&
           (wall_list_has(&judge->listed, (double)(item->id & TILE_BITS) - layer->id_bias) ||
            (item->id > TILE_BITS && wall_list_has(&judge->listed, item->id)));
}

static bool is_solid(const struct level_options *options, const struct layer *layer,
                     const struct item *item)
{
    for (int i = 0; i < options->solid_count; i++)
        if (item ? item_is_chosen(layer, item, options->solids[i])
                 : traits_are_chosen(&layer->traits, options->solids[i]))
            return true;
    return false;
}

static struct wall_verdict judge_layer(const struct judge *judge, const struct layer *layer)
{
    const struct traits *traits = &layer->traits;
    struct wall_verdict verdict = {.is_solid = is_solid(&judge->document->options, layer, NULL)};
    bool holds_named = false;
    EACH_ITEM (item, layer) {
        holds_named |= is_named_wall(item);
        verdict.paints_floor |=
            layer->kind == INT_GRID && name_is(item->traits->class, "floor floors");
    }

    for (int i = 0; layer->kind == INT_GRID && i < layer->own_tiles.count; i++)
        verdict.names_walls |=
            layer->own_tiles.count > 1 && is_wall_value(&layer->own_tiles.items[i].traits);
    if (layer->kind == AUTO_LAYER)
        return verdict;
    struct traits names = *traits;
    names.class = ""; /* which counts as a property does */
    if (!holds_named && traits_answer(&names, name_affirms, COLLISION_WORDS))
        verdict.rules |= 1U << COLLISION_LAYERS;
    if (collides(traits))
        verdict.rules |= 1U << COLLISION_PROPERTIES;
    if (name_is(traits->name, WALL_WORDS))
        verdict.rules |= 1U << (layer->kind == OBJECT_LAYER ? WALL_OBJECT_LAYER : WALL_TILE_LAYER);
    if (layer == judge->first.layer)
        verdict.rules |= 1U << FIRST_LAYER;
    return verdict;
}

static unsigned rule_if(bool holds, enum wall_rule rule)
{
    return holds ? 1U << rule : 0;
}

static bool is_disputed(const struct layer *layer, const struct item *item)
{
    const struct property *own = collision_property(item->traits);
    const struct property *above = own ? traits_property(&layer->traits, own->name) : NULL;
    return above && name_is(above->value, "false 0");
}

static unsigned judge_object(const struct judge *judge, const struct layer *layer,
                             struct wall_verdict verdict, const struct item *item)
{
    const bool has_body = item->object->body.count > 0;
    if (item->object->shape.kind == POINT && !has_body)
        return 0;
    return verdict.rules |
           rule_if(verdict.is_solid || is_solid(&judge->document->options, layer, item), AS_TOLD) |
           rule_if(has_body, AS_THE_ENGINE_DOES) | rule_if(is_named_wall(item), NAMED_OBJECTS) |
           rule_if(!item->roles && collides(item->traits),
                   is_disputed(layer, item) ? DISPUTED_OBJECTS : COLLISION_PROPERTIES);
}

static unsigned judge_tile(const struct judge *judge, const struct layer *layer,
                           struct wall_verdict verdict, const struct item *item)
{
    const struct level_options *options = &judge->document->options;
    const bool is_value = item->id && layer->kind == INT_GRID,
               is_shaped = item->tile && item->tile->shaped;
    const bool is_filled = !is_value             ? item->id != 0
                           : verdict.names_walls ? is_wall_value(item->traits)
                                                 : !is_floor_value(item->traits);
    const bool is_told = options->walls ? (verdict.is_solid || options->solid_count == 0) &&
                                              is_listed(judge, layer, item)
                                        : verdict.is_solid && is_filled;
    return (is_filled ? verdict.rules
                      : verdict.rules & rule_if(!item->id && verdict.paints_floor, FIRST_LAYER)) |
           rule_if(is_told || is_solid(options, layer, item), AS_TOLD) |
           rule_if(is_shaped, AS_THE_ENGINE_DOES) | rule_if(is_shaped, SHAPED_TILES) |
           rule_if(!is_value && !item->roles && collides(item->traits), COLLISION_PROPERTIES) |
           rule_if(is_value && is_wall_value(item->traits), WALL_VALUES) |
           rule_if(is_value && !is_filled && !name_is(item->traits->class, "floor floors") &&
                       (verdict.rules || verdict.names_walls),
                   OTHER_VALUES);
}

static bool find_first(const struct document *document, struct first_layer *first)
{
    const int wanted = document->level_count > 0 ? 0 : document->options.level;
    const char *name = document->level_count > 0 ? NULL : document->options.level_name;
    int count = 0;
    *first = (struct first_layer){.alone = wanted > 0 || name};
    for (int i = 0; i < document->layer_count; i++) {
        const struct layer *layer = document_layer_up(document, i);
        if (!layer_is_grid(layer) || ++count < wanted ||
            (name && strcasecmp(layer->traits.name, name) != 0))
            continue;
        if (!first->layer || (layer->kind == INT_GRID && first->layer->kind != INT_GRID))
            first->layer = layer;
    }
    return first->layer || !first->alone ||
           FAIL(document->error, "there is no such tile layer; --level takes 1 to %d here", count);
}

static bool chooses_any(const struct document *document, const char *selector)
{
    EACH_LAYER (layer, document) {
        if (traits_are_chosen(&layer->traits, selector))
            return true;
        EACH_ITEM (item, layer)
            if (item_is_chosen(layer, item, selector))
                return true;
    }
    return false;
}

static bool check_options(struct judge *judge)
{
    const struct document *document = judge->document;
    const struct level_options *options = &document->options;
    if (!wall_list_parse(&judge->listed, options->walls ? options->walls : "", ","))
        return FAIL(document->error, "a range for --walls runs upwards, such as 17-32");
    for (int i = 0; i < options->solid_count; i++)
        if (!chooses_any(document, options->solids[i]))
            return FAIL(
                document->error,
                "--solid takes a layer, a name, a class or property=value, and nothing is called "
                "'%.60s'; it has %s",
                options->solids[i], listing_summary(document).chars);
    return !document->missing_tileset || judge->listed.others.count == 0 ||
           FAIL(document->error, "--walls depends on the tileset %s, which is missing",
                document->missing_tileset);
}

bool wall_rules_apply(const struct document *document, struct first_layer *first)
{
    const struct level_options *options = &document->options;
    if (!find_first(document, first))
        return false;
    struct judge judge = {document, .first = *first};
    const bool ok = check_options(&judge);
    EACH_LAYER (layer, document) {
        if (!ok || layer->is_derived || (first->alone && layer != first->layer))
            continue;
        const struct wall_verdict verdict = judge_layer(&judge, layer);
        EACH_ITEM (item, layer)
            if (!(item->roles & roles_told(options))) /* what a selector chose is floor */
                item->rules =
                    (item->object ? judge_object : judge_tile)(&judge, layer, verdict, item);
    }
    wall_list_free(&judge.listed);
    return ok;
}

struct text wall_rule_term(enum wall_rule rule, const struct layer *layer, const struct item *item)
{
    const struct traits *traits = item->traits;
    if (rule == SHAPED_TILES || (rule == AS_THE_ENGINE_DOES && !item->object))
        return text_of(SHAPED_TERM);
    if (rule == OTHER_VALUES || rule == AS_THE_ENGINE_DOES)
        return item_sort(layer, item);
    const struct property *property = collision_property(traits);
    if ((rule == COLLISION_PROPERTIES || rule == DISPUTED_OBJECTS) && property)
        return property_term(property);
    if (rule == NAMED_OBJECTS || rule == WALL_VALUES ||
        (rule == COLLISION_PROPERTIES && collides(traits))) {
        name_test *test = rule == WALL_VALUES ? name_has : name_is;
        for (int i = 0; i < traits->tag_count; i++)
            if (test(traits->tags[i], ANY_WALL_WORD))
                return selector_for_name(traits->tags[i]);
        return selector_for_name(test(traits->class, ANY_WALL_WORD) ? traits->class : traits->name);
    }
    return selector_for_name(layer->traits.name);
}
