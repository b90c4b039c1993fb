#include "cli/opening.h"

#include "base/file.h"
#include "base/printable.h"
#include "behaviours/demos.h"
#include "files/rescue.h"
#include "rule/rule.h"

/* What the options ask for that the operand, now read, cannot give. */
static bool suits(const struct request *request, const struct scene *scene, struct text *error)
{
    if (scene->setup.demo && request->shaping_option)
        return FAIL(error,
                    "a scene replays as it was saved, so --%s cannot apply; to use only its map, "
                    "name a demo before it",
                    request->shaping_option);
    if (!scene->setup.demo && request->live.save &&
        run_options_name_file(&request->given, request->live.save))
        return FAIL(error, "--save would write over the map %.400s; give the scene another name",
                    request->live.save);
    return true;
}

bool open_operand(const struct request *request, struct scene *scene, struct text *message)
{
    const struct run_options *given = &request->given;
    *scene = (struct scene){0};
    *message = (struct text){0};
    if (request->live.save && !rescue_allows_save(request->live.save, given->level, message))
        return false;
    if (!given->map)
        return true;
    const bool may_replay = !given->demo && commands[request->command].takes & TAKES_SCENE;
    if ((may_replay ? operand_open(given->map, given->level, scene, message)
                    : operand_open_map(given->map, given->level, &scene->setup.map, message)) &&
        suits(request, scene, message) &&
        (!scene->setup.demo || !rule_source(scene->setup.demo) ||
         demo_register(scene->setup.demo, message)))
        return true;
    scene_free(scene);
    return false;
}

struct run_options options_on_map(const struct request *request, const struct map *map)
{
    struct run_options given = request->given;
    given.demo = request_demo(request);
    run_options_measure(&given, map);
    return given;
}

bool fill_setup(const struct request *request, struct setup *setup, struct text *error)
{
    const struct run_options given = options_on_map(request, &setup->map);
    return run_options_fill(&given, given.demo, false, setup, error);
}

void report_notes(const char *note, const struct setup *setup)
{
    const struct text advice = settings_advice(&setup->settings, setup->demo);
    const struct map *map = &setup->map;
    if (*note)
        report("%s", note);
    if (advice.chars[0])
        report("%s", advice.chars);
    if (map->outside && map->outside[map_index(map, map->target)]) {
        const struct cell inside = flood_centre_inside(map);
        report("the target %d,%d is in the blank outside the level; --target %d,%d is inside",
               map->target.x, map->target.y, inside.x, inside.y);
    }
}

bool open_setup(const struct request *request, struct setup *setup, bool *has_target,
                struct text *error)
{
    struct scene scene;
    struct text note;
    *setup = (struct setup){0};
    if (!open_operand(request, &scene, &note))
        return FAIL(error, "%s", note.chars);
    setup->map = scene.setup.map;
    *has_target = setup->map.has_target || request->given.has_target;
    if (!fill_setup(request, setup, error))
        return false;
    if (note.chars[0])
        report("%s", note.chars);
    return true;
}

bool open_path(const struct request *request, const struct map *map, int ticks, struct inputs *path,
               struct text *error)
{
    const struct run_options *given = &request->given;
    *path = (struct inputs){0};
    if (!given->path)
        return true;
    if (!path_open(path, given->path, map, given->scale, error)) {
        inputs_free(path);
        return false;
    }
    if (error->chars[0])
        report("%s", error->chars);
    if (path->count == 0)
        report("%.400s has no moves, so the target stays as it is", given->path);
    const int last = path->count > 0 ? path->items[path->count - 1].tick : 0;
    if (last > ticks && !request->has_ticks)
        report("the path goes on after tick %d; --ticks %d runs all of it", ticks, last);
    return true;
}

bool settle_pace(const struct request *request, const struct map *map, double *pace,
                 struct text *error)
{
    const double slowest = 0.01;
    const struct scale scale = options_on_map(request, map).scale;
    if (!quantity_convert((struct quantity){request->live.pace, request->pace_unit}, "cells/s",
                          scale, pace, error))
        return FAIL(error, "--pace: %s", error->chars);
    return (*pace >= slowest && *pace <= TICKS_PER_SECOND) ||
           FAIL(error, "--pace is %g cells/s; give one from %g to %d", *pace, slowest,
                TICKS_PER_SECOND);
}
