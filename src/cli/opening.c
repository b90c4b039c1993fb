#include "cli/opening.h"

bool open_operand(const struct request *request, struct scene *scene, struct text *message)
{
    const struct recipe *recipe = &request->recipe;
    *scene = (struct scene){0};
    *message = (struct text){0};
    if (!recipe->map)
        return true;
    if (recipe->demo || (request->command != LIVE && request->command != RUN))
        return recipe_open_map(recipe->map, recipe->level, &scene->map, message);
    if (!recipe_open(recipe->map, recipe->level, scene, message))
        return false;
    if (!scene->demo || !request->shaping_option)
        return true;
    text_set(message,
             "a scene replays as it was saved, so --%s cannot apply; to use only its map, name a "
             "demo before it",
             request->shaping_option);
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
        level_open_bundled(&scene->map, demo_home(demo));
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
