#include "cli/run_filming.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "base/numbers.h"
#include "base/printable.h"
#include "view/screen_svg.h"

#include <stdlib.h>

enum { TICKS_PER_FRAME = TICKS_PER_SECOND / 30 };
enum { USUAL_COLUMNS = 80, USUAL_ROWS = 24, WIDEST = 160, TALLEST = 64, BAR_ROWS = 4 };

bool filming_begin(struct filming *filming, const struct request *request, const struct log *ghosts,
                   int last_tick, struct text *error)
{
    *filming = (struct filming){.request = request, .ghosts = ghosts, .last_tick = last_tick};
    if (!request->output.svg && !request->output.record)
        return true;
    interrupt_defer(); /* so that no draft is left behind */
    filming->command = request_command_line(request);
    if (!request->output.record)
        return true;
    filming->cast = cast_open(request->output.record, filming->command, true, error);
    if (!filming->cast)
        free(filming->command);
    return filming->cast;
}

struct screen screen_of_run(const struct history *history, const struct log *ghosts)
{
    struct screen screen =
        screen_of(history->world, &history->recorder, history->scene.setup.preset);
    screen.picture.ghosts = ghosts;
    return screen;
}

static double seconds_at(const struct history *history)
{
    return (double)history->world->tick / TICKS_PER_SECOND;
}

static void shoot(struct filming *filming, const struct history *history)
{
    const struct request *request = filming->request;
    const bool sized = request->output.screen.columns > 0;
    const struct screen screen = screen_of_run(history, filming->ghosts);
    screen_compose(&screen, &filming->view, &filming->canvas,
                   sized ? request->output.screen.columns : USUAL_COLUMNS,
                   sized ? request->output.screen.rows : USUAL_ROWS);
    cast_frame(filming->cast, &filming->canvas, seconds_at(history));
}

void filming_tick(struct filming *filming, struct history *history)
{
    const int tick = history->world->tick;
    if (filming->cast ||
        (filming->request->output.svg && filming->last_tick - tick <= MAX_TRAIL_TICKS + 1))
        history->keeping |= KEEP_TRAILS;
    if (filming->cast && tick % TICKS_PER_FRAME == 0)
        shoot(filming, history);
}

static bool save_cast(struct filming *filming, const struct history *history)
{
    struct text error;
    if (history->world->tick % TICKS_PER_FRAME != 0)
        shoot(filming, history);
    return report_unless(cast_close(filming->cast, seconds_at(history), &error), &error);
}

static bool save_screen(const struct filming *filming, const struct history *history)
{
    const struct request *request = filming->request;
    const struct world *world = history->world;
    struct draft draft;
    struct text error;
    if (!draft_open(&draft, request->output.svg, &error))
        return report_unless(false, &error);
    const struct text title = text_of("Tick %d of %s, in %s", world->tick, demo_name(world->demo),
                                      map_short_name(&world->map));
    const bool sized = request->output.screen.columns > 0;
    const struct screen screen = screen_of_run(history, filming->ghosts);
    screen_svg(draft.stream, &screen,
               sized ? request->output.screen.columns
                     : clamp_int(2 * world->map.width, USUAL_COLUMNS, WIDEST),
               sized ? request->output.screen.rows
                     : clamp_int(world->map.height + BAR_ROWS, USUAL_ROWS, TALLEST),
               &(struct svg_words){title.chars, "", .command = filming->command});
    return report_unless(draft_commit(&draft, &error), &error);
}

static bool abandon(struct filming *filming)
{
    const char *const paths[] = {filming->request->output.svg, filming->request->output.record};
    for (int i = 0; i < COUNT_OF(paths); i++)
        if (paths[i])
            report("the run was cut short, so %.400s was not written", paths[i]);
    if (filming->cast)
        cast_discard(filming->cast);
    return false;
}

bool filming_end(struct filming *filming, const struct history *history, bool whole)
{
    if (!filming->command)
        return true;
    bool saved;
    if (!whole ||
        (history->world->tick < filming->last_tick && (interrupted() || ferror(stdout)))) {
        saved = abandon(filming);
    } else {
        saved = !filming->cast || save_cast(filming, history);
        saved &= !filming->request->output.svg || save_screen(filming, history);
    }
    view_free(&filming->view);
    canvas_free(&filming->canvas);
    free(filming->command);
    return saved;
}
