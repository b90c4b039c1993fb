#include "cli/opening.h"

#include "base/printable.h"
#include "behaviours/demos.h"
#include "cli/outputs.h"
#include "files/rescue.h"
#include "options/versus_options.h"
#include "rule/rule.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* The whole name of the parameter that "NAME=VALUE" sets, or else NAME as it was typed. */
static struct text name_assigned(const struct demo *demo, const char *assignment)
{
    const struct text name = text_take(&assignment, "=");
    int param;
    return demo_require_param(demo, name.chars, &param, &(struct text){0})
               ? text_of("%s", demo_param(demo, param)->name)
               : name;
}

/* A script may override its own defaults, so the last value stands, but not in silence. */
static void note_overrides(struct text *note, const char *option, const char *const *words,
                           int count, const struct demo *demo)
{
    for (int i = 0; i < count; i++) {
        const char *value = strchr(words[i], '='), *last = words[i];
        const struct text name = name_assigned(demo, words[i]);
        for (int later = i + 1; later < count; later++)
            if (strchr(words[later], '=') &&
                strcasecmp(name_assigned(demo, words[later]).chars, name.chars) == 0)
                last = words[later];
        if (value && strcmp(value, strchr(last, '=')) != 0)
            text_add(note, "%s--%s %.100s overrides %.100s", note->chars[0] ? "; " : "", option,
                     last, words[i]);
    }
}

bool open_rules(struct request *request, struct text *error)
{
    struct run_options *given = &request->given;
    const struct live_options *live = &request->live;
    if (given->rule) {
        given->demo = rule_open_or_demo(given->rule, &request->note);
        if (!given->demo)
            return FAIL(error, "%s", request->note.chars);
        if (rule_source(given->demo) && !demo_register(given->demo, error))
            return false;
    }
    /* A fault in --versus is told later, when a scene may have named the first demo. */
    struct versus_options versus;
    versus_options_read(&versus, live->versus, live->versus_count, request_demo(request), error);
    given->versus_demo = versus.demo;
    note_overrides(&request->note, "set", given->assignments, given->assignment_count,
                   request_demo(request));
    note_overrides(&request->note, "versus", live->versus, live->versus_count,
                   versus.demo ? versus.demo : request_demo(request));
    return outputs_spare(request, versus.operand, "the rule", error);
}

/* Whether the options suit the operand, now that it and the files that it refers to are known. */
static bool suits(const struct request *request, const struct scene *scene,
                  const struct strings *referred, struct text *error)
{
    const struct demo *replayed = scene->setup.demo;
    if (replayed && request->shaping_option)
        return FAIL(error,
                    "a scene replays as it was saved, so --%s cannot apply; to use only its map, "
                    "name a demo before it",
                    request->shaping_option);
    for (int i = 0; i < referred->count; i++)
        if (!outputs_spare(request, referred->items[i], "the level's file", error))
            return false;
    struct request writing = *request;
    if (replayed) /* it may be carried on in its own file */
        writing.output.save = NULL;
    return outputs_spare(&writing, request->given.map, replayed ? "the scene" : "the map", error) &&
           (!replayed || !rule_source(replayed) || demo_register(replayed, error));
}

bool open_operand(const struct request *request, struct scene *scene, struct text *message)
{
    struct run_options given = request->given;
    *scene = (struct scene){0};
    *message = (struct text){0};
    if (request->output.save && !rescue_allows_save(request->output.save, given.level, message))
        return false;
    if (!given.map)
        return true;
    struct strings referred = {0};
    if (!given.level.referred)
        given.level.referred = &referred;
    const bool may_replay = !given.demo && commands[request->command].takes & TAKES_SCENE;
    const bool ok = run_options_open(&given, may_replay, scene, message) &&
                    suits(request, scene, given.level.referred, message);
    strings_free(&referred);
    if (!ok)
        scene_free(scene);
    return ok;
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

static void report_rounded_pace(const struct request *request, const struct setup *setup)
{
    const struct run_options given = options_on_map(request, &setup->map);
    double pace;
    if (!given.pace.unit || !run_options_pace(&given, &pace, &(struct text){0}))
        return;
    const double real_pace = (double)TICKS_PER_SECOND / setup->beat;
    if (fabs(real_pace - pace) > 0.0005 * pace)
        report("a pace of %.4g is really %.4g cells/s, as a step takes a whole number of ticks",
               pace, real_pace);
}

bool open_setup(const struct request *request, struct setup *setup, struct text *error)
{
    struct scene scene;
    struct text note;
    *setup = (struct setup){0};
    if (!open_operand(request, &scene, &note))
        return FAIL(error, "%s", note.chars);
    setup->map = scene.setup.map;

    if (!fill_setup(request, setup, error))
        return false;
    if (note.chars[0])
        report("%s", note.chars);
    if (!request->given.demo && request->given.level.is_played)
        report("no enemy was named, so this is about the built-in %s", demo_name(setup->demo));
    report_rounded_pace(request, setup);
    return true;
}

/* A game may be won by a path that is only places, and that leaps its walls and doors. */
static void report_leap(const char *file, const struct inputs *path, struct cell player)
{
    for (const struct input *move = path->items;
         move < path->items + path->count && move->type == INPUT_TARGET; player = move++->cell) {
        if (abs(move->cell.x - player.x) > 1 || abs(move->cell.y - player.y) > 1) {
            report("at tick %d, %.400s puts the player on %d,%d with no step; a column named move "
                   "plays by the game's rules",
                   move->tick, file, move->cell.x, move->cell.y);
            return;
        }
    }
}

bool open_path(const struct request *request, const struct map *map, int ticks, struct inputs *path,
               struct text *error)
{
    const struct run_options *given = &request->given;
    *path = (struct inputs){0};
    if (!given->path)
        return true;
    if (!path_open(path, given->path, request_demo(request), map,
                   options_on_map(request, map).scale, error)) {
        inputs_free(path);
        return false;
    }
    if (error->chars[0])
        report("%s", error->chars);
    if (path->count > 0 && demo_game(request_demo(request)))
        report_leap(given->path, path, map->target);
    if (path->count == 0)
        report("%.400s has no moves, so the target stays as it is", given->path);
    const int last = path->count > 0 ? path->items[path->count - 1].tick : 0;
    if (last > ticks && !request->has_ticks)
        report("the path goes on after tick %d; --ticks %d runs all of it", ticks, last);
    return true;
}
