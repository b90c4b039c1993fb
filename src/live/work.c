#include "live/work.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "live/versus.h"

#include <limits.h>
#include <math.h>

/* Work that takes fewer seconds than this shows no progress, nor the ticks on its way. */
static const double unnoticed = 0.12;

static bool is_hurried(const struct queue *queue)
{
    return queue->hurry_after > 0 && clock_now() >= queue->hurry_after;
}

static void begin(struct queue *queue, enum activity doing)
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

    if (history->mismatch.chars[0] && !bench->messages.mismatch.chars[0]) {
        bench->messages.mismatch = history->mismatch;
        bench->playback.paused = true;
        workbench_say(bench, "Note: %s.", history->mismatch.chars);
    } else if (slot->from_scene && history->world->tick >= history->scene.end.tick) {
        slot->from_scene = false;
        bench->playback.paused = true;
        workbench_say(bench, "End of the scene%s. Space runs on, and < goes back.",
                      history->mismatch.chars[0] ? "" : "; every check held");
    }
}

static void publish(struct workbench *bench, struct slot *slot)
{
    versus_follow(bench, slot, clock_now() + unnoticed);
    slot_publish(slot);
    bench->queue.published = clock_now();
    bench->requests.redraw = true;
    pass_on_news(bench, slot);
}

static void stay_as_shown(struct workbench *bench, struct slot *slot)
{
    tick_copy_put_back(slot->shown, slot->history);
    bench->play.seek = NO_BEAT_SEEK;
    publish(bench, slot);
}

/* A step that fails or is abandoned leaves the world half done, so the shown copy is put back. */
static void recover(struct workbench *bench, struct slot *slot, bool seeking)
{
    struct history *history = slot->history;
    const struct failure failure = history->world->failure;
    const int tick = history->world->tick, goal = history->goal;
    const enum beat_seek beat_seek = bench->play.seek;
    stay_as_shown(bench, slot);
    if (failure.cause.chars[0]) {
        workbench_show_failure(bench, slot, &failure, tick);
    } else if (seeking) {
        bench->play.seek = beat_seek;
        history_seek(history, goal);
        if (goal <= history->world->tick)
            history_seek_again(history);
    }
    slot->goal = history->goal;
}

static bool rings_bell(const struct history *history)
{
    const struct moment *moment = recorder_moment(&history->recorder, history->world->tick);
    for (int i = 0; moment && i < moment->events.count; i++)
        if (moment->events.items[i].type->rings_bell)
            return true;
    return false;
}

struct seek {
    bool is_play; /* the ticks are a beat of a game, which may end on any of them */
    int earliest_tick;
    bool bell;
};

static bool prepare_seek(struct workbench *bench, struct job *job)
{
    struct queue *queue = &bench->queue;
    struct seek *seek = job->state;
    *seek = (struct seek){bench->play.seek != NO_BEAT_SEEK,
                          .earliest_tick = job->slot->history->world->tick};
    begin(queue, SEEKING);
    queue->since = queue->since > 0 ? queue->since : clock_now();
    return true;
}

static void run_seek(struct job *job)
{
    struct seek *seek = job->state;
    struct history *history = job->slot->history;
    do {
        const bool is_new = history->world->tick == history->scene.end.tick && !history->going_back;
        job->succeeded = history_advance(history);
        seek->earliest_tick = min_int(seek->earliest_tick, history->world->tick);
        if (job->succeeded && is_new && seek->is_play) {
            seek->bell |= rings_bell(history);
            if (game_is_over(history->world))
                history->goal = history->world->tick;
        }
    } while (job->succeeded && history_seeking(history) && clock_now() < job->deadline);
}

static void commit_seek(struct workbench *bench, const struct job *job)
{
    const struct seek *seek = job->state;
    struct queue *queue = &bench->queue;
    queue->seek_start = min_int(queue->seek_start, seek->earliest_tick);
    bench->requests.bell |= seek->bell;
    if (!job->succeeded)
        recover(bench, job->slot, true);
    else if (!is_seeking(job->slot) ||
             clock_now() - fmax(queue->since, queue->published) > unnoticed)
        publish(bench, job->slot);
    if (bench->play.seek != NO_BEAT_SEEK && !is_seeking(job->slot))
        play_end_beat(bench, job->slot);
}

static const struct job_type seek_job = {
    .prepare = prepare_seek, run_seek, commit_seek, sizeof(struct seek)};

/* The ticks that are due. They stop early, so that a pause falls on the very tick. */
struct ticking {
    int due, done;
    bool stop_at_scene_end, stop_at_mismatch, stop_at_game_over;
    enum awaited awaited;
    int awaited_state;
    bool bell;
};

/* A built-in rule decides whenever it has a reason to give. */
static bool is_wait_over(const struct history *history, const struct ticking *ticking)
{
    const struct probe *probe = &history->probe;
    const struct agent agent = world_find(history->world, probe->kind, probe->id);
    if (ticking->awaited == AWAIT_NOTHING || !agent.herd)
        return ticking->awaited != AWAIT_NOTHING;
    if (ticking->awaited == AWAIT_NEW_STATE)
        return agent.herd->state[agent.index] != ticking->awaited_state;
    return agent.herd->population->behaviour->source ? probe->decision.tick == history->world->tick
                                                     : probe->why.chars[0];
}

static bool must_stop(const struct history *history, const struct ticking *ticking)
{
    return is_wait_over(history, ticking) ||
           (ticking->stop_at_game_over && game_is_over(history->world)) ||
           (ticking->stop_at_mismatch && history->mismatch.chars[0]) ||
           (ticking->stop_at_scene_end && history->world->tick >= history->scene.end.tick);
}

static bool prepare_ticks(struct workbench *bench, struct job *job)
{
    struct slot *slot = job->slot;
    struct playback *playback = &bench->playback;
    playback->tempo.by_turns = demo_has_turns(slot->demo);
    tempo_advance(&playback->tempo, clock_now());
    int due = min_int(tempo_owed(&playback->tempo), MAX_TICKS - slot->history->world->tick);
    if (due > 0 && bench->given.playing)
        due = min_int(due, play_take_turn(bench, slot));
    if (due == 0)
        return false;
    *(struct ticking *)job->state =
        (struct ticking){.due = due,
                         .stop_at_scene_end = slot->from_scene,
                         .stop_at_mismatch = !bench->messages.mismatch.chars[0],
                         .stop_at_game_over = bench->given.playing,
                         .awaited = playback->awaited,
                         .awaited_state = playback->awaited_state};
    begin(&bench->queue, TICKING);
    return true;
}

static void run_ticks(struct job *job)
{
    struct ticking *ticking = job->state;
    struct history *history = job->slot->history;
    do {
        job->succeeded = history_step(history);
        ticking->bell |= rings_bell(history);
    } while (job->succeeded && ++ticking->done < ticking->due && clock_now() < job->deadline &&
             !must_stop(history, ticking));
}

static void commit_ticks(struct workbench *bench, const struct job *job)
{
    const struct ticking *ticking = job->state;
    if (!job->succeeded) {
        recover(bench, job->slot, false);
        return;
    }
    tempo_pay(&bench->playback.tempo, ticking->done);
    bench->requests.bell |= ticking->bell;
    if (bench->playback.awaited != AWAIT_NOTHING && is_wait_over(job->slot->history, ticking))
        workbench_pause(bench, true);
    publish(bench, job->slot);
}

static const struct job_type tick_job = {
    .prepare = prepare_ticks, run_ticks, commit_ticks, sizeof(struct ticking)};

/* The index of the oldest job that can be done now, or -1. A slot's jobs keep their order. */
static int next_job(const struct queue *queue)
{
    for (int i = 0; i < queue->count; i++) {
        const struct job *job = &queue->jobs[i];
        bool ready = job->type->timing == REPLACES_SEEK || job->type->timing == DURING_SEEK ||
                     !is_seeking(job->slot);
        for (int older = 0; ready && older < i; older++)
            ready = queue->jobs[older].slot != job->slot && job->type->timing != AFTER_ALL_JOBS;
        if (ready)
            return i;
    }
    return -1;
}

static void run_job(struct workbench *bench, int index)
{
    struct queue *queue = &bench->queue;
    struct job job = queue->running = queue_take(queue, index);
    struct slot *slot = job.slot;
    begin(queue, IN_JOB);
    const bool skipped = job.type->optional ? queue->count > 0 || !bench->playback.paused
                                            : job.type->replaceable && is_hurried(queue);
    if (!skipped && (slot->history || job.type == &show_job || job.type->timing == AFTER_ALL_JOBS))
        job_do(bench, &job);
    queue->running.type = NULL;
    queue->doing = IDLE;
    queue->seek_start = INT_MAX;
    bench->requests.redraw = true;
    if (!bench->slot->history && !queue_has(queue, &show_job))
        bench->slot = bench->last_opened;
    if (!slot->history)
        return;
    slot->goal = slot->history->goal;
    if (!is_seeking(slot))
        publish(bench, slot);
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
    if (index >= 0) {
        run_job(bench, index);
    } else if (is_seeking(bench->slot) || queue->count > 0) {
        struct slot *slot = is_seeking(bench->slot) ? bench->slot : queue->jobs->slot;
        job_do(bench, &(struct job){&seek_job, slot, .deadline = deadline});
    } else if (versus_lags(bench->slot) && !is_hurried(queue)) {
        begin(queue, SEEKING);
        versus_follow(bench, bench->slot, deadline);
    } else {
        return false;
    }
    return true;
}

static bool user_waits(const struct workbench *bench)
{
    return bench->queue.count > 0 || is_seeking(bench->slot) || versus_lags(bench->slot);
}

void work_until(struct workbench *bench, double deadline)
{
    const double message_seconds = 6;
    struct queue *queue = &bench->queue;
    struct task *before = task_current();
    task_adopt(&queue->task);
    watched_files_poll(bench);
    const bool was_seeking = is_seeking(bench->slot);
    while (serve_user(bench, deadline) && clock_now() < deadline)
        continue;
    if (was_seeking || !workbench_running(bench))
        tempo_restart(&bench->playback.tempo, clock_now());
    else if (clock_now() - bench->messages.said_at > message_seconds)
        bench->messages.current.chars[0] = '\0';

    if (!user_waits(bench) && !workbench_quitting(bench) && workbench_running(bench))
        job_do(bench, &(struct job){&tick_job, bench->slot, .deadline = deadline});
    queue->since = user_waits(bench) ? queue->since : 0;
    if (!user_waits(bench) && !workbench_quitting(bench) &&
        analysis_overlay_next_work(bench) <= clock_now()) {
        begin(queue, ANALYSING);
        queue->since = clock_now();
        job_do(bench, &(struct job){&analysis_job, bench->slot, .deadline = deadline});
        queue->since = user_waits(bench) ? queue->since : 0;
    }
    queue->doing = IDLE;
    ambient_tend(bench);
    bench->queue.unfinished = user_waits(bench);
    task_adopt(before);
}

double work_next_due(const struct workbench *bench)
{
    if (bench->queue.count > 0 || bench->queue.unfinished)
        return 0;
    return fmin(workbench_running(bench) ? tempo_next_tick(&bench->playback.tempo) : HUGE_VAL,
                fmin(analysis_overlay_next_work(bench), watched_files_next_poll(bench)));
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
    queue->giving_up = bench->queue.unfinished = true;
    queue->since = clock_now();
    queue_interrupt(queue);
}

void work_hurry(struct workbench *bench)
{
    const double moment = 0.04;
    bench->queue.hurry_after = clock_now() + moment;
    queue_interrupt(&bench->queue);
}
