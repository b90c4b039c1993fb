#include "live/versus.h"

#include "base/clock.h"
#include "base/numbers.h"

bool versus_open(struct workbench *bench, const char *const *words, int count, struct text *error)
{
    struct slot *slot = bench->slot;
    if (count == 0)
        return true;
    if (!contrast_read(&bench->contrast, words, count, slot->demo, error) ||
        !(slot->second.rival = rival_begin(&bench->contrast, &bench->given, slot->history, error)))
        return false;
    slot->is_versus = true;
    return true;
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
    if (cause.chars[0])
        give_up(bench, slot, tick, cause);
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
        second->rival = rival_begin(&bench->contrast, &given, slot->history, &error);
    struct rival *rival = second->rival;
    bool whole = rival, had_input = false;
    if (rival)
        history_set_budget(rival->history, (size_t)HISTORY_MIB << 19, FEWEST_SNAPSHOTS);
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
    else if (rival && second->still)
        still_take(second->still, rival->history);
    else if (rival)
        second->still = still_create(rival->history);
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
