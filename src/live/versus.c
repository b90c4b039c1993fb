#include "live/versus.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "base/task.h"
#include "rule/rule.h"

static struct versus_run *begin_second_run(const struct versus_options *versus,
                                           const struct run_options *given, const struct slot *slot,
                                           struct text *error)
{
    struct versus_run *run = versus_run_begin(versus, given, slot->history, error);
    if (run)
        history_set_budget(run->history, (size_t)HISTORY_MIB << 19, FEWEST_SNAPSHOTS);
    return run;
}

bool versus_open(struct workbench *bench, const char *const *words, int count, struct text *error)
{
    struct slot *slot = bench->slot;
    if (count == 0)
        return true;
    if (!versus_options_read(&bench->versus, words, count, slot->demo, error) ||
        !(slot->second.run = begin_second_run(&bench->versus, &bench->given, slot, error)))
        return false;
    slot->is_versus = true;
    /* A rule set against itself keeps its first version there, to compare edits with. */
    const struct demo *rule = bench->versus.demo;
    if (rule && rule != slot->demo && rule_source(rule))
        watch_begin(&bench->versus_watch, bench->versus.operand);
    return true;
}

static void release_if_unused(const struct workbench *bench, const struct demo *demo)
{
    for (int i = 0; i < bench->slot_count; i++)
        if (bench->slots[i].demo == demo)
            return;
    if (demo && demo != bench->versus.demo)
        rule_release(demo);
}

/* The new world then catches up with the left, as after a restart. */
static void reload_rule(struct workbench *bench, const struct job *job)
{
    struct slot *slot = job->slot;
    const struct run_options given = bench->given;
    const struct demo *old = bench->versus.demo;
    struct versus_options versus = bench->versus;
    struct text error = {0};
    queue_leave(&bench->queue);
    versus.demo = rule_open(versus.operand, &error);
    struct versus_run *run = versus.demo ? begin_second_run(&versus, &given, slot, &error) : NULL;
    queue_return(&bench->queue);
    bench->versus_is_stale = !run;
    if (run) {
        slot_drop_second(slot);
        slot->second.run = run;
        bench->versus = versus;
        bench->given.versus_demo = versus.demo;
        workbench_say(bench, "Reloaded %.200s on the right.", versus.operand);
    } else if (!task_abandoned()) {
        workbench_say(bench, "%s. The last good version runs on the right.", error.chars);
        workbench_pin_message(bench);
    }
    release_if_unused(bench, run ? old : versus.demo);
}

void versus_file_changed(struct workbench *bench)
{
    static const struct job_type follow_job = {"reloading the rule", reload_rule, AT_ANY_TICK,
                                               .optional = true};
    for (int i = 0; i < bench->slot_count; i++)
        if (bench->slots[i].is_versus)
            queue_add(&bench->queue, (struct job){&follow_job, .slot = &bench->slots[i]});
}

bool versus_lags(const struct slot *slot)
{
    const struct second_world *second = &slot->second;
    return slot->is_versus &&
           !(second->has_failed && slot->history->world->tick >= second->limit) &&
           !(second->shown && versus_run_has_caught_up(second->run, slot->history));
}

static void give_up(struct workbench *bench, struct slot *slot, int tick, struct text cause)
{
    slot->second.has_failed = true;
    slot->second.limit = tick;
    workbench_pause(bench, true);
    workbench_say(bench, "The right side stops at tick %d: %s", tick, cause.chars);
}

static void publish(struct second_world *second)
{
    if (second->shown)
        tick_copy_take(second->shown, second->run->history);
    else
        second->shown = tick_copy_create(second->run->history);
}

/* So that the right side shows the last tick that it could reach. */
static void stop_before(struct workbench *bench, struct slot *slot, int tick)
{
    struct second_world *second = &slot->second;
    const struct run_options given = bench->given;
    queue_leave(&bench->queue);
    if (!second->run)
        second->run = begin_second_run(&bench->versus, &given, slot, &(struct text){0});
    struct versus_run *run = second->run;
    bool whole = run;
    while (whole && run->history->world->tick < tick - 1 &&
           !versus_run_has_caught_up(run, slot->history))
        whole = !task_abandoned() && versus_run_advance(run, slot->history);
    queue_return(&bench->queue);
    if (whole)
        publish(second);
    else
        slot_drop_second(slot);
}

/* A torn world goes back to its still, unless it has had an input since that was taken. */
static void mend_torn(struct workbench *bench, struct slot *slot, bool copy_holds)
{
    struct second_world *second = &slot->second;
    const struct world *world = second->run->history->world;
    const struct text cause = world->failure.cause;
    const int tick = world->tick;
    if (copy_holds) {
        const int inputs = second->run->history->scene.inputs.count;
        tick_copy_put_back(second->shown, second->run->history);
        copy_holds = second->run->history->scene.inputs.count == inputs;
    }
    if (!copy_holds)
        slot_drop_second(slot);
    if (cause.chars[0]) {
        stop_before(bench, slot, tick);
        give_up(bench, slot, tick, cause);
    }
}

void versus_follow(struct workbench *bench, struct slot *slot, double deadline)
{
    struct second_world *second = &slot->second;
    if (!versus_lags(slot))
        return;
    const struct run_options given = bench->given;
    struct text error;
    second->has_failed = false;
    queue_leave(&bench->queue);
    if (!second->run)
        second->run = begin_second_run(&bench->versus, &given, slot, &error);
    struct versus_run *run = second->run;
    bool whole = run, had_input = false;
    while (whole && !versus_run_has_caught_up(run, slot->history)) {
        const int heard = run->heard.count;
        whole = versus_run_advance(run, slot->history);
        had_input |= run->heard.count != heard;
        if (clock_now() >= deadline)
            break;
    }
    queue_return(&bench->queue);

    if (!run && error.chars[0])
        give_up(bench, slot, 0, error);
    else if (run && !whole)
        mend_torn(bench, slot, second->shown && !had_input);
    else if (run)
        publish(second);
    bench->changed = true;
}

static void go_to_divergence(struct workbench *bench, const struct job *job)
{
    enum { LOOK_AHEAD = 60 * TICKS_PER_SECOND };
    struct slot *slot = job->slot;
    if (!slot->second.run) {
        workbench_say(bench, "That needs two worlds. Start with --versus, as in: scurry chase "
                             "--versus insight=5");
        return;
    }
    const int last_tick =
        min_int(slot->history->scene.end.tick, MAX_TICKS - LOOK_AHEAD) + LOOK_AHEAD;
    struct divergence divergence;
    struct text error;
    queue_leave(&bench->queue);
    const bool whole =
        versus_run_find_divergence(slot->second.run, slot->history, last_tick, &divergence, &error);
    queue_return(&bench->queue);
    if (!whole) {
        workbench_say(bench, "%s", error.chars);
    } else if (!divergence.kind) {
        workbench_say(bench, "The two are the same up to tick %d.", last_tick);
    } else {
        workbench_pause(bench, true);
        workbench_inspect(bench, slot, divergence.kind, divergence.id);
        history_seek(slot->history, divergence.tick);
        if (!history_seeking(slot->history))
            history_seek_again(slot->history);
        workbench_say(bench, "They first part at tick %d, with %s %u.", divergence.tick,
                      divergence.kind->name, divergence.id);
    }
}

const struct job_type divergence_job = {"comparing", go_to_divergence, AT_GOAL, .optional = true};
