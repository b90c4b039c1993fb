#include "live/work.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "live/versus.h"

#include <limits.h>
#include <math.h>

/* Work that ends sooner than this is never shown, nor the ticks that a replay passes through. */
static const double unnoticed = 0.12;

static bool is_hurried(const struct queue *queue)
{
    return queue->hurry_after > 0 && clock_now() >= queue->hurry_after;
}

static void begin(struct queue *queue, unsigned doing)
{
    task_renew(&queue->task);
    queue->doing = doing;
    if (queue->hurry_after > 0)
        queue_interrupt(queue);
}

static bool is_seeking(const struct slot *slot)
{
    return slot->history && history_seeking(slot->history);
}

/* Tells, once each, of a replay that differs and of a behaviour's notice. */
static void pass_on_news(struct workbench *bench, struct slot *slot)
{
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

static void publish(struct workbench *bench, struct slot *slot)
{
    versus_follow(bench, slot, clock_now() + unnoticed);
    slot_publish(slot);
    bench->queue.published = clock_now();
    bench->changed = true;
    pass_on_news(bench, slot);
}

static void stay_as_shown(struct workbench *bench, struct slot *slot)
{
    tick_copy_put_back(slot->shown, slot->history);
    publish(bench, slot);
}

static void mend_torn(struct workbench *bench, struct slot *slot, bool seeking)
{
    struct history *history = slot->history;
    const struct failure failure = history->world->failure;
    const int tick = history->world->tick, goal = history->goal;
    stay_as_shown(bench, slot);
    if (failure.cause.chars[0]) {
        workbench_show_failure(bench, slot, &failure, tick);
    } else if (seeking) {
        history_seek(history, goal);
        if (goal <= history->world->tick)
            history_seek_again(history);
    }
    slot->goal = history->goal;
}

static void seek_until(struct workbench *bench, struct slot *slot, double deadline)
{
    struct queue *queue = &bench->queue;
    struct history *history = slot->history;
    begin(queue, SEEKING);
    queue->since = queue->since > 0 ? queue->since : clock_now();
    queue_leave(queue);
    int start = history->world->tick;
    bool whole = true;
    while (whole && history_seeking(history)) {
        whole = history_advance(history);
        start = min_int(start, history->world->tick);
        if (clock_now() >= deadline)
            break;
    }
    queue_return(queue);
    queue->seek_start = min_int(queue->seek_start, start);
    if (!whole)
        mend_torn(bench, slot, true);
    else if (!history_seeking(history) ||
             clock_now() - fmax(queue->since, queue->published) > unnoticed)
        publish(bench, slot);
}

/* What ends a run of ticks early, so that the pause falls on the very tick. */
struct lookout {
    bool for_end, for_mismatch, for_change;
    int state; /* that the inspected agent is to leave */
};

static bool has_changed_state(const struct history *history, struct lookout lookout)
{
    const struct agent agent = world_find(history->world, history->probe.kind, history->probe.id);
    return lookout.for_change && (!agent.herd || agent.herd->state[agent.index] != lookout.state);
}

static bool rings_bell(const struct history *history)
{
    const struct moment *moment = recorder_moment(&history->recorder, history->world->tick);
    for (int i = 0; moment && i < moment->events.count; i++)
        if (moment->events.items[i].type->rings_bell)
            return true;
    return false;
}

static void tick_until(struct workbench *bench, struct slot *slot, double deadline)
{
    struct history *history = slot->history;
    tempo_advance(&bench->tempo, clock_now());
    int owed = min_int(tempo_owed(&bench->tempo), MAX_TICKS - history->world->tick);
    const bool playing = bench->play.beat > 0;
    if (owed > 0 && playing) {
        owed = min_int(owed, play_take_turn(bench, slot));
        slot->goal = history->goal;
        if (!is_seeking(slot))
            slot_publish(slot); /* a still can be put back only if it has had every input */
    }
    if (owed == 0)
        return;
    const struct lookout lookout = {slot->from_scene, !bench->mismatch.chars[0],
                                    bench->awaiting_change, bench->awaited_state};
    begin(&bench->queue, TICKING);
    queue_leave(&bench->queue);
    int ticks = 0;
    bool whole, bell = false;
    do {
        whole = history_step(history);
        bell |= rings_bell(history);
    } while (whole && ++ticks < owed && clock_now() < deadline &&
             !has_changed_state(history, lookout) && !(playing && game_is_over(history->world)) &&
             !(lookout.for_mismatch && history->mismatch.chars[0]) &&
             !(lookout.for_end && history->world->tick >= history->scene.end.tick));
    queue_return(&bench->queue);
    if (!whole) {
        mend_torn(bench, slot, false);
        return;
    }
    tempo_pay(&bench->tempo, ticks);
    bench->bell_due |= bell;
    if (bench->awaiting_change && has_changed_state(history, lookout))
        workbench_pause(bench, true);
    publish(bench, slot);
}

/* The oldest that can be done now, each slot's being taken in order; else -1. */
static int next_job(const struct queue *queue)
{
    for (int i = 0; i < queue->count; i++) {
        const struct job *job = &queue->jobs[i];
        bool ready = job->type->timing == AT_ANY_TICK || job->type->timing == FURTHER_ON ||
                     !is_seeking(job->slot);
        for (int older = 0; ready && older < i; older++)
            ready = queue->jobs[older].slot != job->slot && job->type->timing != AT_LAST;
        if (ready)
            return i;
    }
    return -1;
}

static void run_job(struct workbench *bench, int index)
{
    struct queue *queue = &bench->queue;
    const struct job job = queue->running = queue_take(queue, index);
    struct slot *slot = job.slot;
    begin(queue, IN_JOB);
    if (!(job.type->optional && is_hurried(queue)) &&
        (slot->history || job.type == &show_job || job.type->timing == AT_LAST))
        job.type->run(bench, &job);
    queue->running.type = NULL;
    queue->doing = IDLE;
    queue->seek_start = INT_MAX;
    bench->changed = true;
    if (!bench->slot->history && !queue_has(queue, &show_job))
        bench->slot = bench->last_opened;
    if (!slot->history)
        return;
    slot->goal = slot->history->goal;
    if (!is_seeking(slot))
        publish(bench, slot);
}

static void level_sides(struct workbench *bench, double deadline)
{
    begin(&bench->queue, SEEKING);
    versus_follow(bench, bench->slot, deadline);
}

/* Returns false when the user is waiting for nothing. */
static bool serve_user(struct workbench *bench, double deadline)
{
    struct queue *queue = &bench->queue;
    for (struct slot *slot = bench->slots; slot < bench->slots + bench->slot_count; slot++) {
        if (slot->history && !slot->inspecting && slot->history->probe.kind)
            history_inspect(slot->history, NULL, 0);
        if (is_seeking(slot) && (queue->giving_up || is_hurried(queue)))
            stay_as_shown(bench, slot);
    }
    queue->giving_up = false;
    const int index = next_job(queue);
    if (index >= 0)
        run_job(bench, index);
    else if (is_seeking(bench->slot))
        seek_until(bench, bench->slot, deadline);
    else if (queue->count > 0)
        seek_until(bench, queue->jobs->slot, deadline);
    else if (versus_lags(bench->slot) && !is_hurried(queue))
        level_sides(bench, deadline);
    else
        return false;
    return true;
}

static bool user_waits(const struct workbench *bench)
{
    return bench->queue.count > 0 || is_seeking(bench->slot) || versus_lags(bench->slot);
}

/* The file system may be slow to answer. */
static bool has_changed(struct queue *queue, struct watch *watch)
{
    if (clock_now() < watch_next_look(watch))
        return false;
    struct watch copy = *watch;
    queue_leave(queue);
    const bool changed = watch_look(&copy);
    queue_return(queue);
    *watch = copy;
    return changed;
}

void work_until(struct workbench *bench, double deadline)
{
    const double message_seconds = 6;
    struct queue *queue = &bench->queue;
    struct task *before = task_current();
    task_adopt(&queue->task);
    if (has_changed(queue, &bench->rule_watch))
        rule_file_changed(bench);
    if (has_changed(queue, &bench->versus_watch))
        versus_file_changed(bench);
    if (has_changed(queue, &bench->map_watch))
        map_file_changed(bench);
    const bool was_seeking = is_seeking(bench->slot);
    while (serve_user(bench, deadline) && clock_now() < deadline)
        continue;
    if (was_seeking || !workbench_running(bench))
        tempo_restart(&bench->tempo, clock_now());
    else if (clock_now() - bench->message_time > message_seconds)
        bench->message.chars[0] = '\0';

    if (!user_waits(bench) && !bench->quitting && workbench_running(bench))
        tick_until(bench, bench->slot, deadline);
    queue->since = user_waits(bench) ? queue->since : 0;
    if (!user_waits(bench) && !bench->quitting &&
        analysis_overlay_next_work(bench) <= clock_now()) {
        begin(queue, ANALYSING);
        queue->since = clock_now();
        analysis_overlay_work(bench, deadline);
        queue->since = user_waits(bench) ? queue->since : 0;
    }
    queue->doing = IDLE;
    ambient_tend(bench);
    bench->waiting = user_waits(bench);
    task_adopt(before);
}

double work_next_due(const struct workbench *bench)
{
    if (bench->queue.count > 0 || bench->waiting)
        return 0;
    const double next_look =
        fmin(watch_next_look(&bench->map_watch),
             fmin(watch_next_look(&bench->rule_watch), watch_next_look(&bench->versus_watch)));
    return fmin(workbench_running(bench) ? tempo_next_tick(&bench->tempo) : HUGE_VAL,
                fmin(analysis_overlay_next_work(bench), next_look));
}

struct text work_progress(const struct workbench *bench, double now)
{
    const struct queue *queue = &bench->queue;
    const struct slot *slot = bench->slot;
    if (queue->since == 0 || now - queue->since < unnoticed)
        return (struct text){0};
    struct text text = {0};
    double share = queue->task.progress;
    if (queue->doing == IN_JOB) {
        text_set(&text, "%s", queue->running.type->label);
    } else if (queue->doing == ANALYSING) {
        text_set(&text, "analysing");
    } else if (slot->shown) {
        const int tick = slot->shown->world->tick, start = min_int(queue->seek_start, tick);
        text_set(&text, "going to %d", slot->goal);
        share = tick < slot->goal ? (double)(tick - start) / (slot->goal - start) : 0;
    }
    if (share > 0)
        text_add(&text, " %.0f%%", floor(100 * share));
    if (queue->count > 0)
        text_add(&text, "%s%s", text.chars[0] ? ", then " : "",
                 queue->jobs[queue->count - 1].type->label);
    return text;
}

void work_give_up(struct workbench *bench)
{
    struct queue *queue = &bench->queue;
    if (queue->doing == ANALYSING)
        analysis_overlay_show(bench, SHOW_NOTHING);
    queue->count = 0;
    queue->giving_up = bench->waiting = true;
    queue->since = clock_now();
    queue_interrupt(queue);
}

void work_hurry(struct workbench *bench)
{
    const double moment = 0.04;
    bench->queue.hurry_after = clock_now() + moment;
    queue_interrupt(&bench->queue);
}
