#include "options/run_options.h"

#include "base/file.h"
#include "behaviours/demos.h"
#include "level/bundled.h"
#include "sim/game.h"

#include <string.h>
#include <strings.h>

bool run_options_open(const struct run_options *given, bool may_replay, struct scene *scene,
                      struct text *message)
{
    *scene = (struct scene){0};
    struct level_options level = given->level;
    level.placed = (given->has_target ? ROLE_PLAYER : 0) |
                   (given->start_count > 0 ? ROLE_ENEMY : 0) |
                   (given->goal_count > 0 && !level.goal ? ROLE_GOAL : 0);
    return may_replay ? operand_open(given->map, level, scene, message)
                      : operand_open_map(given->map, level, &scene->setup.map, message);
}

void run_options_measure(struct run_options *given, const struct map *map)
{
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
    double pace;
    if (!given->pace.unit)
        return true;
    if (!run_options_pace(given, &pace, error))
        return false;
    setup->beat = beat_of_pace(pace);
    return true;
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
    if (setup->map.width == 0)
        bundled_open(&setup->map, demo_home(demo));
    /* Another demo's own map need not fit --target and --start. */
    if (run_options_settings(given, demo, preset, shared, &setup->settings, error) &&
        fill_beat(given, setup, error) && (run_options_place(given, &setup->map, error) || !named))
        return true;
    map_free(&setup->map);
    return false;
}

bool run_options_name_file(const struct run_options *given, const char *path)
{
    return given->map && file_is_same(given->map, path);
}
