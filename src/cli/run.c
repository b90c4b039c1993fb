/* scurry run DEMO [MAP], and scurry run SCENE */
#include "cli/opening.h"

#include "base/interrupt.h"
#include "base/printable.h"
#include "cli/run_against.h"
#include "cli/run_pictures.h"
#include "cli/totals.h"
#include "files/rescue.h"
#include "view/screen.h"
#include <inttypes.h>

static void print_trace(const struct world *world, bool with_hash)
{
    enum { DECIMALS = 6 };
    const struct text hash =
        with_hash ? text_of(",%016" PRIx64, world_hash(world)) : (struct text){0};
    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++) {
        for (int i = 0; i < herd->count; i++) {
            printf("%d,%" PRIu32 ",%s,%.*f,%.*f,", world->tick, herd->id[i], herd->kind->name,
                   DECIMALS, coordinate_shown(herd->x[i], DECIMALS), DECIMALS,
                   coordinate_shown(herd->y[i], DECIMALS));
            if (herd->heading)
                printf("%.4f", (double)herd->heading[i]);
            printf(",%s%s\n", herd_state(herd, i)->name, hash.chars);
        }
    }
}

static void print_tick(const struct run_request *run, const struct totals_columns *columns,
                       const struct world *world)
{
    if (run->trace) {
        print_trace(world, run->hash);
        return;
    }
    const struct totals totals = totals_of(columns, world);
    totals_print_row(columns, &totals);
}

/* False if a step failed, which leaves the world half way through a tick. */
static bool simulate(const struct request *request, struct history *history,
                     struct comparison *comparison, struct run_pictures *pictures, int last_tick)
{
    const struct world *world = history->world;
    const bool csv = request->output.screen.columns == 0;
    struct totals_columns columns;
    totals_list_columns(&columns, world->demo, &request->run);
    if (csv && request->run.trace)
        printf("tick,id,kind,x,y,heading,state%s\n", request->run.hash ? ",hash" : "");
    else if (csv)
        totals_print_header(&columns);

    for (const char *last_notice = NULL;;) {
        against_compare(comparison, world);
        const bool last = world->tick == last_tick || comparison->diverged ||
                          history->mismatch.chars[0] || interrupted() || ferror(stdout);
        if (csv && (last || world->tick % request->run.every == 0))
            print_tick(&request->run, &columns, world);
        const char *notice = world_notice(world);
        if (notice && notice != last_notice)
            report("tick %d: %s", world->tick, notice);
        last_notice = notice;
        run_pictures_tick(pictures, history);
        if (last)
            return true;
        if (!history_step(history))
            return false;
    }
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

static enum exit_code run_and_save(const struct request *request, struct history *history,
                                   struct comparison *comparison, int last_tick)
{
    const char *save = request->output.save;
    struct run_pictures pictures;
    struct text error;
    if (!run_pictures_begin(&pictures, request, &comparison->log, last_tick, &error))
        return refuse(&error);
    if (save)
        interrupt_defer();
    const bool whole = simulate(request, history, comparison, &pictures, last_tick);
    enum exit_code code = EXIT_OK;
    if (history->world->failure.cause.chars[0]) {
        code = refuse(&history->world->failure.cause);
    } else if (history->mismatch.chars[0]) {
        report("%.400s: %s", request->given.map, history->mismatch.chars);
        code = EXIT_CHECK_FAILED;
    }
    if (!run_pictures_end(&pictures, history, whole))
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
                                    ? run_and_save(request, history, &comparison, last_tick)
                                    : refuse(&error);
    history_destroy(history);
    inputs_free(&path);
    log_free(&comparison.log);
    interrupt_obey(interrupted());
    return code;
}
