#include "live/live.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/printable.h"
#include "files/rescue.h"
#include "live/command_line.h"
#include "live/frame.h"
#include "live/keymap.h"
#include "live/versus.h"
#include "live/work.h"
#include "live/worker.h"
#include "term/tty.h"
#include "view/cast.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

struct live {
    const struct live_options *options;
    struct workbench bench;
    struct worker worker;
    struct terminal terminal;
    struct canvas canvas;
    struct cast *cast; /* may be NULL */
    double last_bell, last_frame;
    double last_call; /* of the worker */
};

/* A frame waits this long for work that may be about to end, and long work is shown this often. */
static const double longest_hold = 0.04, progress_interval = 0.05;

static void on_key(void *context, struct key key)
{
    struct live *live = context;
    keymap_press(&live->bench, key);
    if (live->bench.cap_key_pressed)
        workbench_say(&live->bench, "%s", terminal_cycle_cap(&live->terminal).chars);
    live->bench.cap_key_pressed = false;
}

static void show_frame(struct live *live, double now)
{
    const double bell_interval = 0.5;
    struct workbench *bench = &live->bench;
    struct terminal *terminal = &live->terminal;
    const bool ring =
        live->options->bell && bench->bell_due && now - live->last_bell >= bell_interval;
    live->last_bell = ring ? now : live->last_bell;
    bench->bell_due = false;
    struct text note = terminal_cap_note(terminal);
    if (!note.chars[0] && workbench_running(bench) && pacer_holding(&terminal->pacer, now))
        text_set(&note, "frames held back");
    frame_draw(
        bench, &live->canvas,
        (struct frame){terminal->columns, terminal->rows, terminal_detail(terminal), note.chars});
    terminal_show(terminal, &live->canvas, ring);
    if (live->cast)
        cast_frame(live->cast, &live->canvas, now);
    live->last_frame = now;
}

/* Shows a frame if one is due and has nothing to wait for. Returns when to look again. */
static double offer_frame(struct live *live, bool more_to_come, double now)
{
    struct workbench *bench = &live->bench;
    const bool waited_for = bench->queue.since > 0;
    const double progress_due = waited_for ? live->last_frame + progress_interval : HUGE_VAL;
    bench->changed |= now >= progress_due || (bench->progress_shown && !waited_for);
    const double work_began = waited_for          ? bench->queue.since
                              : live->worker.busy ? live->last_call
                                                  : now;
    if (!bench->changed)
        return progress_due;
    if (more_to_come && now < work_began + longest_hold)
        return work_began + longest_hold;
    const double due = terminal_next_frame(&live->terminal, now);
    if (due > now) {
        pacer_wait(&live->terminal.pacer, now);
        return due;
    }
    show_frame(live, now);
    return bench->changed ? now : waited_for ? now + progress_interval : HUGE_VAL;
}

/* Ticks are run in batches, as frames come due: waking for each would show nothing more. */
static double next_batch(const struct live *live, double now)
{
    const double longest_nap = 0.04;
    const double work = work_next_due(&live->bench),
                 frame = terminal_next_frame(&live->terminal, now);
    return work <= now ? work : fmax(work, fmin(frame, now + longest_nap));
}

static void edit_rule(struct live *live)
{
    struct workbench *bench = &live->bench;
    struct text error;
    bench->editor_wanted = false;
    if (!terminal_edit_file(&live->terminal, bench->given.rule, &error))
        workbench_say(bench, "%s.", error.chars);
}

static void run_loop(struct live *live)
{
    struct workbench *bench = &live->bench;
    struct terminal *terminal = &live->terminal;
    struct worker *worker = &live->worker;
    for (bool was_busy = false; !bench->quit && !terminal->hung_up && !terminal->stop_signal;) {
        const double now = clock_now(), work = work_next_due(bench);
        const bool just_done =
            was_busy && !worker->busy && bench->queue.count == 0 && !bench->waiting;
        double waking = offer_frame(live, !just_done && (worker->busy || work <= now), now);
        if (!worker->busy && work <= now) {
            live->last_call = now;
            worker_call(worker);
        }
        if (!worker->busy)
            waking = fmin(waking, next_batch(live, now));
        if (bench->queue.task.blocked && bench->queue.count > 0)
            queue_interrupt(&bench->queue);
        was_busy = worker->busy;

        queue_unlock(&bench->queue);
        terminal_sleep(terminal, waking);
        queue_lock(&bench->queue);
        terminal_read(terminal, on_key, live);
        if (bench->editor_wanted)
            edit_rule(live);
        bench->changed |= terminal->stale;
        if (terminal->resumed)
            tempo_restart(&bench->tempo, clock_now());
        terminal->stale = terminal->resumed = false;
    }
}

static void print_exit_notes(const struct workbench *bench)
{
    for (int i = 0; i < bench->exit_note_count; i++)
        report("%s", bench->exit_notes[i].chars);
}

static bool start_recording(struct live *live, struct text *error)
{
    const struct live_options *options = live->options;
    if (options->record)
        live->cast = cast_open(options->record, options->command,
                               terminal_colours(options->terminal) != NO_COLOURS, error);
    return live->cast || !options->record;
}

static bool stop_recording(struct live *live)
{
    struct text error;
    const bool saved = !live->cast || cast_close(live->cast, clock_now(), &error);
    live->cast = NULL;
    if (!saved)
        report("%s", error.chars);
    return saved;
}

/* Any thread may come here, and never leaves. */
static void before_dying(void *context)
{
    struct live *live = context;
    struct workbench *bench = &live->bench;
    const bool in_job = task_current() == &bench->queue.task;
    queue_lock(&bench->queue);
    task_abandon(&bench->queue.task, 0);
    terminal_release(&live->terminal);
    for (const double end = clock_now() + 1; !in_job && bench->queue.away && clock_now() < end;)
        usleep(1000);
    print_exit_notes(bench);
    for (struct slot *slot = bench->slots; slot < bench->slots + bench->slot_count; slot++)
        if (slot->history)
            history_salvage(slot->history);
    for (struct slot *slot = bench->slots; slot < bench->slots + bench->slot_count; slot++) {
        struct text outcome;
        if (!slot->unsaved)
            continue;
        const bool kept = history_rescue(slot->history, &outcome);
        if (kept)
            rescue_remind(outcome.chars);
        report("%s%s", kept ? "unsaved edits are kept in " : "", outcome.chars);
    }
    stop_recording(live);
}

/* A signal or a lost link quits as q does, once the terminal has been given back. */
static enum exit_code finish(struct live *live)
{
    struct workbench *bench = &live->bench;
    if (!bench->quit)
        work_hurry(bench);
    terminal_release(&live->terminal);
    worker_dismiss(&live->worker);
    while (!bench->quit) {
        if (!bench->quitting)
            quit_regardless(bench);
        work_until(bench, clock_now());
    }
    print_exit_notes(bench);
    for (const struct slot *slot = bench->slots; slot < bench->slots + bench->slot_count; slot++)
        if (slot->tuned && !live->terminal.hung_up)
            command_line_print(stdout, &bench->given, slot);
    if (bench->mismatch.chars[0])
        report("%s", bench->mismatch.chars);
    return bench->lost_work           ? EXIT_BAD_INPUT
           : bench->mismatch.chars[0] ? EXIT_CHECK_FAILED
                                      : EXIT_OK;
}

static void greet(struct live *live, const char *note)
{
    struct workbench *bench = &live->bench;
    const struct text rescued = rescue_take_reminders();
    bench->save = live->options->save;
    bench->ambient =
        (struct ambient){.on = live->options->ambient, .touring = live->options->touring};
    bench->play.beat = bench->given.playing ? beat_of_pace(live->options->pace) : 0;
    bench->paused = live->options->paused || bench->given.playing;
    bench->unicode_possible = live->terminal.has_unicode;
    bench->unicode = live->options->unicode && bench->unicode_possible;
    const struct text advice =
        settings_advice(&bench->slot->shown->world->settings, bench->slot->demo);
    workbench_say(bench, "%s%s%s%s%s%s%s",
                  live->options->unicode && !bench->unicode ? "Unicode needs a UTF-8 locale. " : "",
                  note, *note ? ". " : "", advice.chars, advice.chars[0] ? ". " : "",
                  rescued.chars[0] ? "Unsaved edits from last time are in " : "", rescued.chars);
}

enum exit_code live_run(const struct run_options *given, struct scene *scene,
                        const struct live_options *options, const char *note)
{
    struct live *live = allocate(1, sizeof *live);
    live->options = options;
    struct text error;
    enum exit_code code = EXIT_BAD_INPUT;
    if (options->touring)
        ambient_make_room();
    if (workbench_open(&live->bench, given, scene, &error) &&
        versus_open(&live->bench, options->versus, options->versus_count, &error) &&
        (terminal_available() ||
         FAIL(&error,
              "the live view needs a terminal (try 'ssh -t'); 'scurry run' works without one")) &&
        start_recording(live, &error) &&
        terminal_open(&live->terminal, options->terminal, &error)) {
        memory_on_exhaustion(before_dying, live);
        if (!worker_start(&live->worker, &live->bench, tty_wake))
            out_of_memory();
        watch_also(&live->bench.map_watch, given->level.referred);
        greet(live, note);
        run_loop(live);
        code = finish(live);
        terminal_close(&live->terminal);
        memory_on_exhaustion(NULL, NULL);
    } else {
        report("%s", error.chars);
    }
    if (!stop_recording(live))
        code = EXIT_BAD_INPUT;
    const int stop_signal = live->terminal.stop_signal;
    workbench_close(&live->bench);
    canvas_free(&live->canvas);
    free(live);
    interrupt_obey(stop_signal);
    return code;
}
