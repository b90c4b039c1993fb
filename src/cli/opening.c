#include "cli/opening.h"

#include "base/file.h"
#include "base/printable.h"
#include "level/bundled.h"

/* What the options ask for that the operand, now read, cannot give. */
static bool suits(const struct request *request, const struct scene *scene, struct text *error)
{
    if (scene->demo && request->shaping_option)
        return FAIL(error,
                    "a scene replays as it was saved, so --%s cannot apply; to use only its map, "
                    "name a demo before it",
                    request->shaping_option);
    if (!scene->demo && request->live.save &&
        recipe_came_from(&request->recipe, request->live.save))
        return FAIL(error, "--save would write over the map %.400s; give the scene another name",
                    request->recipe.map);
    return true;
}

bool open_operand(const struct request *request, struct scene *scene, struct text *message)
{
    const struct recipe *recipe = &request->recipe;
    *scene = (struct scene){0};
    *message = (struct text){0};
    if (request->live.save && !file_can_save(request->live.save, message))
        return false;
    if (!recipe->map)
        return true;
    const bool may_replay = !recipe->demo && commands[request->command].takes & TAKES_SCENE;
    if ((may_replay ? recipe_open(recipe->map, recipe->level, scene, message)
                    : recipe_open_map(recipe->map, recipe->level, &scene->map, message)) &&
        suits(request, scene, message))
        return true;
    scene_free(scene);
    return false;
}

bool prepare_run(const struct request *request, const struct demo *demo, struct scene *scene,
                 struct text *error)
{
    struct recipe recipe = request->recipe;
    recipe.demo = scene->demo = demo;
    scene->seed = recipe.has_seed ? recipe.seed : 1;
    scene->preset = demo_find_preset(demo, recipe.preset);
    if (!recipe.map)
        bundled_open(&scene->map, demo_home(demo));
    if (recipe_settings(&recipe, demo, recipe.preset, false, &scene->settings, error) &&
        recipe_place(&recipe, &scene->map, error))
        return true;
    scene_free(scene);
    return false;
}

bool open_run(const struct request *request, const struct demo *demo, struct scene *scene,
              struct text *error)
{
    struct text note;
    if (!open_operand(request, scene, &note))
        return FAIL(error, "%s", note.chars);
    if (!prepare_run(request, demo, scene, error))
        return false;
    if (note.chars[0])
        report("%s", note.chars);
    return true;
}
