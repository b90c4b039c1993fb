#include "live/live.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/printable.h"
#include "files/rescue.h"
#include "live/command_line.h"
#include "live/frame.h"
#include "live/keymap.h"
#include "live/puzzles.h"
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
    struct cast *cast; /* NULL unless it is recording */
    bool recording_failed;
    double last_bell, last_frame;
    double last_call; /* of the worker */
};

/* A frame waits this long for work that may be about to end, and long work is shown this often. */
static const double longest_hold = 0.04, progress_interval = 0.05;

static void on_key(void *context, struct key key)
{
    struct live *live = context;
    keymap_press(&live->bench, key);
    if (live->bench.requests.next_cap)
        workbench_say(&live->bench, "%s", terminal_cycle_cap(&live->terminal).chars);
    live->bench.requests.next_cap = false;
}

static void stop_recording(struct live *live)
{
    struct cast *cast = live->cast;
    struct text error;
    live->cast = NULL;
    if (!cast || cast_salvage(cast, clock_now(), &error))
        return;
    live->recording_failed = true;
    workbench_say(&live->bench, "Recording stopped: %s.", error.chars);
    workbench_pin_message(&live->bench);
    workbench_say_at_exit(&live->bench, "%s", error.chars);
}

static void show_frame(struct live *live, double now)
{
    const double bell_interval = 0.5;
    struct workbench *bench = &live->bench;
    struct terminal *terminal = &live->terminal;
    const bool ring =
        live->options->bell && bench->requests.bell && now - live->last_bell >= bell_interval;
    live->last_bell = ring ? now : live->last_bell;
    bench->requests.bell = false;
    struct text note = terminal_cap_note(terminal);
    if (!note.chars[0] && workbench_running(bench) && pacer_holding(&terminal->pacer, now))
        text_set(&note, "frames held back");
    frame_draw(bench, &live->canvas,
               (struct frame){terminal->columns, terminal->rows, terminal_detail(terminal),
                              note.chars, live->recording_failed});
    terminal_show(terminal, &live->canvas, ring);
    if (live->cast && !cast_frame(live->cast, &live->canvas, now))
        stop_recording(live);
    live->last_frame = now;
}

/* Shows a frame if one is due and has nothing to wait for. Returns when to look again. */
static double offer_frame(struct live *live, bool more_to_come, double now)
{
    struct workbench *bench = &live->bench;
    const bool waited_for = bench->queue.since > 0;
    const double progress_due = waited_for ? live->last_frame + progress_interval : HUGE_VAL;
    bench->requests.redraw |= now >= progress_due || (bench->progress_shown && !waited_for);
    const double work_began = waited_for          ? bench->queue.since
                              : live->worker.busy ? live->last_call
                                                  : now;
    if (!bench->requests.redraw)
        return progress_due;
    if (more_to_come && now < work_began + longest_hold)
        return work_began + longest_hold;
    const double due = terminal_next_frame(&live->terminal, now);
    if (due > now) {
        pacer_wait(&live->terminal.pacer, now);
        return due;
    }
    show_frame(live, now);
    return bench->requests.redraw ? now : waited_for ? now + progress_interval : HUGE_VAL;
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
    bench->requests.editor = false;
    if (!terminal_edit_file(&live->terminal, bench->given.rule, &error))
        workbench_say(bench, "%s.", error.chars);
}

static void run_loop(struct live *live)
{
    struct workbench *bench = &live->bench;
    struct terminal *terminal = &live->terminal;
    struct worker *worker = &live->worker;
    for (bool was_busy = false;
         bench->quitting.stage != QUIT_DONE && !terminal->hung_up && !terminal->stop_signal;) {
        const double now = clock_now(), work = work_next_due(bench);
        const bool just_done =
            was_busy && !worker->busy && bench->queue.count == 0 && !bench->queue.unfinished;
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
        if (bench->requests.editor)
            edit_rule(live);
        bench->requests.redraw |= terminal->stale;
        if (terminal->resumed)
            tempo_restart(&bench->playback.tempo, clock_now());
        terminal->stale = terminal->resumed = false;
    }
}

static void print_exit_notes(const struct workbench *bench)
{
    for (int i = 0; i < bench->messages.exit_count; i++)
        report("%s", bench->messages.at_exit[i].chars);
}

static bool start_recording(struct live *live, struct text *error)
{
    const struct live_options *options = live->options;
    if (options->record)
        live->cast = cast_open(options->record, options->command,
                               terminal_colours(options->terminal) != NO_COLOURS, error);
    return live->cast || !options->record;
}

/* For when memory has run out. Any thread may call it, and the program then ends. */
static void before_dying(void *context)
{
    struct live *live = context;
    struct workbench *bench = &live->bench;
    const bool in_job = task_current() == &bench->queue.task;
    queue_lock(&bench->queue);
    task_abandon(&bench->queue.task, 0);
    terminal_release(&live->terminal);
    for (const double end = clock_now() + 1; !in_job && bench->queue.unlocked && clock_now() < end;)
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
    struct text error;
    if (live->cast && !cast_salvage(live->cast, clock_now(), &error))
        report("%s", error.chars);
}

/* A signal or a lost link quits as q does, once the terminal has been given back. */
static enum exit_code finish(struct live *live)
{
    struct workbench *bench = &live->bench;
    if (bench->quitting.stage != QUIT_DONE)
        work_hurry(bench);
    terminal_release(&live->terminal);
    worker_dismiss(&live->worker);
    while (bench->quitting.stage != QUIT_DONE) {
        if (!workbench_quitting(bench))
            request_quit(bench, true);
        work_until(bench, clock_now());
    }
    stop_recording(live);
    print_exit_notes(bench);
    for (const struct slot *slot = bench->slots; slot < bench->slots + bench->slot_count; slot++)
        if (slot->tuned && !live->terminal.hung_up)
            command_line_print(stdout, &bench->given, slot,
                               slot == bench->files[RULE_FILE].slot ? bench->given.rule : NULL);
    if (bench->messages.mismatch.chars[0])
        report("%s", bench->messages.mismatch.chars);
    return bench->quitting.lost_work || live->recording_failed ? EXIT_BAD_INPUT
           : bench->messages.mismatch.chars[0]                 ? EXIT_CHECK_FAILED
                                                               : EXIT_OK;
}

static void greet(struct live *live, const char *note)
{
    struct workbench *bench = &live->bench;
    const struct text rescued = rescue_take_reminders();
    bench->level.note = text_of("%s", note);
    bench->quitting.save = live->options->save;
    bench->touring = live->options->touring;
    bench->ambient.on = live->options->ambient;

    bench->playback.paused |= live->options->paused;
    bench->toggles.unicode_possible = live->terminal.has_unicode;
    bench->toggles.unicode = live->options->unicode && bench->toggles.unicode_possible;
    const struct text advice =
        settings_advice(&bench->slot->shown->world->settings, bench->slot->demo);
    workbench_say(
        bench, "%s%s%s%s%s%s%s",
        live->options->unicode && !bench->toggles.unicode ? "Unicode needs a UTF-8 locale. " : "",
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
        (options->ambient ? ambient_make_room : puzzles_load_demos)();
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
        watch_also(&live->bench.files[LEVEL_FILE].watch, given->level.referred);
        greet(live, note);
        run_loop(live);
        code = finish(live);
        terminal_close(&live->terminal);
        memory_on_exhaustion(NULL, NULL);
    } else {
        report("%s", error.chars);
        stop_recording(live);
    }
    const int stop_signal = live->terminal.stop_signal;
    workbench_close(&live->bench);
    canvas_free(&live->canvas);
    free(live);
    interrupt_obey(stop_signal);
    return code;
}
