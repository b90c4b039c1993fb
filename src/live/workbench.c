#include "live/workbench.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "files/rescue.h"
#include "level/bundled.h"
#include "live/actions.h"
#include "live/puzzles.h"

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
    bench->messages.current = text_of_list(format, arguments);
    va_end(arguments);
    bench->messages.said_at = clock_now();
    bench->requests.redraw = true;
}

void workbench_pin_message(struct workbench *bench)
{
    bench->messages.said_at = HUGE_VAL;
}

void workbench_say_at_exit(struct workbench *bench, const char *format, ...)
{
    struct messages *messages = &bench->messages;
    messages->at_exit = grow(messages->at_exit, &messages->exit_capacity, messages->exit_count + 1,
                             sizeof(struct text));
    va_list arguments;
    va_start(arguments, format);
    messages->at_exit[messages->exit_count++] = text_of_list(format, arguments);
    va_end(arguments);
}

bool workbench_place(const struct run_options *given, struct map *map, struct text *error)
{
    run_options_place_target(given, map, INSIDE_LEVEL);
    return run_options_place(given, map, error);
}

bool job_do(struct workbench *bench, struct job *job)
{
    const struct job_type *type = job->type;
    void *state = type->state_size > 0 ? allocate(1, type->state_size) : NULL;
    job->state = state ? state : job->state;
    job->given = &bench->given;
    if (!type->prepare || type->prepare(bench, job)) {
        if (type->work) {
            bench->queue.unlocked = true;
            queue_unlock(&bench->queue);
            type->work(job);
            bench->queue.unlocked = false;
            queue_lock(&bench->queue);
        }
        if (type->commit)
            type->commit(bench, job);
    }
    free(state);
    return job->succeeded;
}

void workbench_request(struct workbench *bench, struct job job)
{
    job.slot = bench->slot;
    queue_add(&bench->queue, job);
}

/* Hidden demos keep a little of their past each, and the one that is showing has the rest. */
static void share_memory(struct workbench *bench, struct slot *showing)
{
    size_t left = (size_t)HISTORY_MIB << 20;
    const size_t hidden_share = left / 2 / max_int(bench->slot_count - 1, 1);
    for (struct slot *slot = bench->slots; slot < bench->slots + bench->slot_count; slot++)
        if (slot != showing && slot->history)
            left -= history_set_budget(slot->history, hidden_share, 0);
    history_set_budget(showing->history, left, FEWEST_SNAPSHOTS);
    bench->last_opened = showing;
}

/* For when a different history has come on show. */
static void after_switch(struct workbench *bench)
{
    tempo_restart(&bench->playback.tempo, clock_now());
    bench->playback.awaited = AWAIT_NOTHING;
    bench->requests.redraw = true;
    play_reset(&bench->play);
    bench->playback.paused |= bench->given.playing ||
                              demo_has_turns(bench->slot->demo); /* until the player's first step */
    /* What was found belongs to another map. Traps are found again; hideouts must be asked for. */
    analysis_overlay_show(bench, bench->analysis.showing == SHOW_TRAPS ? SHOW_TRAPS : SHOW_NOTHING);
}

static void create_history(struct job *job)
{
    struct scene scene = {.setup = *job->setup};
    job->setup->map = (struct map){0};
    job->state = history_begin(&scene, KEEP_ALL, &job->message);
}

/* It takes the setup's map over. The error is empty if the work was abandoned. */
static bool begin_history(struct workbench *bench, struct slot *slot, struct setup *setup,
                          struct text *error)
{
    static const struct job_type create_job = {.work = create_history};
    struct job job = {&create_job, slot, .setup = setup};
    job_do(bench, &job);
    struct history *history = job.state;
    *error = job.message;
    if (!history || task_abandoned()) {
        history_destroy(history);
        return false;
    }
    history_follow(history, &slot->path);
    slot_adopt(slot, history, &setup->settings);
    return true;
}

static bool open_slot(struct workbench *bench, struct slot *slot, struct text *error)
{
    const struct run_options *given = &bench->given;
    const bool on_given_map = bench->level.map.width > 0;
    const char *puzzle = given->on_puzzles ? puzzle_after(slot->demo, NULL) : NULL;
    struct setup setup = {0};
    if (on_given_map)
        map_copy(&setup.map, &bench->level.map);
    else if (puzzle && !open_bundled_for(slot->demo, puzzle, &setup.map, error))
        return false;
    if (!run_options_fill(given, slot->demo, true, &setup, error))
        return false;
    if (!on_given_map && !given->has_target && !given->playing && !demo_game(slot->demo) &&
        !(slot->demo == given->demo && (given->path || given->against)) &&
        !run_options_assigns(given, demo_param(slot->demo, TARGET_SPEED)))
        setup.settings.value[TARGET_SPEED] = demo_stroll_speed(slot->demo);
    slot->map_operand = on_given_map ? given->map : puzzle;
    slot->map_version = bench->level.version;
    slot->marked_target = bench->level.map.target;
    return begin_history(bench, slot, &setup, error);
}

static void show(struct workbench *bench, const struct job *job)
{
    struct text error;
    if (job->slot->history || open_slot(bench, job->slot, &error))
        share_memory(bench, job->slot);
    else if (error.chars[0])
        workbench_say(bench, "Cannot show %s: %s.", demo_name(job->slot->demo), error.chars);
    tempo_restart(&bench->playback.tempo, clock_now());
}

const struct job_type show_job = {"starting", REPLACES_SEEK, .replaceable = true, .commit = show};

bool workbench_offers(const struct workbench *bench, const struct slot *slot)
{
    return !(bench->touring && bench->given.playing) || puzzles_are_for(slot->demo);
}

struct slot *workbench_offered(const struct workbench *bench, int nth)
{
    for (struct slot *slot = bench->slots; slot < bench->slots + bench->slot_count; slot++)
        if (workbench_offers(bench, slot) && nth-- == 0)
            return slot;
    return NULL;
}

void workbench_show(struct workbench *bench, struct slot *slot)
{
    bench->slot = slot;
    after_switch(bench);
    workbench_request(bench, (struct job){.type = &show_job});
}

/* A fault in the command line, for any demo, is told before the screen is taken over. */
static bool check_options(struct workbench *bench, struct slot *slot, struct text *error)
{
    const char *preset = slot->demo == bench->given.demo ? bench->given.preset : NULL;
    return slot->history ||
           (run_options_settings(&bench->given, slot->demo, preset, true, &slot->wanted, error) &&
            settings_check(&slot->wanted, slot->demo, error));
}

static bool open_replay(struct slot *slot, struct scene *scene, const char *operand,
                        struct text *error)
{
    const struct settings settings = scene->setup.settings;
    struct history *history = history_replay(scene, KEEP_ALL, error);
    if (!history)
        return false;
    slot_adopt(slot, history, &settings);
    slot->map_operand = operand;
    slot->from_scene = true;
    return true;
}

/* For the demo that was named, whose history has just begun. */
static bool open_logs(struct workbench *bench, struct slot *slot, struct text *error)
{
    const struct run_options *given = &bench->given;
    const struct log_context context = {&slot->history->world->map, given->scale,
                                        .demo = slot->demo};
    struct text notes[2] = {0};
    if (given->path &&
        !path_open(&slot->path, given->path, slot->demo, context.map, given->scale, &notes[0]))
        return FAIL(error, "%s", notes[0].chars);
    if (given->against && !log_open(&slot->ghosts, given->against, context, &notes[1]))
        return FAIL(error, "%s", notes[1].chars);
    for (int i = 0; i < COUNT_OF(notes); i++)
        if (notes[i].chars[0])
            workbench_say_at_exit(bench, "%s", notes[i].chars);
    if (given->path) {
        history_follow(slot->history, &slot->path);
        slot_publish(slot);
    }
    return true;
}

bool workbench_open(struct workbench *bench, const struct run_options *given, struct scene *scene,
                    struct text *error)
{
    const struct demo *replayed = scene->setup.demo;
    *bench = (struct workbench){.given = *given,
                                .slots = allocate(demo_count(), sizeof(struct slot)),
                                .slot_count = demo_count()};
    queue_init(&bench->queue);
    watch_begin(&bench->files[RULE_FILE].watch, given->rule);
    bench->files[RULE_FILE].slot = &bench->slots[bench->slot_count - 1];
    watch_begin(&bench->files[LEVEL_FILE].watch, replayed ? NULL : given->map);
    bench->level.tile_was_given = given->scale.tile != 0;
    run_options_measure(&bench->given, &scene->setup.map);
    bench->given.level.referred = NULL;
    for (int i = 0; i < bench->slot_count; i++)
        bench->slots[i].demo = demo_at(i);
    if (!given->has_seed)
        bench->given.seed = replayed ? scene->setup.seed : fresh_seed();
    bench->given.demo = replayed ? replayed : given->demo;
    bench->slot = &bench->slots[demo_index(bench->given.demo)];
    if (replayed && !open_replay(bench->slot, scene, given->map, error))
        return false;
    bench->level.map = scene->setup.map;
    scene->setup.map = (struct map){0};

    bool ok = check_options(bench, bench->slot, error);
    for (int i = 0; ok && i < bench->slot_count; i++)
        ok = check_options(bench, &bench->slots[i], error);
    /* MAP keeps --target and --start, for every demo to copy. */
    if (!ok || (bench->level.map.width > 0 && !workbench_place(given, &bench->level.map, error)) ||
        (!replayed && !open_slot(bench, bench->slot, error)) ||
        !open_logs(bench, bench->slot, error))
        return false;
    share_memory(bench, bench->slot);
    after_switch(bench);
    workbench_request(bench, (struct job){.type = &show_job}); /* to tell any news of tick 0 */
    return true;
}

void workbench_close(struct workbench *bench)
{
    for (int i = 0; i < bench->slot_count; i++)
        slot_free(&bench->slots[i]);
    free(bench->slots);
    free(bench->messages.at_exit);
    map_free(&bench->level.map);
    for (int i = 0; i < WATCHED_FILES; i++)
        watch_end(&bench->files[i].watch);
    analysis_overlay_free(&bench->analysis);
    play_reset(&bench->play);
    free(bench->ambient.sightings);
    queue_free(&bench->queue);
}

static void rescue_history(struct job *job)
{
    job->succeeded = history_rescue(job->slot->history, &job->message);
}

bool workbench_rescue(struct workbench *bench, struct slot *slot, struct text *outcome)
{
    static const struct job_type rescue_job = {.work = rescue_history};
    struct job job = {&rescue_job, .slot = slot};
    if (job_do(bench, &job))
        slot->unsaved = 0;
    *outcome = job.message;
    return job.succeeded;
}

/* Every change drops any edits after the present tick. `dropped` names other work that will go. */
static bool keep_edits(struct workbench *bench, struct slot *slot, unsigned dropped,
                       struct text *news)
{
    if (!(slot->unsaved & dropped) && !(slot->unsaved && history_has_later_edits(slot->history)))
        return true;
    struct text outcome;
    if (!workbench_rescue(bench, slot, &outcome)) {
        workbench_say(
            bench,
            "That would lose your edits, so go to the last of them and save with s first (%s).",
            outcome.chars);
        return false;
    }
    workbench_say(bench, "Your edits are kept in %s", outcome.chars);
    workbench_say_at_exit(bench, "earlier edits are kept in %s", outcome.chars);
    text_add(news, "%s%s", news->chars[0] ? " " : "", bench->messages.current.chars);
    return true;
}

bool workbench_keep_edits(struct workbench *bench, struct slot *slot, struct text *news)
{
    return keep_edits(bench, slot, UNSAVED_ANYTHING, news);
}

bool workbench_restart(struct workbench *bench, struct slot *slot, struct setup *setup,
                       unsigned carried, const char *news)
{
    struct text told = text_of("%s", news), error = {0};
    const struct probe probe = slot->history->probe;
    if (!keep_edits(bench, slot, ~carried, &told) || !begin_history(bench, slot, setup, &error)) {
        if (error.chars[0])
            workbench_say(bench, "Not restarted: %s.", error.chars);
        map_free(&setup->map);
        return false;
    }
    if (carried & UNSAVED_WALLS) {
        history_inspect(slot->history, probe.kind, probe.id);
    } else {
        slot_return_cursor(slot);
        view_free(&slot->view);
        view_free(&slot->second.view);
    }
    share_memory(bench, slot);
    if (slot == bench->slot)
        after_switch(bench);
    if (told.chars[0])
        workbench_say(bench, "%s", told.chars);
    return true;
}

void workbench_present(struct workbench *bench, struct slot *slot, struct setup *setup)
{
    struct text error = {0};
    if (!begin_history(bench, slot, setup, &error)) {
        bench->ambient.on = false;
        workbench_say(bench, "Cannot show %s: %s.", demo_name(slot->demo), error.chars);
        return;
    }
    slot->map_operand = NULL;
    view_free(&slot->view);
    bench->slot = slot;
    share_memory(bench, slot);
    after_switch(bench);
}

bool workbench_input(struct workbench *bench, struct slot *slot, struct input input,
                     const char *news)
{
    struct text told = text_of("%s", news), refusal;
    if (!keep_edits(bench, slot, 0, &told))
        return false;
    if (!slot_input(slot, input, &refusal)) {
        const struct failure failure = slot->history->world->failure;
        workbench_say(bench, "Refused: %s.", refusal.chars);
        if (failure.cause.chars[0]) { /* in a game's call, which has left the move half made */
            tick_copy_put_back(slot->shown, slot->history);
            workbench_show_failure(bench, slot, &failure, slot->history->world->tick + 1);
        }
        return false;
    }
    if (input_is_edit(&input))
        best_way_refresh(bench);
    if (told.chars[0])
        workbench_say(bench, "%s", told.chars);
    return true;
}

void workbench_inspect(struct workbench *bench, struct slot *slot, const struct kind *kind,
                       uint32_t id)
{
    history_inspect(slot->history, kind, id);
    slot->shown->probe = slot->history->probe;
    slot->cursor_free = slot->inspecting = slot->following = true;
    slot->view.source_top = 0;
    bench->playback.awaited = AWAIT_NOTHING;
}

void workbench_show_failure(struct workbench *bench, struct slot *slot,
                            const struct failure *failure, int tick)
{
    slot->failure = *failure;
    slot->failed_tick = tick;
    bench->ambient.on = false;
    workbench_pause(bench, true);
    if (failure->kind)
        workbench_inspect(bench, slot, failure->kind, failure->id);
    /* The inspector gives the cause beside the line. */
    if (failure->kind && slot == bench->slot)
        bench->messages.current.chars[0] = '\0';
    else
        workbench_say(bench, "%s", failure->cause.chars);
    history_seek(slot->history, tick - 1);
    history_seek_again(slot->history);
}

void workbench_pause(struct workbench *bench, bool paused)
{
    if (paused != bench->playback.paused && queue_is_yielding(&bench->queue))
        queue_interrupt(&bench->queue);
    bench->playback.paused = paused;
    bench->playback.awaited = AWAIT_NOTHING;
    tempo_restart(&bench->playback.tempo, clock_now());
}

bool workbench_running(const struct workbench *bench)
{
    const struct tick_copy *shown = bench->slot->shown;
    return !bench->playback.paused && bench->prompt.subject == NOT_ASKING && shown &&
           shown->world->tick < MAX_TICKS;
}

bool workbench_quitting(const struct workbench *bench)
{
    return bench->quitting.stage >= QUIT_ASKED;
}
