/* A user's rule, followed as its file changes. */
#include "live/actions.h"

#include "base/file.h"
#include "rule/rule.h"

static struct slot *rule_slot(const struct workbench *bench)
{
    struct slot *last = &bench->slots[bench->slot_count - 1];
    return rule_source(last->demo) ? last : NULL;
}

static void refuse_version(struct workbench *bench, const char *cause)
{
    bench->rule_is_stale = true;
    workbench_say(bench, "%s. The last good version runs on.", cause);
    workbench_pin_message(bench);
}

static const struct demo *load_version(const char *path, const char *name, struct text *error)
{
    struct lines lines;
    if (!lines_read(&lines, path, error))
        return NULL;
    const struct demo *demo = rule_load(name, &lines, error);
    lines_free(&lines);
    return demo;
}

/* The map is the old history's own. */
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

/* An edit may have made it the very rule that --versus named. */
static void release_version(const struct workbench *bench, const struct demo *demo)
{
    if (demo != bench->versus.demo)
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
    release_version(bench, old);
}

/* Returns whether the new version has taken the old one's place. */
static bool replay_under(struct workbench *bench, struct slot *slot, const struct demo *demo)
{
    const struct history *old = slot->history;
    const struct setup setup = setup_under(slot, demo, &slot->started);
    /* Back to where the user was before an earlier version failed, unless they have moved since. */
    const int goal = slot->unplayed_goal > 0 && old->goal == slot->failed_tick - 1
                         ? slot->unplayed_goal
                         : old->goal;
    struct inputs list = {0};
    int dropped = inputs_translate(&list, &old->scene.inputs, slot->demo, demo);
    dropped += inputs_translate(&list, &slot->unplayed, slot->demo, demo);
    struct rerun rerun = {&setup,        &list,
                          goal,          old->probe.kind ? demo->behaviours[0]->kinds : NULL,
                          old->probe.id, .snapshot_budget = old->snapshots.budget};
    queue_leave(&bench->queue);
    struct history *history = rerun_play(&rerun);
    queue_return(&bench->queue);

    dropped += history ? history->refused_edits : 0;
    const int played = rerun.failed_tick > 0 ? inputs_before(&list, rerun.failed_tick) : list.count;
    bool endangered = dropped > 0;
    for (int i = played; i < list.count; i++)
        endangered |= input_is_edit(&list.items[i]);
    struct text news = text_of("Reloaded %.200s at tick %d.", bench->given.rule, goal);
    if (dropped > 0)
        text_add(&news, " It leaves out %d edit%s that no longer can be made.", dropped,
                 plural(dropped));
    const bool taken = history && (!endangered || workbench_keep_edits(bench, slot, &news));
    if (taken) {
        switch_version(bench, slot, history, &setup);
        for (int i = played; i < list.count; i++)
            inputs_add(&slot->unplayed, list.items[i]);
        slot->unplayed_goal = rerun.failed_tick > 0 ? goal : 0;
        workbench_say(bench, "%s", news.chars);
        if (rerun.failed_tick > 0 && rerun.failed_tick <= goal)
            workbench_show_failure(bench, slot, &rerun.failure, rerun.failed_tick);
    } else if (!history && rerun.failure.cause.chars[0]) {
        refuse_version(bench, rerun.failure.cause.chars);
    }
    if (!taken)
        history_destroy(history);
    inputs_free(&list);
    return taken;
}

static void reload_rule(struct workbench *bench, const struct job *job)
{
    struct slot *slot = job->slot;
    const char *path = bench->given.rule;
    struct text error;
    queue_leave(&bench->queue);
    const struct demo *demo = load_version(path, demo_name(slot->demo), &error);
    queue_return(&bench->queue);
    if (!demo && !task_abandoned())
        refuse_version(bench, error.chars);
    if (demo == slot->demo && bench->rule_is_stale)
        workbench_say(bench, "%.200s is again the version that is running.", path);
    bench->rule_is_stale = demo != slot->demo && !(demo && replay_under(bench, slot, demo));
    if (demo && bench->rule_is_stale)
        release_version(bench, demo);
}

void rule_file_changed(struct workbench *bench)
{
    static const struct job_type reload_rule_job = {"reloading the rule", reload_rule, AT_ANY_TICK,
                                                    .optional = true};
    queue_add(&bench->queue, (struct job){&reload_rule_job, .slot = rule_slot(bench)});
}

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
    watch_begin(&bench->rule_watch, path->chars);
    bench->editor_wanted = true;
    workbench_say(bench, "The rule is now in %s.", path->chars);
    workbench_say_at_exit(bench, "the rule is in %s", path->chars);
}

ACTION(act_edit_rule)
{
    static const struct job_type copy_job = {"copying the rule", copy_rule_out,
                                             .timing = FURTHER_ON};
    struct slot *slot = rule_slot(bench);
    if (!slot)
        workbench_say(bench, "There is no rule to edit. To begin one: scurry rules chase-lua "
                             ">mine.lua; scurry mine.lua");
    else if (bench->rule_watch.paths.count > 0)
        bench->editor_wanted = true;
    else if (!queue_has(&bench->queue, &copy_job))
        queue_add(&bench->queue, (struct job){&copy_job, .slot = slot});
}
