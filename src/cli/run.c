/* scurry run DEMO [MAP], and scurry run SCENE */
#include "cli/opening.h"

#include "base/interrupt.h"
#include "base/printable.h"
#include "cli/csv.h"
#include "history/history.h"
#include "view/bars.h"

static void print_screen(const struct history *history, int columns, int rows)
{
    const struct world *world = history->world;
    const struct layout layout = bars_layout(columns, rows);
    struct canvas canvas = {0};
    struct view view = {0};
    canvas_reset(&canvas, columns, rows);
    camera_aim(&view.camera, &world->map, layout.room, world->target);
    picture_draw(&view, &canvas, &(struct picture){.world = world, .recorder = &history->recorder});
    bars_title(&canvas, layout.title, &history->scene);
    bars_legend(&canvas, layout.caption, &view, world, bars_lesson(&canvas, &view, &world->map));
    bars_status(&canvas, layout.status, world, (const char *[]){NULL});
    canvas_print(&canvas, stdout);
    view_free(&view);
    canvas_free(&canvas);
}

static void print_tick(const struct request *request, const struct world *world)
{
    if (request->trace)
        trace_rows(stdout, world, request->hash);
    else
        puts(totals_row(world, request->hash).chars);
}

static void simulate(const struct request *request, struct history *history, int last_tick)
{
    const struct world *world = history->world;
    const bool csv = request->screen_columns == 0;
    if (csv && request->trace)
        trace_header(stdout, request->hash);
    else if (csv)
        puts(totals_header(world->demo, request->hash).chars);

    for (const char *told = NULL;; history_step(history)) {
        const bool last = world->tick == last_tick || history->mismatch.chars[0] || interrupted() ||
                          ferror(stdout);
        if (csv && (last || world->tick % request->every == 0))
            print_tick(request, world);
        const char *notice = world_notice(world);
        if (notice && notice != told)
            report("tick %d: %s", world->tick, notice);
        told = notice;
        if (last)
            break;
        if (!csv && last_tick - world->tick <= MAX_TRAIL_TICKS + 1)
            history->keeping |= KEEP_TRAILS;
    }
    if (!csv)
        print_screen(history, request->screen_columns, request->screen_rows);
}

static struct history *open_history(const struct request *request, int *last_tick,
                                    struct text *error)
{
    const unsigned keeping = request->live.save ? KEEP_CHECKS : 0;
    struct scene scene;
    struct text note;
    if (!open_operand(request, &scene, &note)) {
        *error = note;
        return NULL;
    }
    *last_tick = scene.demo && !request->has_ticks ? scene.end.tick : request->ticks;
    if (scene.demo)
        return history_replay(&scene, keeping, error);
    if (!prepare_run(request, request_demo(request), &scene, error))
        return NULL;
    struct history *history = history_begin(&scene, keeping, error);
    if (history && note.chars[0])
        report("%s", note.chars);
    return history;
}

enum exit_code command_run(const struct request *request)
{
    const char *save = request->live.save;
    struct text error;
    if (request->screen_columns > 0 && (request->trace || request->hash))
        return refuse(&(struct text){
            "--screen prints a picture in place of CSV; leave out --trace and --hash"});
    int last_tick = 0;
    struct history *history = open_history(request, &last_tick, &error);
    if (!history)
        return refuse(&error);

    if (save)
        interrupt_defer();
    simulate(request, history, last_tick);
    enum exit_code code = EXIT_OK;
    if (history->mismatch.chars[0]) {
        report("%.400s: %s", request->recipe.map, history->mismatch.chars);
        code = EXIT_CHECK_FAILED;
    }
    /* A replay that stops early, unasked, must not cut short the file that it came from. */
    const bool with_future =
        save && !request->has_ticks && recipe_came_from(&request->recipe, save);
    if (save && !history_save(history, save, with_future, &error))
        code = refuse(&error);
    history_destroy(history);
    interrupt_obey(interrupted());
    return code;
}
