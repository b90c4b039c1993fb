#include "options/run_options.h"

#include "base/file.h"
#include "base/numbers.h"
#include "base/parse.h"
#include "behaviours/demos.h"
#include "level/bundled.h"
#include "map/objects.h"
#include "map/selector.h"
#include "sim/game.h"

#include <string.h>
#include <strings.h>

/* A game's player and goal may each be a cell, in place of a selector. */
static bool is_cell(const char *said, struct cell *cell)
{
    return said && parse_pair(said, ",", &cell->x, &cell->y);
}

/* Adds what a game says of its levels, where no option has said otherwise. */
static void heed_game(struct level_options *level, const struct game *game, const char **solid)
{
    if (!game)
        return;
    if (level->solid_count == 0 && !level->walls) {
        *solid = game->solid;
        level->solids = solid;
        level->solid_count = game->solid != NULL;
        level->walls = game->walls;
    }
    if (is_cell(game->player, &(struct cell){0}))
        level->placed |= ROLE_PLAYER;
    if (is_cell(game->goal, &(struct cell){0}))
        level->placed |= ROLE_GOAL;
    if (!level->player && !(level->placed & ROLE_PLAYER))
        level->player = game->player;
    if (!level->goal && !(level->placed & ROLE_GOAL))
        level->goal = game->goal;
    if (game->has_wins)
        level->placed |= ROLE_GOAL;
    level->claimed = game->selectors;
    level->claimed_count = game->kind_count;
}

struct level_options run_options_level(const struct run_options *given,
                                       struct game_selectors *selectors)
{
    struct level_options level = given->level;
    level.placed = (given->has_target ? ROLE_PLAYER : 0) |
                   (given->start_count > 0 ? ROLE_ENEMY : 0) |
                   (given->goal_count > 0 && !level.goal ? ROLE_GOAL : 0);
    const struct game *first = given->demo ? demo_game(given->demo) : NULL,
                      *second = given->versus_demo ? demo_game(given->versus_demo) : NULL;
    heed_game(&level, first ? first : second, &selectors->solid);
    if (first && second) {
        memcpy(selectors->claimed, first->selectors, sizeof first->selectors);
        memcpy(selectors->claimed + first->kind_count, second->selectors, sizeof second->selectors);
        level.claimed = selectors->claimed;
        level.claimed_count += second->kind_count;
    }
    return level;
}

/* A level need not have every kind, but with no enemy at all any verdict would be too kind. */
static struct text missing_enemies(const struct demo *demo, const struct contents *contents)
{
    const struct kind *kinds = demo && demo_game(demo) ? demo->behaviours[0]->kinds : NULL;
    uint64_t created = 0;
    for (const struct kind *kind = kinds; kind && kind->name; kind++)
        created |= contents_has(contents, kind->from) ? kind->may_create : 0;
    struct text sought = {0};
    for (const struct kind *kind = kinds; kind && kind->name; kind++) {
        if (kind->is_thing)
            continue;
        if (created >> (kind - kinds) & 1 || contents_has(contents, kind->from))
            return (struct text){0};
        text_add(&sought, "%s%.60s", sought.chars[0] ? "," : "", kind->from);
    }
    return sought;
}

bool run_options_open(const struct run_options *given, bool may_replay, struct scene *scene,
                      struct text *message)
{
    *scene = (struct scene){0};
    struct game_selectors selectors;
    const struct level_options level = run_options_level(given, &selectors);
    if (!(may_replay ? operand_open(given->map, level, scene, message)
                     : operand_open_map(given->map, level, &scene->setup.map, message)))
        return false;
    bool misspelt = false;
    for (int i = 0; i < level.claimed_count; i++) {
        const struct text meant = contents_near_miss(scene->setup.map.contents, level.claimed[i]);
        if (meant.chars[0])
            text_set(message, "the game finds no '%.60s', but the level has '%.60s'%s%s",
                     level.claimed[i], meant.chars, message->chars[0] ? "; " : "", message->chars);
        misspelt |= meant.chars[0] != '\0';
    }
    const struct text sought = missing_enemies(given->demo, scene->setup.map.contents);
    if (sought.chars[0] && !misspelt)
        text_add(message, "%sthe game finds no enemy, as nothing is called '%.200s'",
                 message->chars[0] ? "; " : "", sought.chars);
    return true;
}

bool open_bundled_for(const struct demo *demo, const char *name, struct map *map,
                      struct text *error)
{
    struct game_selectors selectors;
    return bundled_read(map, name,
                        run_options_level(&(struct run_options){.demo = demo}, &selectors), error);
}

void run_options_measure(struct run_options *given, const struct map *map)
{
    const struct game *game = given->demo ? demo_game(given->demo) : NULL;
    if (game && game->tile && given->scale.tile == 0)
        parse_double(game->tile, &given->scale.tile);
    if (game && game->rate && given->scale.rate == 0)
        parse_double(game->rate, &given->scale.rate);
    if (given->scale.tile == 0)
        given->scale.tile = (double)map->tile_pixels;
}

static bool on_map(const struct map *map, const char *option, struct cell cell, struct text *error)
{
    return map_contains(map, cell) ||
           FAIL(error, "%s %d,%d is off the map, which runs from 0,0 to %d,%d", option, cell.x,
                cell.y, map->width - 1, map->height - 1);
}

static bool on_floor(const struct map *map, const char *option, struct cell cell,
                     struct text *error)
{
    if (!on_map(map, option, cell, error))
        return false;
    const struct cell floor = map_nearest_open(map, cell);
    return cell_equal(floor, cell) || FAIL(error, "%s %d,%d is a wall; the nearest floor is %d,%d",
                                           option, cell.x, cell.y, floor.x, floor.y);
}

static bool all_on_floor(const struct map *map, const char *option, const struct cell *cells,
                         int count, struct text *error)
{
    for (int i = 0; i < count; i++)
        if (!on_floor(map, option, cells[i], error))
            return false;
    return true;
}

void run_options_place_target(const struct run_options *given, struct map *map,
                              enum target_bounds bounds)
{
    if (given->has_target && map_contains(map, given->target))
        map->target = given->target;
    else if (bounds == INSIDE_LEVEL && map->outside && !map->target_is_marked)
        map->target = flood_centre_inside(map);
    else if (!map->has_target)
        map->target = flood_centre(map);
    map->has_target = true;
}

/* A scene's map, or a generated one, may have starts and no objects. */
static void make_objects_of_starts(struct map *map)
{
    map->contents = contents_create();
    for (int i = 0; i < min_int(map->start_count, MAX_OBJECTS); i++) {
        struct level_object *object = contents_add_object(map->contents, "&", "&");
        object->source = FROM_DRAWING;
        object->is_start = true;
        object_place(object, map->starts[i]);
    }
}

static bool place_for_game(const struct run_options *given, const struct game *game,
                           struct map *map, struct text *error)
{
    struct cell goal;
    if (given->start_count > 0)
        return FAIL(error, "a game's agents are its level's objects, so --start cannot apply; move "
                           "them in the level");
    if (!map->contents)
        make_objects_of_starts(map);
    if (!given->has_target && is_cell(game->player, &map->target)) {
        if (!on_floor(map, "the game's player", map->target, error))
            return false;
        map->has_target = map->target_is_marked = true;
    }
    if (run_options_have_goal(given) || !is_cell(game->goal, &goal))
        return true;
    if (!on_floor(map, "the game's goal", goal, error))
        return false;
    map->goal_count = 0;
    map_add_goal(map, goal);
    return true;
}

bool run_options_place(const struct run_options *given, struct map *map, struct text *error)
{
    const bool starts = all_on_floor(map, "--start", given->starts, given->start_count, error);
    if (starts && given->start_count > 0)
        map->start_count = 0;
    for (int i = 0; starts && i < given->start_count; i++)
        map_add_start(map, given->starts[i]);

    const bool target = !given->has_target || on_map(map, "--target", given->target, error);
    run_options_place_target(given, map, ANY_FLOOR);

    const bool goals = all_on_floor(map, "--goal", given->goals, given->goal_count, error);
    if (goals && given->goal_count > 0 && !given->level.goal)
        map->goal_count = 0;
    for (int i = 0; goals && i < given->goal_count; i++)
        if (!map_is_goal(map, given->goals[i]))
            map_add_goal(map, given->goals[i]);
    return starts && target && goals;
}

bool run_options_have_goal(const struct run_options *given)
{
    return given->goal_count > 0 || given->level.goal;
}

bool run_options_pace(const struct run_options *given, double *pace, struct text *error)
{
    const double slowest = 0.01;
    if (!quantity_convert(given->pace, "cells/s", given->scale, pace, error))
        return FAIL(error, "--pace: %s", error->chars);
    return (*pace >= slowest && *pace <= TICKS_PER_SECOND) ||
           FAIL(error, "--pace is %g cells/s; give one from %g to %d", *pace, slowest,
                TICKS_PER_SECOND);
}

static bool fill_beat(const struct run_options *given, struct setup *setup, struct text *error)
{
    const struct game *game = demo_game(setup->demo);
    struct run_options paced = *given;
    double pace;
    paced.demo = setup->demo;
    run_options_measure(&paced, &setup->map);
    if (game && game->by_turns)
        return !given->pace.unit ||
               FAIL(error, "%s goes by turns, so --pace cannot apply", demo_name(setup->demo));
    if (!given->pace.unit && !(game && game->pace && quantity_parse(game->pace, &paced.pace)))
        return true;
    if (!run_options_pace(&paced, &pace, error))
        return false;
    setup->beat = beat_of_pace(pace);
    return true;
}

bool run_options_fit(const struct run_options *given, struct setup *setup, struct text *error)
{
    const struct game *game = demo_game(setup->demo);
    return fill_beat(given, setup, error) &&
           (!game || place_for_game(given, game, &setup->map, error));
}

static struct text name_in(const char *assignment)
{
    return text_take(&assignment, "=");
}

bool run_options_assigns(const struct run_options *given, const struct param *param)
{
    for (int i = 0; i < given->assignment_count; i++)
        if (strcasecmp(name_in(given->assignments[i]).chars, param->name) == 0)
            return true;
    return false;
}

bool run_options_settings(const struct run_options *given, const struct demo *demo,
                          const char *preset, bool shared, struct settings *settings,
                          struct text *error)
{
    if (!settings_init(settings, demo, preset, error))
        return false;
    if (given->has_count && demo == given->demo)
        settings_set_count(settings, demo, given->count);
    for (int i = 0; i < given->assignment_count; i++) {
        const char *assignment = given->assignments[i];
        const struct text name = name_in(assignment);
        /* A short or unknown name goes to the demo that was named, which reports any error. */
        if (shared && (demo == given->demo ? demo_find_other_owner(demo, name.chars) != NULL
                                           : demo_find_param(demo, name.chars) == NO_PARAM))
            continue;
        if (!demo_check_owner(demo, name.chars, error) ||
            !settings_assign(settings, demo, assignment, given->scale, error))
            return false;
    }
    return true;
}

bool run_options_fill(const struct run_options *given, const struct demo *demo, bool shared,
                      struct setup *setup, struct text *error)
{
    const bool named = demo == given->demo;
    const char *preset = named ? given->preset : NULL;
    setup->demo = demo;
    setup->seed = given->seed;
    setup->facing = given->facing;

    setup->preset = demo_find_preset(demo, preset);
    if (setup->map.width == 0 && !open_bundled_for(demo, demo_home(demo), &setup->map, error))
        return false;
    /* Another demo's own map need not fit --target and --start. */
    if (run_options_settings(given, demo, preset, shared, &setup->settings, error) &&
        (run_options_place(given, &setup->map, error) || !named) &&
        run_options_fit(given, setup, error))
        return true;
    map_free(&setup->map);
    return false;
}

bool run_options_name_file(const struct run_options *given, const char *path)
{
    return given->map && file_is_same(given->map, path);
}
