#include "history/recipe.h"

#include "base/file.h"
#include "behaviours/demos.h"
#include "level/bundled.h"

#include <string.h>
#include <strings.h>

bool recipe_open(const char *operand, struct level_options options, struct scene *scene,
                 struct text *message)
{
    *scene = (struct scene){0};
    *message = (struct text){0};
    if (strcmp(operand, "-") != 0 && !file_exists(operand))
        return bundled_read(&scene->map, operand, options, message);
    struct lines lines;
    if (!lines_read(&lines, operand, message))
        return false;
    const bool ok = scene_claims(&lines) ? scene_read(scene, &lines, message)
                                         : level_read(&scene->map, &lines, options, message);
    lines_free(&lines);
    return ok;
}

bool recipe_open_map(const char *operand, struct level_options options, struct map *map,
                     struct text *message)
{
    struct scene scene;
    if (!recipe_open(operand, options, &scene, message))
        return false;
    if (scene.demo)
        text_set(message, "%.400s: took only the map that this scene of %s began on", operand,
                 demo_name(scene.demo));
    *map = scene.map;
    scene.map = (struct map){0};
    scene_free(&scene);
    return true;
}

static bool on_map(const struct map *map, const char *option, struct cell cell, struct text *error)
{
    return map_contains(map, cell) ||
           FAIL(error, "%s %d,%d is off the map, which runs from 0,0 to %d,%d", option, cell.x,
                cell.y, map->width - 1, map->height - 1);
}

static bool starts_fit(const struct recipe *recipe, const struct map *map, struct text *error)
{
    for (int i = 0; i < recipe->start_count; i++) {
        const struct cell start = recipe->starts[i];
        if (!on_map(map, "--start", start, error))
            return false;
        const struct cell floor = map_nearest_open(map, start);
        if (!cell_equal(floor, start))
            return FAIL(error, "--start %d,%d is a wall; the nearest floor is %d,%d", start.x,
                        start.y, floor.x, floor.y);
    }
    return true;
}

bool recipe_place(const struct recipe *recipe, struct map *map, struct text *error)
{
    const bool starts = starts_fit(recipe, map, error);
    if (starts && recipe->start_count > 0)
        map->start_count = 0;
    for (int i = 0; starts && i < recipe->start_count; i++)
        map_add_start(map, recipe->starts[i]);

    const bool target = !recipe->has_target || on_map(map, "--target", recipe->target, error);
    if (target && recipe->has_target)
        map->target = recipe->target;
    else if (!map->has_target)
        map->target = flood_centre(map);
    map->has_target = true;
    return starts && target;
}

static struct text name_in(const char *assignment)
{
    return text_take(&assignment, "=");
}

bool recipe_assigns(const struct recipe *recipe, const struct param *param)
{
    for (int i = 0; i < recipe->assignment_count; i++)
        if (strcasecmp(name_in(recipe->assignments[i]).chars, param->name) == 0)
            return true;
    return false;
}

bool recipe_settings(const struct recipe *recipe, const struct demo *demo, const char *preset,
                     bool shared, struct settings *settings, struct text *error)
{
    if (!settings_init(settings, demo, preset, error))
        return false;
    if (recipe->has_count && demo == recipe->demo)
        settings_set_count(settings, demo, recipe->count);
    for (int i = 0; i < recipe->assignment_count; i++) {
        const char *assignment = recipe->assignments[i];
        const struct text name = name_in(assignment);
        if (shared && demo_find_other_owner(demo, name.chars))
            continue;
        if (!demo_check_owner(demo, name.chars, error) ||
            !settings_assign(settings, demo, assignment, error))
            return false;
    }
    return true;
}

bool recipe_came_from(const struct recipe *recipe, const char *path)
{
    return recipe->map && file_is_same(recipe->map, path);
}
