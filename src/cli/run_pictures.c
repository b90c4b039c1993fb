#include "cli/run_pictures.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "base/numbers.h"
#include "base/printable.h"
#include "view/screen_svg.h"

#include <stdlib.h>

enum { TICKS_PER_FRAME = TICKS_PER_SECOND / 30 };
enum { USUAL_COLUMNS = 80, USUAL_ROWS = 24, WIDEST = 160, TALLEST = 64, BAR_ROWS = 4 };

bool run_pictures_begin(struct run_pictures *pictures, const struct request *request,
                        const struct log *ghosts, int last_tick, struct text *error)
{
    *pictures = (struct run_pictures){.request = request, .ghosts = ghosts, .last_tick = last_tick};
    if (!request->output.svg && !request->output.record)
        return true;
    interrupt_defer(); /* so that no draft is left behind */
    pictures->command = request_command_line(request);
    if (!request->output.record)
        return true;
    pictures->cast = cast_open(request->output.record, pictures->command, true, error);
    if (!pictures->cast)
        free(pictures->command);
    return pictures->cast;
}

static struct screen screen_of_run(const struct history *history, const struct log *ghosts)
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

/* --screen, or else the size that is given here. */
static struct screen_size size_or(const struct run_pictures *pictures, int columns, int rows)
{
    const struct screen_size asked = pictures->request->output.screen;
    return asked.columns > 0 ? asked : (struct screen_size){columns, rows};
}

static const struct canvas *draw(struct run_pictures *pictures, const struct history *history)
{
    const struct screen_size size = size_or(pictures, USUAL_COLUMNS, USUAL_ROWS);
    const struct screen screen = screen_of_run(history, pictures->ghosts);
    screen_compose(&screen, &pictures->view, &pictures->canvas, size.columns, size.rows);
    return &pictures->canvas;
}

void run_pictures_tick(struct run_pictures *pictures, struct history *history)
{
    const int tick = history->world->tick;
    const struct output_request *output = &pictures->request->output;
    const bool draws_last_tick = output->svg || output->screen.columns > 0;
    if (pictures->cast || (draws_last_tick && pictures->last_tick - tick <= MAX_TRAIL_TICKS + 1))
        history->keeping |= KEEP_TRAILS;
    if (pictures->cast && tick % TICKS_PER_FRAME == 0)
        cast_frame(pictures->cast, draw(pictures, history), seconds_at(history));
}

static bool save_cast(struct run_pictures *pictures, const struct history *history)
{
    struct text error;
    if (history->world->tick % TICKS_PER_FRAME != 0)
        cast_frame(pictures->cast, draw(pictures, history), seconds_at(history));
    return report_unless(cast_close(pictures->cast, seconds_at(history), &error), &error);
}

static bool save_screen(const struct run_pictures *pictures, const struct history *history)
{
    const struct request *request = pictures->request;
    const struct world *world = history->world;
    struct draft draft;
    struct text error;
    if (!draft_open(&draft, request->output.svg, &error))
        return report_unless(false, &error);
    const struct text title = text_of("Tick %d of %s, in %s", world->tick, demo_name(world->demo),
                                      map_short_name(&world->map));
    const struct screen_size size =
        size_or(pictures, clamp_int(2 * world->map.width, USUAL_COLUMNS, WIDEST),
                clamp_int(world->map.height + BAR_ROWS, USUAL_ROWS, TALLEST));
    const struct screen screen = screen_of_run(history, pictures->ghosts);
    screen_svg(draft.stream, &screen, size.columns, size.rows,
               &(struct svg_words){title.chars, "", .command = pictures->command});
    return report_unless(draft_commit(&draft, &error), &error);
}

/* False if any file was wanted. */
static bool abandon(struct run_pictures *pictures)
{
    const char *const paths[] = {pictures->request->output.svg, pictures->request->output.record};
    for (int i = 0; i < COUNT_OF(paths); i++)
        if (paths[i])
            report("the run was cut short, so %.400s was not written", paths[i]);
    if (pictures->cast)
        cast_discard(pictures->cast);
    return !pictures->command;
}

bool run_pictures_end(struct run_pictures *pictures, const struct history *history, bool whole)
{
    if (whole && pictures->request->output.screen.columns > 0)
        canvas_print(draw(pictures, history), stdout);
    bool saved;
    if (!whole ||
        (history->world->tick < pictures->last_tick && (interrupted() || ferror(stdout)))) {
        saved = abandon(pictures);
    } else {
        saved = !pictures->cast || save_cast(pictures, history);
        saved &= !pictures->request->output.svg || save_screen(pictures, history);
    }
    view_free(&pictures->view);
    canvas_free(&pictures->canvas);
    free(pictures->command);
    return saved;
}
