/* Plays the same inputs to the same tick when a rule, or the level of a game, has been saved. */
#include "live/actions.h"

#include "base/file.h"
#include "rule/rule.h"

static const struct demo *load_version(const char *path, const char *name, struct text *error)
{
    struct lines lines;
    if (!lines_read(&lines, path, error))
        return NULL;
    const struct demo *demo = rule_load(name, &lines, error);
    lines_free(&lines);
    return demo;
}

/* The slot's setup under another version of its rule. It shares the old history's map. */
static struct setup setup_under(const struct slot *slot, const struct demo *demo,
                                const struct settings *asked)
{
    struct setup old = slot->history->scene.setup, setup = old;
    old.settings = *asked;
    setup.demo = demo;
    setup.preset = demo_find_preset(demo, old.preset);
    setup.preset = setup.preset ? setup.preset : demo_find_preset(demo, NULL);
    settings_init(&setup.settings, demo, setup.preset, &(struct text){0});
    settings_carry_over(&old, &setup);
    return setup;
}

void release_unused_rule(const struct workbench *bench, const struct demo *demo)
{
    for (int i = 0; i < bench->slot_count; i++)
        if (bench->slots[i].demo == demo)
            return;
    if (demo && demo != bench->versus.demo)
        rule_release(demo);
}

/* Waiting jobs, and the tuner's place, name parameters by their numbers in the old version. */
static void switch_version(struct workbench *bench, struct slot *slot, struct history *history,
                           const struct setup *setup)
{
    const struct demo *old = slot->demo, *demo = setup->demo;
    const struct settings wanted = setup_under(slot, demo, &slot->wanted).settings;
    const int chosen = demo_find_param(demo, demo_param(old, slot->chosen_param)->name);
    slot->chosen_param = chosen == NO_PARAM ? TARGET_SPEED : chosen;
    for (int i = bench->queue.count - 1; i >= 0; i--) {
        struct job *job = &bench->queue.jobs[i];
        if (job->slot == slot &&
            (job->param = demo_find_param(demo, demo_param(old, job->param)->name)) == NO_PARAM)
            queue_take(&bench->queue, i);
    }
    analysis_overlay_show(bench, bench->analysis.showing);
    slot_adopt(slot, history, &setup->settings);
    slot->wanted = wanted;
    slot->demo = demo;
    bench->given.demo = bench->given.demo == old ? demo : bench->given.demo;
    demo_register(demo, &(struct text){0});
    release_unused_rule(bench, old);
}

struct reload {
    const struct demo *demo; /* the new version; NULL if it does not load */
    const struct given_level *level;
    struct map map; /* the level as that version reads it; its width is 0 if the old map will do */
    struct setup setup;
    struct inputs inputs; /* the old run's, as far as the new version has names for them */
    int untranslated;
    struct rerun rerun;
    struct history *history; /* NULL unless the new version has been played */
};

static const struct kind *kind_in(const struct demo *demo, const struct kind *old)
{
    const struct kind *kind = demo_find_kind(demo, old->name);
    return kind ? kind : demo->behaviours[0]->kinds;
}

static bool prepare_reload(struct workbench *bench, struct job *job)
{
    ((struct reload *)job->state)->level = &bench->level;
    return true;
}

static bool is_on_given_level(const struct job *job)
{
    const struct reload *reload = job->state;
    return job->slot->map_operand == job->given->map && reload->level->map.width > 0;
}

/* A game says which of a level's marks are objects, and may set its pace. A scene keeps its own. */
static bool read_level_for_game(struct job *job)
{
    struct reload *reload = job->state;
    const struct map *old = &job->slot->history->scene.setup.map;
    struct run_options given = *job->given;
    struct scene scene = {0};
    struct map *map = &scene.setup.map;
    given.demo = reload->demo;
    if (is_on_given_level(job)) {
        if (!run_options_open(&given, false, &scene, &job->message))
            return false;
        workbench_place(&given, map, &(struct text){0});
        old = job->slot->map_version == reload->level->version ? &reload->level->map : NULL;
    } else if (old->bundled && open_bundled_for(given.demo, old->name, map, &job->message)) {
        run_options_place(given.playing ? &(struct run_options){0} : &given, map,
                          &(struct text){0});
    } else {
        return !old->bundled;
    }
    if (old && is_same_level(old, map))
        map_free(map);
    reload->map = *map;
    reload->setup.beat = 0;
    return true;
}

static void rerun_inputs(struct job *job)
{
    struct reload *reload = job->state;
    const struct slot *slot = job->slot;
    const struct history *old = slot->history;
    const struct demo *demo = reload->demo;
    struct setup setup = reload->setup;
    map_copy(&setup.map, reload->map.width > 0 ? &reload->map : &reload->setup.map);
    reload->untranslated = inputs_translate(&reload->inputs, &old->scene.inputs, slot->demo, demo);
    reload->untranslated += inputs_translate(&reload->inputs, &slot->unplayed, slot->demo, demo);
    /* Back to where the user was before an earlier version failed, unless they have moved since. */
    const bool resumes = slot->unplayed_goal > 0 && old->goal == slot->failed_tick - 1;
    reload->rerun = (struct rerun){&setup,
                                   &reload->inputs,
                                   resumes ? slot->unplayed_goal : old->goal,
                                   old->probe.kind ? kind_in(demo, old->probe.kind) : NULL,
                                   old->probe.id,
                                   .snapshot_budget = old->snapshots.budget};
    if (!demo_game(demo) || run_options_fit(job->given, &setup, &reload->rerun.failure.cause))
        reload->history = rerun_play(&reload->rerun);
    job->message = reload->rerun.failure.cause;
    map_free(&setup.map);
}

static void load_and_rerun(struct job *job)
{
    struct reload *reload = job->state;
    const struct slot *slot = job->slot;
    reload->demo = load_version(job->given->rule, demo_name(slot->demo), &job->message);
    if (!reload->demo || reload->demo == slot->demo)
        return;
    reload->setup = setup_under(slot, reload->demo, &slot->started);
    if (!(demo_game(reload->demo) || demo_game(slot->demo)) || read_level_for_game(job))
        rerun_inputs(job);
}

/* It is false, and nothing changes, if edits would be lost that cannot be kept. */
static bool adopt_rerun(struct workbench *bench, struct slot *slot, const struct reload *reload,
                        const char *file)
{
    const struct rerun *rerun = &reload->rerun;
    const struct inputs *inputs = &reload->inputs;
    const int dropped = reload->untranslated + reload->history->refused_edits;
    const int played =
        rerun->failed_tick > 0 ? inputs_before(inputs, rerun->failed_tick) : inputs->count;
    bool loses_edits = dropped > 0 || (reload->map.width > 0 && slot->unsaved & UNSAVED_WALLS);
    for (int i = played; i < inputs->count; i++)
        loses_edits |= input_is_edit(&inputs->items[i]);
    struct text news = text_of("Reloaded %.200s at tick %d.", file, rerun->goal);
    if (dropped > 0)
        text_add(&news, " It leaves out %d edit%s that no longer can be made.", dropped,
                 plural(dropped));
    if (loses_edits && !workbench_keep_edits(bench, slot, &news))
        return false;
    switch_version(bench, slot, reload->history, &reload->setup);
    for (int i = played; i < inputs->count; i++)
        inputs_add(&slot->unplayed, inputs->items[i]);
    slot->unplayed_goal = rerun->failed_tick > 0 ? rerun->goal : 0;
    workbench_say(bench, "%s", news.chars);
    best_way_refresh(bench);
    if (rerun->failed_tick > 0 && rerun->failed_tick <= rerun->goal)
        workbench_show_failure(bench, slot, &rerun->failure, rerun->failed_tick);
    return true;
}

static void commit_reload(struct workbench *bench, const struct job *job)
{
    struct reload *reload = job->state;
    struct watched_file *file = &bench->files[RULE_FILE];
    if (reload->demo == job->slot->demo) {
        if (file->is_stale)
            workbench_say(bench, "%.200s is again the version that is running.", bench->given.rule);
    } else if (!reload->history) {
        if (!task_abandoned())
            watched_file_refuse(bench, RULE_FILE, job->message.chars);
    } else if (!adopt_rerun(bench, job->slot, reload, bench->given.rule)) {
        history_destroy(reload->history);
    } else if (reload->map.width > 0 && is_on_given_level(job)) {
        map_free(&bench->level.map);
        map_copy(&bench->level.map, &reload->map);
        job->slot->map_version = ++bench->level.version;
    }
    map_free(&reload->map);
    file->is_stale = reload->demo != job->slot->demo;
    release_unused_rule(bench, reload->demo);
    inputs_free(&reload->inputs);
}

const struct job_type reload_rule_job = {
    "reloading the rule", REPLACES_SEEK, .replaceable = true,  .prepare = prepare_reload,
    load_and_rerun,       commit_reload, sizeof(struct reload)};

static void rerun_on_level(struct job *job)
{
    struct reload *reload = job->state;
    reload->demo = job->slot->demo;
    reload->setup = setup_under(job->slot, reload->demo, &job->slot->started);
    reload->map = reload->level->map;
    rerun_inputs(job);
}

static void commit_level(struct workbench *bench, const struct job *job)
{
    struct reload *reload = job->state;
    if (reload->history && adopt_rerun(bench, job->slot, reload, bench->given.map))
        job->slot->map_version = bench->level.version;
    else if (reload->history)
        history_destroy(reload->history);
    else if (!task_abandoned())
        watched_file_refuse(bench, LEVEL_FILE, job->message.chars);
    inputs_free(&reload->inputs);
}

const struct job_type replay_on_level_job = {
    .prepare = prepare_reload, rerun_on_level, commit_level, sizeof(struct reload)};

/* A rule that came from a scene, or from scurry itself, gets a file to be edited in. */
static void copy_rule_out(struct workbench *bench, const struct job *job)
{
    const struct lines *source = rule_source(job->slot->demo);
    struct text *path = &bench->rule_copy, error;
    struct draft draft;
    text_set(path, "%s.lua", demo_name(job->slot->demo));
    if (file_exists(path->chars)) {
        workbench_say(
            bench,
            "This rule has no file, and there is another %s here. Start with that one: scurry %s",
            path->chars, path->chars);
        return;
    }
    const bool opened = draft_open(&draft, path->chars, &error);
    for (int i = 0; opened && i < source->count; i++)
        fprintf(draft.stream, "%s\n", source->line[i]);
    if (!opened || !draft_commit(&draft, &error)) {
        workbench_say(bench, "Not edited: %s.", error.chars);
        return;
    }
    bench->given.rule = path->chars;
    bench->files[RULE_FILE].slot = job->slot;
    watch_begin(&bench->files[RULE_FILE].watch, path->chars);
    bench->requests.editor = true;
    workbench_say(bench, "The rule is now in %s.", path->chars);
    workbench_say_at_exit(bench, "the rule is in %s", path->chars);
}

ACTION(act_edit_rule)
{
    static const struct job_type copy_job = {"copying the rule", DURING_SEEK,
                                             .commit = copy_rule_out};
    struct watched_file *file = &bench->files[RULE_FILE];
    const bool has_file = file->watch.paths.count > 0;
    struct slot *slot = rule_source(bench->slot->demo) || bench->touring ? bench->slot : file->slot;
    if (!rule_source(slot->demo))
        workbench_say(bench, "There is no rule to edit. To begin one: scurry rules chase-lua "
                             ">mine.lua; scurry mine.lua");
    else if (has_file && slot != file->slot)
        workbench_say(bench, "Only %s can be edited now.", bench->given.rule);
    else if (has_file)
        bench->requests.editor = true;
    else if (!queue_has(&bench->queue, &copy_job))
        queue_add(&bench->queue, (struct job){&copy_job, .slot = slot});
}
