#include "live/workbench.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "level/bundled.h"

#include <math.h>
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
    struct text misfit;
    if (operand == bench->recipe.map && bench->given_map.width > 0)
        map_copy(map, &bench->given_map);
    else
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

/* Whatever is wrong with the command line is said before the screen is taken over. */
static bool check_recipe(const struct workbench *bench, struct text *error)
{
    const struct recipe *recipe = &bench->recipe;
    if (!settings_hold(bench, recipe->demo, recipe->preset, error))
        return false;
    for (const struct demo *demo = demos; demo < demos + demo_count; demo++)
        if (demo != recipe->demo && !settings_hold(bench, demo, NULL, error))
            return false;
    struct map map;
    if (bench->given_map.width > 0)
        map_copy(&map, &bench->given_map);
    else
        bundled_open(&map, demo_home(recipe->demo));
    map.has_target = true; /* finding the default one can wait */
    const bool fits = recipe_place(recipe, &map, error);
    map_free(&map);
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
    return check_recipe(bench, error) && workbench_show(bench, bench->recipe.demo, error);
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

bool workbench_running(const struct workbench *bench)
{
    return !bench->paused && bench->prompt.subject == NOT_ASKING &&
           slot_world(bench->slot)->tick < MAX_TICKS;
}

static void listen_for_bell(struct workbench *bench)
{
    const struct history *history = bench->slot->history;
    const struct moment *moment = recorder_moment(&history->recorder, history->world->tick);
    for (int i = 0; moment && i < moment->events.count; i++)
        bench->bell_due |= moment->events.items[i].type->rings_bell;
}

static void watch_inspected(struct workbench *bench)
{
    const struct agent agent = slot_inspected(bench->slot);
    if (bench->awaiting_change &&
        (!agent.herd || agent.herd->state[agent.index] != bench->awaited_state)) {
        bench->awaiting_change = false;
        bench->paused = true;
    }
}

/* Tells, once each, of a replay that differs and of a behaviour's notice. */
static void pass_on_news(struct workbench *bench)
{
    struct slot *slot = bench->slot;
    const struct history *history = slot->history;
    const char *notice = world_notice(history->world);
    if (notice && notice != slot->last_notice)
        workbench_say(bench, "Note: %s. Press r to start again.", notice);
    slot->last_notice = notice;

    if (history->mismatch.chars[0] && !bench->mismatch.chars[0]) {
        bench->mismatch = history->mismatch;
        bench->paused = true;
        workbench_say(bench, "Note: %s.", history->mismatch.chars);
    } else if (slot->from_scene && history->world->tick >= history->scene.end.tick) {
        slot->from_scene = false;
        bench->paused = true;
        workbench_say(bench, "End of the scene%s. Space runs on, and < goes back.",
                      history->mismatch.chars[0] ? "" : "; every check held");
    }
}

void workbench_work(struct workbench *bench, double deadline)
{
    const double message_seconds = 6, now = clock_now();
    struct history *history = bench->slot->history;
    if (workbench_running(bench) && !history_seeking(history))
        tempo_advance(&bench->tempo, now);
    else
        tempo_restart(&bench->tempo, now);
    if (workbench_running(bench) && now - bench->message_time > message_seconds)
        bench->message.chars[0] = '\0';

    pass_on_news(bench);
    do {
        const bool seeking = history_seeking(history);
        if (!seeking && !(workbench_running(bench) && tempo_take(&bench->tempo)))
            break;
        history_step(history);
        bench->changed = true;
        if (!seeking) {
            listen_for_bell(bench);
            watch_inspected(bench);
        }
        pass_on_news(bench);
    } while (clock_now() < deadline);

    const enum findings_news news = history_seeking(history)
                                        ? FINDINGS_SAME
                                        : findings_work(&bench->findings, history->world, deadline);
    bench->changed |= news != FINDINGS_SAME;
    if (news == FINDINGS_CLEARED)
        workbench_say(bench,
                      "The edit has cleared the hideouts. Press t twice to find them again.");
}

double workbench_next_work(const struct workbench *bench)
{
    if (history_seeking(bench->slot->history))
        return 0;
    return fmin(workbench_running(bench) ? tempo_next_tick(&bench->tempo) : HUGE_VAL,
                findings_next_work(&bench->findings, slot_world(bench->slot)));
}
