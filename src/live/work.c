#include "live/work.h"

#include "base/clock.h"

#include <math.h>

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

void work_until(struct workbench *bench, double deadline)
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

double work_next_due(const struct workbench *bench)
{
    if (history_seeking(bench->slot->history))
        return 0;
    return fmin(workbench_running(bench) ? tempo_next_tick(&bench->tempo) : HUGE_VAL,
                findings_next_work(&bench->findings, slot_world(bench->slot)));
}
