/* The keys that choose an agent to inspect, and wait on it. */
#include "live/actions.h"

static void inspect(struct workbench *bench, struct agent agent)
{
    struct slot *slot = bench->slot;
    struct history *history = slot->history;
    if (!agent.herd) {
        workbench_say(bench, "There is no agent to inspect. Press a to add one.");
        return;
    }
    history->probe = (struct probe){.kind = agent.herd->kind, .id = agent.herd->id[agent.index]};
    slot->cursor_free = slot->following = true;
    bench->awaiting_change = false;
    /* Only the rule knows its reasons, so the last tick is played again with the probe on. */
    if (bench->paused)
        history_rewind(history, history->goal);
}

void inspector_close(struct workbench *bench)
{
    bench->slot->history->probe = (struct probe){0};
    bench->slot->cursor_free = bench->slot->following = bench->awaiting_change = false;
}

static struct agent nearest_to_cursor(struct slot *slot)
{
    history_settle(slot->history);
    return world_nearest(slot_world(slot), slot_cursor(slot), !slot->cursor_free);
}

ACTION(act_inspect)
{
    if (bench->slot->history->probe.kind && bench->slot->following)
        inspector_close(bench);
    else
        inspect(bench, nearest_to_cursor(bench->slot));
}

ACTION(act_next_agent)
{
    history_settle(bench->slot->history);
    const struct world *world = slot_world(bench->slot);
    struct agent agent = slot_inspected(bench->slot);
    if (!agent.herd) {
        inspect(bench, nearest_to_cursor(bench->slot));
        return;
    }
    for (agent.index++; agent.index == agent.herd->count; agent.index = 0)
        agent.herd = &world->herds[(agent.herd - world->herds + 1) % world->herd_count];
    inspect(bench, agent);
}

ACTION(act_await)
{
    struct slot *slot = bench->slot;
    history_settle(slot->history);
    if (!slot_inspected(slot).herd)
        inspect(bench, nearest_to_cursor(slot));
    history_settle(slot->history);
    const struct agent agent = slot_inspected(slot);
    if (!agent.herd)
        return;
    workbench_pause(bench, false);
    bench->awaiting_change = true;
    bench->awaited_state = agent.herd->state[agent.index];
}
