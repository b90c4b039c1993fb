#include "live/versus.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "base/task.h"
#include "rule/rule.h"

static struct rival *begin_rival(const struct contrast *contrast, const struct run_options *given,
                                 const struct slot *slot, struct text *error)
{
    struct rival *rival = rival_begin(contrast, given, slot->history, error);
    if (rival)
        history_set_budget(rival->history, (size_t)HISTORY_MIB << 19, FEWEST_SNAPSHOTS);
    return rival;
}

bool versus_open(struct workbench *bench, const char *const *words, int count, struct text *error)
{
    struct slot *slot = bench->slot;
    if (count == 0)
        return true;
    if (!contrast_read(&bench->contrast, words, count, slot->demo, error) ||
        !(slot->second.rival = begin_rival(&bench->contrast, &bench->given, slot, error)))
        return false;
    slot->is_versus = true;
    /* A rule set against itself keeps its first version there, to compare edits with. */
    const struct demo *rule = bench->contrast.demo;
    if (rule && rule != slot->demo && rule_source(rule))
        watch_begin(&bench->versus_watch, bench->contrast.operand);
    return true;
}

static void release_if_unused(const struct workbench *bench, const struct demo *demo)
{
    for (int i = 0; i < bench->slot_count; i++)
        if (bench->slots[i].demo == demo)
            return;
    if (demo && demo != bench->contrast.demo)
        rule_release(demo);
}

/* The new world then catches up with the left, as after a restart. */
static void reload_rule(struct workbench *bench, const struct job *job)
{
    struct slot *slot = job->slot;
    const struct run_options given = bench->given;
    const struct demo *old = bench->contrast.demo;
    struct contrast contrast = bench->contrast;
    struct text error = {0};
    queue_leave(&bench->queue);
    contrast.demo = rule_open(contrast.operand, &error);
    struct rival *rival = contrast.demo ? begin_rival(&contrast, &given, slot, &error) : NULL;
    queue_return(&bench->queue);
    bench->versus_is_stale = !rival;
    if (rival) {
        slot_drop_second(slot);
        slot->second.rival = rival;
        bench->contrast = contrast;
        workbench_say(bench, "Reloaded %.200s on the right.", contrast.operand);
    } else if (!task_abandoned()) {
        workbench_say(bench, "%s. The last good version runs on the right.", error.chars);
        workbench_pin_message(bench);
    }
    release_if_unused(bench, rival ? old : contrast.demo);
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
           !(second->still && rival_is_level(second->rival, slot->history));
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
    if (second->still)
        still_take(second->still, second->rival->history);
    else
        second->still = still_create(second->rival->history);
}

/* So that the right side shows the last tick that it could reach. */
static void stop_before(struct workbench *bench, struct slot *slot, int tick)
{
    struct second_world *second = &slot->second;
    const struct run_options given = bench->given;
    queue_leave(&bench->queue);
    if (!second->rival)
        second->rival = begin_rival(&bench->contrast, &given, slot, &(struct text){0});
    struct rival *rival = second->rival;
    bool whole = rival;
    while (whole && rival->history->world->tick < tick - 1 && !rival_is_level(rival, slot->history))
        whole = !task_abandoned() && rival_advance(rival, slot->history);
    queue_return(&bench->queue);
    if (whole)
        publish(second);
    else
        slot_drop_second(slot);
}

/* A torn world goes back to its still, unless it has had an input since that was taken. */
static void mend_torn(struct workbench *bench, struct slot *slot, bool still_holds)
{
    struct second_world *second = &slot->second;
    const struct world *world = second->rival->history->world;
    const struct text cause = world->failure.cause;
    const int tick = world->tick;
    if (still_holds) {
        const int inputs = second->rival->history->scene.input_count;
        still_put_back(second->still, second->rival->history);
        still_holds = second->rival->history->scene.input_count == inputs;
    }
    if (!still_holds)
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
    if (!second->rival)
        second->rival = begin_rival(&bench->contrast, &given, slot, &error);
    struct rival *rival = second->rival;
    bool whole = rival, had_input = false;
    while (whole && !rival_is_level(rival, slot->history)) {
        const int heard = rival->heard.input_count;
        whole = rival_advance(rival, slot->history);
        had_input |= rival->heard.input_count != heard;
        if (clock_now() >= deadline)
            break;
    }
    queue_return(&bench->queue);

    if (!rival && error.chars[0])
        give_up(bench, slot, 0, error);
    else if (rival && !whole)
        mend_torn(bench, slot, second->still && !had_input);
    else if (rival)
        publish(second);
    bench->changed = true;
}

static void go_to_parting(struct workbench *bench, const struct job *job)
{
    enum { LOOK_AHEAD = 60 * TICKS_PER_SECOND };
    struct slot *slot = job->slot;
    if (!slot->second.rival) {
        workbench_say(bench, "That needs two worlds. Start with --versus, as in: scurry chase "
                             "--versus insight=5");
        return;
    }
    const int last_tick =
        min_int(slot->history->scene.end.tick, MAX_TICKS - LOOK_AHEAD) + LOOK_AHEAD;
    struct parting parting;
    struct text error;
    queue_leave(&bench->queue);
    const bool whole =
        rival_find_parting(slot->second.rival, slot->history, last_tick, &parting, &error);
    queue_return(&bench->queue);
    if (!whole) {
        workbench_say(bench, "%s", error.chars);
    } else if (!parting.kind) {
        workbench_say(bench, "The two are the same up to tick %d.", last_tick);
    } else {
        workbench_pause(bench, true);
        workbench_inspect(bench, slot, parting.kind, parting.id);
        history_seek(slot->history, parting.tick);
        if (!history_seeking(slot->history))
            history_seek_again(slot->history);
        workbench_say(bench, "They first part at tick %d, with %s %u.", parting.tick,
                      parting.kind->name, parting.id);
    }
}

const struct job_type parting_job = {"comparing", go_to_parting, AT_GOAL, .optional = true};
