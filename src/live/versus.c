#include "live/versus.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "base/task.h"
#include "rule/rule.h"
#include <limits.h>
#include <math.h>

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
    slot->versus = &bench->versus;
    bench->files[VERSUS_FILE].slot = slot;
    /* A rule set against itself keeps its first version there, to compare edits with. */
    const struct demo *rule = bench->versus.demo;
    if (rule && rule != slot->demo && rule_source(rule))
        watch_begin(&bench->files[VERSUS_FILE].watch, bench->versus.operand);
    return true;
}

struct reloaded_side {
    struct versus_options options;
    struct versus_run *run;
};

static void load_rule(struct job *job)
{
    struct reloaded_side *side = job->state;
    side->options = *job->slot->versus;
    side->options.demo = rule_open(side->options.operand, &job->message);
    if (side->options.demo)
        side->run = begin_second_run(&side->options, job->given, job->slot, &job->message);
}

/* The new world then catches up with the left, as after a restart. */
static void switch_rule(struct workbench *bench, const struct job *job)
{
    const struct reloaded_side *side = job->state;
    const struct demo *old = bench->versus.demo;
    bench->files[VERSUS_FILE].is_stale = !side->run;
    if (side->run) {
        slot_drop_second(job->slot);
        job->slot->second.run = side->run;
        bench->versus = side->options;
        bench->given.versus_demo = side->options.demo;
        workbench_say(bench, "Reloaded %.200s on the right.", side->options.operand);
        /* A game says which of the level's marks are objects, so the level may now read otherwise.
         */
        if (bench->level.map.width > 0 && (demo_game(old) || demo_game(side->options.demo)))
            queue_add(&bench->queue, (struct job){&follow_level_job, .slot = job->slot});
    } else if (!task_abandoned()) {
        watched_file_refuse(bench, VERSUS_FILE, job->message.chars);
    }
    release_unused_rule(bench, side->run ? old : side->options.demo);
}

const struct job_type reload_versus_job = {"reloading the rule", REPLACES_SEEK,
                                           .replaceable = true,  .work = load_rule,
                                           switch_rule,          sizeof(struct reloaded_side)};

bool versus_lags(const struct slot *slot)
{
    const struct second_world *second = &slot->second;
    return slot->versus && !(second->has_failed && slot->history->world->tick >= second->limit) &&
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

struct catching_up {
    int last_tick;
    bool had_input;
};

static void catch_up(struct job *job)
{
    struct catching_up *progress = job->state;
    struct slot *slot = job->slot;
    if (!slot->second.run)
        slot->second.run = begin_second_run(slot->versus, job->given, slot, &job->message);
    struct versus_run *run = slot->second.run;
    job->succeeded = run;
    while (job->succeeded && run->history->world->tick < progress->last_tick &&
           !versus_run_has_caught_up(run, slot->history)) {
        const int passed_on = run->passed_on.count;
        job->succeeded = versus_run_advance(run, slot->history);
        progress->had_input |= run->passed_on.count != passed_on;
        if (clock_now() >= job->deadline)
            break;
    }
}

static const struct job_type catch_up_right_job = {.work = catch_up};

/* After a failed step. The shown copy holds only if no input has come since it was taken. */
static void recover(struct workbench *bench, struct slot *slot, bool copy_holds)
{
    struct second_world *second = &slot->second;
    struct history *history = second->run->history;
    const struct text cause = history->world->failure.cause;
    const int tick = history->world->tick, inputs = history->scene.inputs.count;
    if (copy_holds)
        tick_copy_put_back(second->shown, history);
    if (!copy_holds || history->scene.inputs.count != inputs)
        slot_drop_second(slot);
    if (!cause.chars[0])
        return;
    /* The rule failed, so the right side shows the last tick that it could reach. */
    struct catching_up progress = {.last_tick = tick - 1};
    if (job_do(bench,
               &(struct job){&catch_up_right_job, slot, .deadline = HUGE_VAL, .state = &progress}))
        publish(second);
    else
        slot_drop_second(slot);
    give_up(bench, slot, tick, cause);
}

void versus_follow(struct workbench *bench, struct slot *slot, double deadline)
{
    struct second_world *second = &slot->second;
    if (!versus_lags(slot))
        return;
    struct catching_up progress = {.last_tick = INT_MAX};
    struct job job = {&catch_up_right_job, slot, .deadline = deadline, .state = &progress};
    second->has_failed = false;
    if (job_do(bench, &job))
        publish(second);
    else if (second->run)
        recover(bench, slot, second->shown && !progress.had_input);
    else if (job.message.chars[0])
        give_up(bench, slot, 0, job.message);
    bench->requests.redraw = true;
}

static bool has_two_worlds(struct workbench *bench, struct job *job)
{
    if (!job->slot->second.run)
        workbench_say(bench, "That needs two worlds. Start with --versus, as in: scurry chase "
                             "--versus insight=5");
    return job->slot->second.run;
}

static void find_divergence(struct job *job)
{
    enum { LOOK_AHEAD = 60 * TICKS_PER_SECOND };
    const struct history *history = job->slot->history;
    const int last_tick = min_int(history->scene.end.tick, MAX_TICKS - LOOK_AHEAD) + LOOK_AHEAD;
    job->succeeded = versus_run_find_divergence(job->slot->second.run, history, last_tick,
                                                job->state, &job->message);
}

static void go_to_divergence(struct workbench *bench, const struct job *job)
{
    const struct divergence *divergence = job->state;
    struct history *history = job->slot->history;
    if (!job->succeeded) {
        workbench_say(bench, "%s", job->message.chars);
    } else if (!divergence->what.chars[0]) {
        workbench_say(bench, "The two are the same up to tick %d.", divergence->tick);
    } else {
        workbench_pause(bench, true);
        if (divergence->kind)
            workbench_inspect(bench, job->slot, divergence->kind, divergence->id);
        history_seek(history, divergence->tick);
        if (!history_seeking(history))
            history_seek_again(history);
        workbench_say(bench, "They first part at tick %d, in %s.", divergence->tick,
                      divergence->what.chars);
    }
}

const struct job_type divergence_job = {
    "comparing",     AFTER_SEEK,       .replaceable = true,      .prepare = has_two_worlds,
    find_divergence, go_to_divergence, sizeof(struct divergence)};
