#include "live/workbench.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "level/bundled.h"

#include <stdarg.h>
#include <unistd.h>

uint64_t fresh_seed(void)
{
    enum { EASY_TO_TYPE = 10000 };
    return 1 + hash_add((uint64_t)(clock_now() * 1e9), (uint64_t)getpid()) % (EASY_TO_TYPE - 1);
}

void workbench_say(struct workbench *bench, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bench->message = text_of_list(format, arguments);
    va_end(arguments);
    bench->message_time = clock_now();
    bench->changed = true;
}

/* Hidden demos keep a little of their past each, and the one that is showing has the rest. */
static void share_memory(struct workbench *bench)
{
    size_t left = (size_t)HISTORY_MIB << 20;
    const size_t hidden_share = left / 2 / max_int(demo_count - 1, 1);
    for (struct slot *slot = bench->slots; slot < bench->slots + demo_count; slot++) {
        if (slot == bench->slot || !slot->history)
            continue;
        snapshots_set_budget(&slot->history->snapshots, hidden_share, 0, slot_world(slot)->tick);
        left -= slot->history->snapshots.size;
    }
    snapshots_set_budget(&bench->slot->history->snapshots, left, FEWEST_SNAPSHOTS,
                         slot_world(bench->slot)->tick);
}

/* What follows from a different history being on show. */
static void take_stage(struct workbench *bench)
{
    share_memory(bench);
    tempo_restart(&bench->tempo, clock_now());
    bench->awaiting_change = false;
    bench->changed = true;
    /* What was found belongs to another map. Traps are found again; hideouts must be asked for. */
    const bool traps = bench->findings.showing == SHOW_TRAPS;
    findings_hide(&bench->findings);
    if (traps)
        findings_cycle(&bench->findings);
}

void workbench_load_map(const struct workbench *bench, const char *operand, struct map *map)
{
    if (operand == bench->recipe.map && bench->given_map.width > 0) {
        map_copy(map, &bench->given_map);
        return;
    }
    struct text misfit;
    bundled_open(map, operand);
    recipe_place(&bench->recipe, map, &misfit);
}

bool workbench_settings(const struct workbench *bench, const struct demo *demo, const char *preset,
                        struct settings *settings, struct text *error)
{
    return recipe_settings(&bench->recipe, demo, preset, true, settings, error);
}

static bool open_slot(struct workbench *bench, struct slot *slot, struct text *error)
{
    const struct recipe *recipe = &bench->recipe;
    const char *preset = slot->demo == recipe->demo ? recipe->preset : NULL;
    struct map map;
    struct restart restart = {
        .map = &map, .seed = recipe->seed, .preset = demo_find_preset(slot->demo, preset)};
    if (!workbench_settings(bench, slot->demo, preset, &restart.settings, error))
        return false;
    const bool on_given_map = bench->given_map.width > 0;
    if (!on_given_map && !recipe->has_target &&
        !recipe_assigns(recipe, demo_param(slot->demo, TARGET_SPEED)))
        restart.settings.value[TARGET_SPEED] = demo_stroll_speed(slot->demo);
    slot->map_operand = on_given_map ? recipe->map : NULL;
    workbench_load_map(bench, on_given_map ? recipe->map : demo_home(slot->demo), &map);
    const bool ok = slot_restart(slot, &restart, error);
    map_free(&map);
    return ok;
}

bool workbench_show(struct workbench *bench, const struct demo *demo, struct text *error)
{
    struct slot *slot = &bench->slots[demo - demos];
    if (!slot->history && !open_slot(bench, slot, error))
        return false;
    bench->slot = slot;
    take_stage(bench);
    return true;
}

static bool settings_hold(const struct workbench *bench, const struct demo *demo,
                          const char *preset, struct text *error)
{
    struct settings settings;
    return workbench_settings(bench, demo, preset, &settings, error) &&
           settings_check(&settings, demo, error);
}

static bool check_settings(const struct workbench *bench, struct text *error)
{
    const struct recipe *recipe = &bench->recipe;
    if (!settings_hold(bench, recipe->demo, recipe->preset, error))
        return false;
    for (const struct demo *demo = demos; demo < demos + demo_count; demo++)
        if (demo != recipe->demo && !settings_hold(bench, demo, NULL, error))
            return false;
    return true;
}

/* --target and --start must fit the first map shown. MAP keeps them, for every demo to copy. */
static bool place_on_first_map(struct workbench *bench, struct text *error)
{
    if (bench->given_map.width > 0)
        return recipe_place(&bench->recipe, &bench->given_map, error);
    struct map home;
    bundled_open(&home, demo_home(bench->recipe.demo));
    const bool fits = recipe_place(&bench->recipe, &home, error);
    map_free(&home);
    return fits;
}

bool workbench_open(struct workbench *bench, const struct recipe *recipe, struct scene *scene,
                    struct text *error)
{
    *bench = (struct workbench){.recipe = *recipe};
    for (int i = 0; i < demo_count; i++)
        bench->slots[i].demo = &demos[i];
    if (!recipe->has_seed)
        bench->recipe.seed = scene->demo ? scene->seed : fresh_seed();
    if (scene->demo) {
        struct slot *slot = &bench->slots[scene->demo - demos];
        bench->recipe.demo = scene->demo;
        slot->wanted = slot->started = scene->settings;
        slot->map_operand = recipe->map;
        slot->from_scene = true;
        slot->history = history_replay(scene, KEEP_ALL, error);
        if (!slot->history)
            return false;
    } else {
        bench->given_map = scene->map;
        scene->map = (struct map){0};
    }
    /* Whatever is wrong with the command line is said before the screen is taken over. */
    return check_settings(bench, error) && place_on_first_map(bench, error) &&
           workbench_show(bench, bench->recipe.demo, error);
}

void workbench_close(struct workbench *bench)
{
    for (int i = 0; i < demo_count; i++)
        slot_free(&bench->slots[i]);
    map_free(&bench->given_map);
    findings_hide(&bench->findings);
}

bool workbench_restart(struct workbench *bench, const struct restart *restart)
{
    struct text error;
    if (!slot_restart(bench->slot, restart, &error)) {
        workbench_say(bench, "Not restarted: %s.", error.chars);
        return false;
    }
    take_stage(bench);
    return true;
}

bool workbench_input(struct workbench *bench, struct input input)
{
    struct text refusal;
    if (slot_input(bench->slot, input, &refusal))
        return true;
    workbench_say(bench, "Refused: %s.", refusal.chars);
    return false;
}

void workbench_pause(struct workbench *bench, bool paused)
{
    bench->paused = paused;
    bench->awaiting_change = false;
    tempo_restart(&bench->tempo, clock_now());
}

bool workbench_running(const struct workbench *bench)
{
    return !bench->paused && bench->prompt.subject == NOT_ASKING &&
           slot_world(bench->slot)->tick < MAX_TICKS;
}
