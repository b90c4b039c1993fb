#include "cli/starter.h"

#include "base/bounds.h"
#include "base/intern.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "editors/names.h"
#include "map/flood.h"
#include "map/selector.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

enum { LONGEST_SELECTOR = 200, MOST_COMPARED = 50 };

/* The first row that fits a name gives its part. */
static const struct clue {
    enum part part;
    const char *noun, *characters; /* for a drawing */
    const char *words;             /* each may have an s after it */
} clues[] = {
    {PART_UNKNOWN, "thing", "",
     "area sensor detector camera light sound manager counter dropper sign friend villager townie "
     "helper chicken cat pet " ENEMY_PLACE_WORDS},
    {PART_SWITCH, "switch", "/", "switch switche lever button plate"},
    {PART_KEY, "key", "kK", "key keycard"},
    {PART_DOOR, "door", "+D", "door gate lock"},
    {PART_HAZARD, "hazard", "^", "hazard spike trap lava fire saw pit poison acid laser"},
    {PART_EXIT, "exit", ">XEGF", "exit goal " WAY_OUT_WORDS},
    {PART_START, "start", "PSp<", "player hero start spawn spawner entry entrance"},
    {PART_ENEMY, "enemy", "ABCHIJLMNOQRTUVWYZabcdefghijlmnqrstuvwyz",
     "enemy enemie foe mob guard sentry sentrie boss monster zombie skeleton ghost goblin orc "
     "slime bat rat spider snake wolf lizard demon dragon bandit soldier robot drone turret"},
    {PART_PICKUP, "pickup", "$*!%o",
     "coin gem gold diamond treasure chest pickup collectible item potion health heart ammo "
     "objective"},
};

static bool has_noun(const char *name, const char *nouns)
{
    struct text plurals = {0};
    for (const char *cursor = nouns; *cursor;)
        text_add(&plurals, "%ss ", text_take(&cursor, " ").chars);
    return name_has(name, nouns) || name_has(name, plurals.chars);
}

static const struct clue *first_clue(const char *name, bool is_character)
{
    for (const struct clue *clue = clues; clue < clues + COUNT_OF(clues); clue++)
        if (is_character ? *name && !name[1] && strchr(clue->characters, *name)
                         : has_noun(name, clue->words))
            return clue;
    return NULL;
}

static bool starts_word(const char *letter)
{
    return !isalnum((unsigned char)letter[-1]) ||
           (isupper((unsigned char)*letter) && islower((unsigned char)letter[-1]));
}

/* The last word counts most: a DoorKey is a key, and a KeyDoor a door. */
static const struct clue *clue_in(const struct level_object *object, const char *name)
{
    if (object->source != FROM_EDITOR)
        return first_clue(name, true);
    const char *last = name + strlen(name);
    while (last > name && !(isalpha((unsigned char)*last) && starts_word(last)))
        last--;
    const struct clue *clue = first_clue(last, false);
    return clue ? clue : first_clue(name, false);
}

/* By its sort, or else by the first of its other names that says anything. */
static void guess_part(struct sort *sort, const struct level_object *object)
{
    const struct clue *clue = clue_in(object, object->sort);
    const char *name = object->sort;
    for (int i = 0; !clue && i < object->labels.count; i++)
        clue = clue_in(object, name = object->labels.items[i]);
    sort->part = object->is_start ? PART_ENEMY : clue ? clue->part : PART_UNKNOWN;
    /* A layer's name says more than a tile's number. */
    sort->selector = clue && strncmp(object->sort, "tile=", 5) == 0 ? selector_for_name(name)
                                                                    : text_of("%s", object->sort);
}

/* What is wall, scenery or a path already stays so, unless it is plainly more. */
static bool deserves_kind(const struct map *map, const struct sort *sort,
                          const struct level_object *object)
{
    if (strlen(sort->selector.chars) > LONGEST_SELECTOR || !sort->selector.chars[0])
        return false;
    if (!object->is_taken || sort->part == PART_DOOR || sort->part == PART_KEY ||
        sort->part == PART_SWITCH || sort->part == PART_PICKUP)
        return true;
    return object->tile != NO_TILE && sort->part != PART_UNKNOWN && sort->part != PART_START &&
           map_open(map, position_cell(object->at));
}

/* When there are too many, the least important gives way. */
static void insert_sort(struct starter *starter, const struct sort *sort)
{
    int place = starter->sort_count;
    while (place > 0 && starter->sorts[place - 1].part > sort->part)
        place--;
    starter->left_out += starter->sort_count == MOST_SORTS;
    if (place == MOST_SORTS)
        return;
    starter->sort_count += starter->sort_count < MOST_SORTS;
    memmove(&starter->sorts[place + 1], &starter->sorts[place],
            (starter->sort_count - place - 1) * sizeof *sort);
    starter->sorts[place] = *sort;
}

static bool has_role(const struct level_object *object)
{
    return object->roles & (ROLE_PLAYER | ROLE_GOAL) && !object->is_start;
}

static void find_sorts(struct starter *starter, const struct contents *contents)
{
    struct intern_set seen = {0};
    for (int i = 0; i < contents->object_count; i++) {
        const struct level_object *object = &contents->objects[i];
        const int known = seen.count;
        if (has_role(object) || intern(&seen, object->sort, strlen(object->sort)) < known)
            continue;
        struct sort sort = {0};
        guess_part(&sort, object);
        if (deserves_kind(starter->map, &sort, object))
            insert_sort(starter, &sort);
    }
    intern_set_free(&seen);
}

/* As in a game, an object goes to the first sort that selects it. */
static void share_out(struct starter *starter, const struct contents *contents)
{
    for (int i = 0; i < contents->object_count; i++) {
        const struct level_object *object = &contents->objects[i];
        struct sort *sort = starter->sorts, *end = sort + starter->sort_count;
        while (sort < end && !selector_chooses(sort->selector.chars, object))
            sort++;
        if (sort < end)
            *GROW_TO(sort->objects, sort->capacity, sort->count++) = object;
    }
}

int starter_count(const struct starter *starter, enum part part)
{
    int count = 0;
    for (int i = 0; i < starter->sort_count; i++)
        count += starter->sorts[i].part == part ? starter->sorts[i].count : 0;
    return count;
}

static void remove_sort(struct starter *starter, struct sort *sort)
{
    free((void *)sort->objects);
    memmove(sort, sort + 1, (starter->sorts + --starter->sort_count - sort) * sizeof *sort);
}

/* The nearest of a sort's objects to the player's start. */
static int gap_to(struct cell start, const struct sort *sort)
{
    int least = INT_MAX;
    for (int i = 0; i < sort->count; i++)
        least = min_int(least, cell_gap(start, position_cell(sort->objects[i]->at)));
    return least;
}

/* 0 rules it out. The farthest exit is the likeliest; in a drawing, the clue's first letter. */
static int merit_of(const struct starter *starter, const struct sort *sort)
{
    const struct level_object *first = sort->objects[0];
    if (sort->part == PART_DOOR && (first->source != FROM_EDITOR || sort->count > 2))
        return 0;
    if (first->source == FROM_EDITOR)
        return sort->part == PART_START ? 1 : 1 + gap_to(starter->start, sort);
    if (sort->count > 1 && isalpha((unsigned char)*first->sort))
        return 0;
    return (int)strlen(strchr(clue_in(first, first->sort)->characters, *first->sort));
}

/* The best sort that has the part leaves the list, to be the player or the goal. */
static struct text take_best(struct starter *starter, enum part part)
{
    struct sort *best = NULL;
    for (struct sort *sort = starter->sorts; sort < starter->sorts + starter->sort_count; sort++)
        if (sort->part == part && merit_of(starter, sort) > (best ? merit_of(starter, best) : 0))
            best = sort;
    const struct text selector = best ? best->selector : (struct text){0};
    if (best && part == PART_START)
        starter->start = map_nearest_open(starter->map, position_cell(best->objects[0]->at));
    if (best)
        remove_sort(starter, best);
    return selector;
}

/*
 * Letters that were not wanted for the exit are enemies too, unless they are as common as scenery.
 * Failing any other, so is what walks in Godot.
 */
static void reconsider_enemies(struct starter *starter)
{
    const bool has_enemies = starter_count(starter, PART_ENEMY) > 0;
    for (struct sort *sort = starter->sorts; sort < starter->sorts + starter->sort_count; sort++) {
        const struct level_object *first = sort->objects[0];
        if (first->source == FROM_DRAWING
                ? sort->part == PART_EXIT && isalpha((unsigned char)*first->sort)
                : !has_enemies && !clue_in(first, first->sort) && sort->part == PART_UNKNOWN &&
                      selector_chooses("CharacterBody2D,KinematicBody2D", first))
            sort->part = PART_ENEMY;
        if (first->source == FROM_DRAWING && !first->is_start && sort->part == PART_ENEMY &&
            sort->count > 10 + starter->map->open_count / 20)
            sort->part = PART_UNKNOWN;
    }
}

static bool is_name_free(const struct starter *starter, const struct sort *sort, const char *name)
{
    for (const struct sort *other = starter->sorts; other < sort; other++)
        if (strcmp(other->name.chars, name) == 0)
            return false;
    return !name_is(name, "chaser tick seed hash catches first_catch won game target");
}

/* In small letters, digits and _. A drawing's character has only its part to go by. */
static void name_sort(const struct starter *starter, struct sort *sort)
{
    enum { LONGEST_NAME = 24 };
    const char *equals = strchr(sort->selector.chars, '=');
    const char *from =
        equals && isalpha((unsigned char)equals[1]) ? equals + 1 : sort->selector.chars;
    struct text stem = {0};
    for (size_t length = 0;
         sort->objects[0]->source == FROM_EDITOR && *from && length < LONGEST_NAME; from++) {
        const unsigned char byte = (unsigned char)*from;
        if (byte >= 0x80 || !(length > 0 ? isalnum(byte) : isalpha(byte)))
            continue;
        if (length > 0 && starts_word(from))
            stem.chars[length++] = '_';
        stem.chars[length++] = (char)tolower(byte);
    }
    for (const struct clue *clue = clues; !stem.chars[0]; clue++)
        if (clue->part == sort->part)
            text_set(&stem, "%s", clue->noun);
    if (sort->part == PART_ENEMY && sort->objects[0]->source == FROM_DRAWING &&
        isalpha((unsigned char)sort->selector.chars[0]))
        text_add(&stem, "_%c", tolower((unsigned char)sort->selector.chars[0]));
    sort->name = stem;
    for (int number = 2; !is_name_free(starter, sort, sort->name.chars); number++)
        text_set(&sort->name, "%s_%d", stem.chars, number);
}

/* The cell that takes longest to walk to from another. */
static struct cell farthest_from(const struct map *map, struct cell cell)
{
    struct flood flood = {0};
    flood_from(&flood, map, map_nearest_open(map, cell), INT_MAX);
    cell = flood.count > 0 ? cell_widen(flood.order[flood.count - 1]) : cell;
    flood_free(&flood);
    return cell;
}

/* The first enemy, or else a goal that is at the start; NULL if there is neither. */
static const struct level_object *landmark(const struct starter *starter)
{
    const struct contents *contents = starter->map->contents;
    if (starter->sort_count > 0 && starter->sorts[0].part == PART_ENEMY)
        return starter->sorts[0].objects[0];
    for (int i = 0; contents && i < contents->object_count; i++)
        if (cell_gap(starter->start, position_cell(contents->objects[i].at)) <= 2 &&
            selector_chooses(starter->goal.chars, &contents->objects[i]))
            return &contents->objects[i];
    return NULL;
}

/* A start far from the landmark, yet within its reach; and a goal far from the start. */
static void make_up_the_rest(struct starter *starter)
{
    const struct map *map = starter->map;
    if (!map->has_target && !starter->player.chars[0]) {
        const struct level_object *other = landmark(starter);
        if (other)
            starter->start = farthest_from(map, position_cell(other->at));
        text_set(&starter->player, "%d,%d", starter->start.x, starter->start.y);
        starter->made_up |= ROLE_PLAYER;
    }
    if (map->goal_count == 0 && !starter->goal.chars[0]) {
        const struct cell goal = farthest_from(map, starter->start);
        text_set(&starter->goal, "%d,%d", goal.x, goal.y);
        starter->made_up |= ROLE_GOAL;
    }
}

static struct text first_given(const char *option, const char *guess)
{
    return text_of("%s", option ? option : guess ? guess : "");
}

struct starter *starter_guess(const struct map *map, const struct level_options *options)
{
    static const struct contents nothing;
    const struct contents *contents = map->contents ? map->contents : &nothing;
    struct starter *starter = allocate(1, sizeof *starter);
    starter->map = map;
    starter->start = map->has_target ? map->target : flood_centre_inside(map);
    find_sorts(starter, contents);
    share_out(starter, contents);
    for (int i = starter->sort_count - 1; i >= 0; i--)
        if (starter->sorts[i].count == 0)
            remove_sort(starter, &starter->sorts[i]);
    starter->player = map->has_target ? first_given(options->player, contents->player)
                                      : take_best(starter, PART_START);
    starter->goal = map->goal_count > 0 ? first_given(options->goal, contents->goal)
                                        : take_best(starter, PART_EXIT);
    if (map->goal_count == 0 && !starter->goal.chars[0] && starter_count(starter, PART_KEY) == 0)
        starter->goal = take_best(starter, PART_DOOR); /* one that needs no key often leads out */
    reconsider_enemies(starter);
    make_up_the_rest(starter);
    for (int i = 0; i < starter->sort_count; i++)
        name_sort(starter, &starter->sorts[i]);
    return starter;
}

void starter_free(struct starter *starter)
{
    for (int i = 0; i < starter->sort_count; i++)
        free((void *)starter->sorts[i].objects);
    free(starter);
}

/* A value that they share, where one of them speaks of keys. */
static struct lock lock_between(const struct level_object *door, const struct level_object *key)
{
    for (int i = 0; i < min_int(door->property_count, MOST_COMPARED); i++)
        for (int j = 0; j < min_int(key->property_count, MOST_COMPARED); j++) {
            const struct object_property *of_door = &door->properties[i],
                                         *of_key = &key->properties[j];
            if (of_door->type == of_key->type && of_door->type <= VALUE_NUMBER && *of_door->text &&
                strcmp(of_door->text, of_key->text) == 0 &&
                has_noun(text_of("%s %s", of_door->name, of_door->text).chars,
                         "key lock locked colour color required"))
                return (struct lock){of_door->name, of_key->name};
        }
    return (struct lock){0};
}

struct lock starter_find_lock(const struct starter *starter, const struct sort *doors)
{
    struct lock lock = {0};
    for (const struct sort *keys = starter->sorts; keys < starter->sorts + starter->sort_count;
         keys++)
        for (int i = 0; keys->part == PART_KEY && i < min_int(keys->count, MOST_COMPARED); i++)
            for (int j = 0; !lock.of_door && j < min_int(doors->count, MOST_COMPARED); j++)
                lock = lock_between(doors->objects[j], keys->objects[i]);
    return lock;
}

/* The first in a name, or -1. */
static long number_in(const char *name)
{
    const char *digit = strpbrk(name, "0123456789");
    return digit ? strtol(digit, NULL, 10) : -1;
}

struct text starter_find_rounds(const struct starter *starter, const struct sort *enemies)
{
    const struct contents *contents = starter->map->contents;
    for (int i = 0; i < contents->object_count; i++) {
        const struct level_object *round = &contents->objects[i];
        const long number = number_in(round->name);
        for (int j = 0; round->path && round->is_taken && number >= 0 &&
                        j < min_int(enemies->count, MOST_COMPARED);
             j++) {
            if (number_in(enemies->objects[j]->name) != number)
                continue;
            const int before = (int)strcspn(round->name, "0123456789");
            const char *after = round->name + before + strspn(round->name + before, "0123456789");
            return selector_for_name(
                text_of("%.*s*%.60s", min_int(before, 60), round->name, after).chars);
        }
    }
    return (struct text){0};
}

const struct object_property *sort_property(const struct sort *sort, enum value_type type,
                                            const char *words)
{
    for (int i = 0; i < sort->count; i++)
        for (int j = 0; j < sort->objects[i]->property_count; j++) {
            const struct object_property *property = &sort->objects[i]->properties[j];
            if (property->type == type && name_has(property->name, words))
                return property;
        }
    return NULL;
}
