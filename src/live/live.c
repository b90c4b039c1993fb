#include "live/live.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/printable.h"
#include "live/command_line.h"
#include "live/keymap.h"
#include "live/rescue.h"
#include "live/screen.h"
#include "live/work.h"

#include <math.h>
#include <stdlib.h>

struct live {
    const struct live_options *options;
    struct workbench bench;
    struct terminal terminal;
    struct canvas canvas;
    double last_bell;
};

static void on_key(void *bench, struct key key)
{
    keymap_press(bench, key);
}

static void show_frame(struct live *live, double now)
{
    const double bell_interval = 0.5;
    struct workbench *bench = &live->bench;
    const bool ring =
        live->options->bell && bench->bell_due && now - live->last_bell >= bell_interval;
    live->last_bell = ring ? now : live->last_bell;
    bench->bell_due = false;
    bench->frames_held = pacer_holding(&live->terminal.pacer, now);
    screen_draw(bench, &live->canvas, live->terminal.columns, live->terminal.rows);
    terminal_show(&live->terminal, &live->canvas, ring);
}

/* Ticks are run in batches, as frames come due: waking for each would show nothing more. */
static double next_waking(const struct live *live, double now)
{
    const double longest_nap = 0.04;
    const double work = work_next_due(&live->bench),
                 frame = terminal_next_frame(&live->terminal, now);
    const double batch = work <= now ? work : fmax(work, fmin(frame, now + longest_nap));
    return live->bench.changed ? fmin(frame, batch) : batch;
}

static void run_loop(struct live *live)
{
    const double slice = 0.012;        /* of work, before keys are looked at again */
    const double longest_blank = 0.15; /* a short replay is hidden; a long one shows its progress */
    struct workbench *bench = &live->bench;
    struct terminal *terminal = &live->terminal;
    for (double last_at_rest = 0; !bench->quit && !terminal->hung_up && !terminal->stop_signal;) {
        work_until(bench, clock_now() + slice);
        const double now = clock_now();
        const bool seeking = history_seeking(bench->slot->history);
        if (bench->changed && (!seeking || now - last_at_rest > longest_blank)) {
            if (terminal_next_frame(terminal, now) <= now)
                show_frame(live, now);
            else
                pacer_wait(&terminal->pacer, now);
        }
        terminal_sleep(terminal, next_waking(live, now));
        terminal_read(terminal, on_key, bench);
        last_at_rest = seeking ? last_at_rest : clock_now();
        bench->changed |= terminal->stale;
        if (terminal->resumed)
            tempo_restart(&bench->tempo, clock_now());
        terminal->stale = terminal->resumed = false;
    }
}

/* Returns whether every unsaved edit is now in a file. */
static bool keep_edits(struct workbench *bench)
{
    bool kept = true;
    for (struct slot *slot = bench->slots; slot < bench->slots + demo_count; slot++) {
        struct text outcome;
        if (!slot->unsaved)
            continue;
        if (rescue_slot(slot, &outcome)) {
            rescue_leave_word(outcome.chars);
            report("unsaved edits are kept in %s", outcome.chars);
        } else {
            report("%s", outcome.chars);
            kept = false;
        }
    }
    return kept;
}

static void before_dying(void *context)
{
    struct live *live = context;
    terminal_release(&live->terminal);
    for (struct slot *slot = live->bench.slots; slot < live->bench.slots + demo_count; slot++)
        if (slot->history)
            history_salvage(slot->history);
    keep_edits(&live->bench);
}

static enum exit_code finish(struct live *live)
{
    struct workbench *bench = &live->bench;
    struct text error;
    bool ok = true;
    if (live->options->save) {
        /* Leaving a replay early must not cut short the file that it came from. */
        const bool with_future = recipe_came_from(&bench->recipe, live->options->save);
        ok = history_save(bench->slot->history, live->options->save, with_future, &error);
        if (ok)
            slot_saved(bench->slot, UNSAVED_ANYTHING);
        else
            report("%s", error.chars);
    }
    ok &= keep_edits(bench);
    for (const struct slot *slot = bench->slots; slot < bench->slots + demo_count; slot++)
        if (slot->tuned && !live->terminal.hung_up)
            command_line_print(stdout, &bench->recipe, slot);
    if (bench->mismatch.chars[0])
        report("%s", bench->mismatch.chars);
    return !ok ? EXIT_BAD_INPUT : bench->mismatch.chars[0] ? EXIT_CHECK_FAILED : EXIT_OK;
}

static void greet(struct live *live, const char *note)
{
    struct workbench *bench = &live->bench;
    const struct text rescued = rescue_take_word();
    bench->paused = live->options->paused;
    bench->unicode_possible = live->terminal.has_unicode;
    bench->unicode = live->options->unicode && bench->unicode_possible;
    workbench_say(bench, "%s%s%s%s%s",
                  live->options->unicode && !bench->unicode ? "Unicode needs a UTF-8 locale. " : "",
                  note, *note ? ". " : "",
                  rescued.chars[0] ? "Unsaved edits from last time are in " : "", rescued.chars);
}

enum exit_code live_run(const struct recipe *recipe, struct scene *scene,
                        const struct live_options *options, const char *note)
{
    struct live *live = allocate(1, sizeof *live);
    live->options = options;
    struct text error;
    enum exit_code code = EXIT_BAD_INPUT;
    if (workbench_open(&live->bench, recipe, scene, &error) &&
        (terminal_available() ||
         FAIL(&error,
              "the live view needs a terminal (try 'ssh -t'); 'scurry run' works without one")) &&
        terminal_open(&live->terminal, options->terminal, &error)) {
        memory_on_exhaustion(before_dying, live);
        greet(live, note);
        run_loop(live);
        terminal_close(&live->terminal);
        memory_on_exhaustion(NULL, NULL);
        code = finish(live);
    } else {
        report("%s", error.chars);
    }
    const int stop_signal = live->terminal.stop_signal;
    workbench_close(&live->bench);
    canvas_free(&live->canvas);
    free(live);
    interrupt_obey(stop_signal);
    return code;
}
