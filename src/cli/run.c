/* scurry run DEMO [MAP], and scurry run SCENE */
#include "cli/opening.h"

#include "base/interrupt.h"
#include "base/printable.h"
#include "cli/run_against.h"
#include "cli/run_csv.h"
#include "cli/run_filming.h"
#include "files/rescue.h"
#include "view/screen.h"

static void print_screen(const struct history *history, const struct log *ghosts, int columns,
                         int rows)
{
    const struct screen screen = screen_of_run(history, ghosts);
    struct canvas canvas = {0};
    struct view view = {0};
    screen_compose(&screen, &view, &canvas, columns, rows);
    canvas_print(&canvas, stdout);
    view_free(&view);
    canvas_free(&canvas);
}

static void print_tick(const struct request *request, const struct world *world)
{
    if (request->run.trace)
        trace_rows(stdout, world, request->run.hash);
    else
        puts(totals_row(world, request->run.hash).chars);
}

/* False if a step failed, which leaves the world half way through a tick. */
static bool simulate(const struct request *request, struct history *history,
                     struct comparison *comparison, struct filming *filming, int last_tick)
{
    const struct world *world = history->world;
    const bool csv = request->output.screen.columns == 0;
    if (csv && request->run.trace)
        trace_header(stdout, request->run.hash);
    else if (csv)
        puts(totals_header(world->demo, request->run.catches, request->run.hash).chars);

    for (const char *told = NULL;;) {
        against_compare(comparison, world);
        const bool last = world->tick == last_tick || comparison->diverged ||
                          history->mismatch.chars[0] || interrupted() || ferror(stdout);
        if (csv && (last || world->tick % request->run.every == 0))
            print_tick(request, world);
        const char *notice = world_notice(world);
        if (notice && notice != told)
            report("tick %d: %s", world->tick, notice);
        told = notice;
        filming_tick(filming, history);
        if (last)
            break;
        if (!csv && last_tick - world->tick <= MAX_TRAIL_TICKS + 1)
            history->keeping |= KEEP_TRAILS;
        if (!history_step(history))
            return false;
    }
    if (!csv)
        print_screen(history, &comparison->log, request->output.screen.columns,
                     request->output.screen.rows);
    return true;
}

static struct history *open_history(const struct request *request, int *last_tick,
                                    struct text *error)
{
    const unsigned keeping =
        (request->output.save ? KEEP_CHECKS : 0) | (request->run.catches ? KEEP_CATCHES : 0);
    struct scene scene;
    struct text note;
    if (!open_operand(request, &scene, &note)) {
        *error = note;
        return NULL;
    }
    *last_tick = scene.setup.demo && !request->has_ticks ? scene.end.tick : request->ticks;
    if (scene.setup.demo)
        return history_replay(&scene, keeping, error);
    if (!fill_setup(request, &scene.setup, error))
        return NULL;
    struct history *history = history_begin(&scene, keeping, error);
    if (history)
        report_notes(note.chars, &history->scene.setup);
    return history;
}

static bool save_run(const struct request *request, struct history *history, bool whole,
                     int last_tick)
{
    const char *path = request->output.save;
    const bool in_place = run_options_name_file(&request->given, path);
    if (!whole)
        history_salvage(history);
    /* A scene saved over itself keeps what was not replayed, unless --ticks asks to cut it. */
    const struct scene scene = history_scene(history, !whole || (in_place && !request->has_ticks));
    const bool cut = scene.end.tick < last_tick;
    struct text message;
    const bool saved =
        rescue_and_save(&scene, path, request->given.level, !cut && !in_place, &message);
    if (saved && cut)
        report("the run was cut short, so %.400s ends at tick %d of %d%s%s", path, scene.end.tick,
               last_tick, message.chars[0] ? "; " : "", message.chars);
    else if (message.chars[0])
        report("%s", message.chars);
    return saved;
}

/* A log to compare with sets the run's length, unless --ticks does. */
static bool open_logs(const struct request *request, struct history *history, struct inputs *path,
                      struct comparison *comparison, int *last_tick, struct text *error)
{
    const struct log *log = &comparison->log;
    if (!against_open(comparison, request, history->world, error))
        return false;
    if (log->count > 0 && !request->has_ticks)
        *last_tick = log->rows[log->count - 1].tick;
    if (!open_path(request, &history->world->map, *last_tick, path, error))
        return false;
    history_follow(history, path);
    return true;
}

static enum exit_code perform(const struct request *request, struct history *history,
                              struct comparison *comparison, int last_tick)
{
    const char *save = request->output.save;
    struct filming filming;
    struct text error;
    if (!filming_begin(&filming, request, &comparison->log, last_tick, &error))
        return refuse(&error);
    if (save)
        interrupt_defer();
    const bool whole = simulate(request, history, comparison, &filming, last_tick);
    enum exit_code code = EXIT_OK;
    if (history->world->failure.cause.chars[0]) {
        code = refuse(&history->world->failure.cause);
    } else if (history->mismatch.chars[0]) {
        report("%.400s: %s", request->given.map, history->mismatch.chars);
        code = EXIT_CHECK_FAILED;
    }
    if (!filming_end(&filming, history, whole))
        code = EXIT_BAD_INPUT;
    if (save && !save_run(request, history, whole, last_tick))
        code = EXIT_BAD_INPUT;
    return code == EXIT_OK && whole ? against_report(comparison, history) : code;
}

enum exit_code command_run(const struct request *request)
{
    struct text error;
    if (request->output.screen.columns > 0 && (request->run.trace || request->run.hash))
        return refuse(&(struct text){
            "--screen prints a picture in place of CSV; leave out --trace and --hash"});
    if (request->run.catches && (request->run.trace || request->output.screen.columns > 0))
        return refuse(
            &(struct text){"--catches adds to the totals; leave out --trace and --screen"});
    int last_tick = 0;
    struct history *history = open_history(request, &last_tick, &error);
    if (!history)
        return refuse(&error);

    struct inputs path = {0};
    struct comparison comparison;
    const enum exit_code code = open_logs(request, history, &path, &comparison, &last_tick, &error)
                                    ? perform(request, history, &comparison, last_tick)
                                    : refuse(&error);
    history_destroy(history);
    inputs_free(&path);
    log_free(&comparison.log);
    interrupt_obey(interrupted());
    return code;
}
