#include "view/storyboard.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "sim/state.h"
#include "view/bars.h"
#include "view/way.h"

enum { MOST_MOVES = 10, FEWEST_COLUMNS = 24, MOST_COLUMNS = 78, MOST_ROWS = 24, GAP = 2 };

/* A picture ends at a wait, as the enemies will have moved on. */
static int picture_end(const struct solution *way, int first, int beat)
{
    const int last = min_int(way_leg_end(way, first), first + MOST_MOVES);
    int end = first + 1;
    while (end < last && solution_wait(way, end, 0, beat) == 0)
        end++;
    return end;
}

/* To just before the inputs of a tick. The search has played the way, so no step fails. */
static void record_until(struct replay *replay, struct recorder *recorder, int tick)
{
    while (replay->world->tick < tick && replay_apply_due(replay, &(struct text){0}) &&
           recorder_step(recorder, replay->world, NULL))
        continue;
}

static void draw_picture(struct canvas *canvas, struct rect rect, struct view *view,
                         const struct picture *picture, int waits)
{
    struct pen pen = pen_on_row(canvas, rect, 0, GROUND_BAR);
    pen_write(&pen, INK_BRIGHT, "tick %d", picture->world->tick);
    if (waits > 0)
        pen_write(&pen, INK_ACCENT, ", waited %d", waits);
    view->camera = (struct camera){0};
    const struct rect stage = {rect.left, rect.top + 1, rect.width, rect.height - 1};
    camera_aim(&view->camera, &picture->world->map, stage,
               picture->way->moves[picture->way->count / 2].from);
    picture_draw(view, canvas, picture);
}

void storyboard_draw(const struct world *start, const struct solution *way, struct canvas *canvas,
                     int columns)
{
    const int width =
                  min_int(clamp_int(2 * start->map.width, FEWEST_COLUMNS, MOST_COLUMNS), columns),
              height = min_int(start->map.height, MOST_ROWS) + 1,
              across = (columns + GAP) / (width + GAP);
    int count = 0;
    for (int first = 0; first < way->count; first = picture_end(way, first, start->beat))
        count++;
    canvas_reset(canvas, columns, divide_up(count, across) * (height + 1) + 1);

    struct replay replay = {world_clone(start), &way->inputs, 0};
    struct recorder *recorder = allocate(1, sizeof *recorder);
    struct view view = {0};
    for (int i = 0, first = 0; i < count; i++) {
        const struct solution part = {way->moves + first,
                                      .count = picture_end(way, first, start->beat) - first};
        record_until(&replay, recorder, part.moves->tick);
        draw_picture(
            canvas,
            (struct rect){i % across * (width + GAP), i / across * (height + 1), width, height},
            &view, &(struct picture){replay.world, recorder, .way = &part},
            solution_wait(way, first, start->tick, start->beat));
        first += part.count;
    }
    bars_legend(canvas, (struct rect){0, canvas->height - 1, columns, 1}, &view, start, true);
    view_free(&view);
    recorder_free(recorder);
    free(recorder);
    world_destroy(replay.world);
}
