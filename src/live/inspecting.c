/* The keys that free the cursor, choose an agent to inspect, and wait on it. */
#include "live/actions.h"

#include "base/numbers.h"

/* For a job that needs no history: it is done at once, unless earlier keys are still waiting. */
static void do_in_turn(struct workbench *bench, const struct job_type *type)
{
    if (queue_is_empty(&bench->queue) && bench->slot->shown)
        type->commit(bench, &(struct job){type, .slot = bench->slot});
    else
        workbench_request(bench, (struct job){.type = type});
}

static void toggle_cursor(struct workbench *bench, const struct job *job)
{
    struct slot *slot = job->slot;
    (void)bench;
    slot->cursor = slot_cursor(slot, slot->shown->world);
    slot->cursor_free = !slot->cursor_free;
    slot->following = false;
}

ACTION(act_cursor)
{
    static const struct job_type cursor_job = {"cursor", AFTER_SEEK, .commit = toggle_cursor};
    do_in_turn(bench, &cursor_job);
}

static void close_panel(struct workbench *bench, const struct job *job)
{
    struct slot *slot = job->slot;
    if (slot->inspecting || slot->cursor_free) {
        slot_return_cursor(slot);
        bench->playback.awaited = AWAIT_NOTHING;
    } else if (bench->toggles.plot) {
        bench->toggles.plot = false;
    } else {
        analysis_overlay_show(bench, SHOW_NOTHING);
    }
}

static const struct job_type close_job = {"close", AFTER_SEEK, .commit = close_panel};

ACTION(act_escape)
{
    do_in_turn(bench, &close_job);
}

static void inspect(struct workbench *bench, struct slot *slot, struct agent agent)
{
    if (!agent.herd) {
        workbench_say(bench, "There is no agent to inspect. Press a to add one.");
        return;
    }
    slot->cursor = herd_cell(agent.herd, agent.index);
    workbench_inspect(bench, slot, agent.herd->kind, agent.herd->id[agent.index]);
    /* Only the rule knows its reasons, so the last tick is played again with the probe on. */
    if (bench->playback.paused)
        history_seek_again(slot->history);
}

static struct agent nearest_to_cursor(const struct slot *slot)
{
    const struct world *world = slot->history->world;
    return world_nearest(world, slot_cursor(slot, world), !slot->cursor_free);
}

static void inspect_nearest(struct workbench *bench, const struct job *job)
{
    if (job->slot->inspecting && job->slot->following)
        close_panel(bench, job);
    else
        inspect(bench, job->slot, nearest_to_cursor(job->slot));
}

const struct job_type inspect_job = {"inspect", AFTER_SEEK, .commit = inspect_nearest};

ACTION(act_inspect)
{
    const bool closes =
        queue_is_empty(&bench->queue) && bench->slot->inspecting && bench->slot->following;
    if (closes)
        do_in_turn(bench, &close_job);
    else
        workbench_request(bench, (struct job){.type = &inspect_job});
}

static void inspect_next(struct workbench *bench, const struct job *job)
{
    const struct world *world = job->slot->history->world;
    struct agent agent = slot_inspected(job->slot, world);
    if (agent.herd)
        for (agent.index++; agent.index == agent.herd->count; agent.index = 0)
            agent.herd = &world->herds[(agent.herd - world->herds + 1) % world->herd_count];
    inspect(bench, job->slot, agent.herd ? agent : nearest_to_cursor(job->slot));
}

const struct job_type next_agent_job = {"inspect", AFTER_SEEK, .commit = inspect_next};

ACTION(act_scroll)
{
    enum { LINES = 4 };
    struct view *view = &bench->slot->view;
    view->source_top = max_int(view->source_first + (nth == 0 ? -LINES : LINES), 1);
    view->source_first = view->source_top;
}

static void await_change(struct workbench *bench, const struct job *job);
static const struct job_type state_job = {"run", AFTER_SEEK, .commit = await_change},
                             decision_job = {"run", AFTER_SEEK, .commit = await_change};

static void await_change(struct workbench *bench, const struct job *job)
{
    struct slot *slot = job->slot;
    if (!slot_inspected(slot, slot->history->world).herd)
        inspect(bench, slot, nearest_to_cursor(slot));
    const struct agent agent = slot_inspected(slot, slot->history->world);
    if (!agent.herd) {
        workbench_pause(bench, job->was_paused);
    } else if (!bench->playback.paused && slot == bench->slot) {
        bench->playback.awaited = job->type == &state_job ? AWAIT_NEW_STATE : AWAIT_DECISION;
        bench->playback.awaited_state = agent.herd->state[agent.index];
    }
}

ACTION(act_await)
{

    workbench_request(bench, (struct job){key.code == KEY_RETURN ? &state_job : &decision_job,
                                          .was_paused = bench->playback.paused});
    workbench_pause(bench, false);
}
