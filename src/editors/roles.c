/* Which objects and tiles are the player, the enemies and the goal, and which a game claims. */
#include "editors/choose.h"

#include "base/numbers.h"
#include "editors/names.h"

#include <string.h>

#define GUARD_WORDS "guard guards boss bosses monster monsters"
#define NOT_ENEMY_WORDS PATH_WORDS " " COLLISION_WORDS " " ENEMY_PLACE_WORDS
#define GOAL_WORDS "goal goals exit exits"

/* Where a word is sought. */
enum {
    OBJECTS = 1,
    OBJECT_LAYERS = 2,
    TILES = 4,
    TILE_LAYERS = 8,
    LINES_TOO = 16,    /* a polyline is more often a route than one who walks it */
    NOT_NUMBERED = 32, /* spawn_3 is one of a pool of places */
    ADDS = 64,         /* to what the row before found */
};

/* For each role, the first row that finds anything is taken. */
static const struct guess {
    enum role role;
    unsigned among;
    name_test *test;
    const char *words, *shunned;
} guesses[] = {
    {ROLE_PLAYER, OBJECTS, name_has, "player", NOT_PLAYER_WORDS " " PATH_WORDS " " ANY_WALL_WORD},
    {ROLE_PLAYER, OBJECTS | NOT_NUMBERED, name_has, "start spawn", ENEMY_WORDS " " GUARD_WORDS},
    {ROLE_PLAYER, OBJECTS, name_is, "entry entrance", ENEMY_WORDS},
    {ROLE_PLAYER, OBJECTS, name_has, "start spawn", ENEMY_WORDS " " GUARD_WORDS},
    {ROLE_PLAYER, OBJECT_LAYERS | TILES, name_has, "player", ENEMY_WORDS " " ANY_WALL_WORD},
    {ROLE_PLAYER, OBJECT_LAYERS | TILE_LAYERS, name_is, "player start spawn", ENEMY_WORDS},
    {ROLE_PLAYER, OBJECT_LAYERS, name_is, "entry entrance", ENEMY_WORDS},

    {ROLE_ENEMY, OBJECTS | OBJECT_LAYERS, name_has, ENEMY_WORDS, NOT_ENEMY_WORDS},
    {ROLE_ENEMY, OBJECTS | OBJECT_LAYERS | ADDS, name_has, GUARD_WORDS,
     NOT_ENEMY_WORDS " wall door gate key room rail patrol"},
    {ROLE_ENEMY, TILES | TILE_LAYERS, name_is, ENEMY_WORDS " " GUARD_WORDS, ""},
    {ROLE_ENEMY, OBJECTS | OBJECT_LAYERS | LINES_TOO, name_has, ENEMY_WORDS " " GUARD_WORDS,
     NOT_ENEMY_WORDS " wall door gate key room"},

    {ROLE_GOAL, OBJECTS, name_is, "goal exit", ""},
    {ROLE_GOAL, OBJECTS, name_has, GOAL_WORDS, "key sign switch button"},
    {ROLE_GOAL, OBJECT_LAYERS | TILES | TILE_LAYERS, name_is, GOAL_WORDS, ""},
};

/* Whether it is a thing at all, and no empty cell or bare wall. */
static bool may_have_role(const struct layer *layer, const struct item *item)
{
    return item->object ? !item->object->is_scenery : item->id != 0 && !layer->is_derived;
}

/* A tile also answers by the value of a property, as in kind=player. */
static bool answers(const struct guess *guess, const struct item *item)
{
    const struct traits *traits = item->traits;
    if (!(guess->among & (item->object ? OBJECTS : TILES)) ||
        (guess->among & NOT_NUMBERED && strpbrk(traits->name, "0123456789")))
        return false;
    for (int i = 0; !item->object && i < traits->property_count; i++)
        if (name_is(traits->properties[i].value, guess->words))
            return true;
    return traits_answer(traits, guess->test, guess->words);
}

/* A spawn among the enemies is theirs, and a point among the paths is a stop on one. */
static bool is_elsewhere(const struct guess *guess, const struct traits *layer)
{
    return strstr(guess->shunned, ENEMY_WORDS)
               ? traits_answer(layer, name_has, ENEMY_WORDS " " GUARD_WORDS)
               : guess->role == ROLE_ENEMY && name_has(layer->name, PATH_WORDS);
}

static bool takes_layer(const struct guess *guess, const struct layer *layer)
{
    if (name_has(layer->traits.name, guess->shunned))
        return false;
    return layer->kind == OBJECT_LAYER
               ? guess->among & OBJECT_LAYERS &&
                     traits_answer(&layer->traits, guess->test, guess->words)
               : guess->among & TILE_LAYERS && guess->test(layer->traits.name, guess->words);
}

static int guess_in(const struct guess *guess, const struct layer *layer)
{
    if (is_elsewhere(guess, &layer->traits))
        return 0;
    const bool is_whole = takes_layer(guess, layer);
    int count = 0;
    EACH_ITEM (item, layer) {
        const bool is_line = item->object && item->object->shape.kind == POLYLINE;
        if (!may_have_role(layer, item) ||
            (item->object && item->object->unfit_roles & guess->role) ||
            !(is_whole || answers(guess, item)) ||
            (is_line && guess->role == ROLE_ENEMY && !(guess->among & LINES_TOO)) ||
            name_has(item->traits->name, guess->shunned) ||
            name_has(item->traits->class, guess->shunned))
            continue;
        item->roles |= guess->role;
        count++;
    }
    return count;
}

static void guess_role(const struct document *document, enum role role)
{
    int count = 0;
    for (const struct guess *guess = guesses; guess < guesses + COUNT_OF(guesses); guess++) {
        if (guess->role != role)
            continue;
        if (count > 0 && !(guess->among & ADDS))
            return;
        EACH_LAYER (layer, document)
            count += guess_in(guess, layer);
    }
}

/* Gives the role to what the selector chooses, and unless `keeps`, takes it from the rest. */
static int select_role(const struct document *document, enum role role, const char *selector,
                       bool keeps)
{
    int count = 0;
    EACH_LAYER (layer, document) {
        const bool is_whole = traits_are_chosen(&layer->traits, selector);
        EACH_ITEM (item, layer) {
            const bool chosen =
                may_have_role(layer, item) && (is_whole || item_is_chosen(layer, item, selector));
            item->roles = chosen ? item->roles | role : keeps ? item->roles : item->roles & ~role;
            count += chosen;
        }
    }
    return count;
}

bool choose_roles(const struct document *document)
{
    const struct level_options *options = &document->options;
    for (int i = 0; i < ROLE_OPTIONS; i++) {
        const struct role_option option = role_option(options, i);
        guess_role(document, option.role);
        if (option.selector && select_role(document, option.role, option.selector, false) == 0)
            return FAIL(document->error, "%s finds nothing called '%.60s'; it has %s", option.name,
                        option.selector, listing_summary(document).chars);
    }
    for (int i = 0; i < options->claimed_count; i++)
        select_role(document, ROLE_CLAIMED, options->claimed[i], true);
    return true;
}
