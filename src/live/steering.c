/* The keys that move through time and space, and look at things. */
#include "live/actions.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "live/work.h"

static void show_demo(struct workbench *bench, int index)
{
    workbench_show(bench, index);
    if (bench->slot->map_version != bench->map_version)
        workbench_request(bench, (struct job){.type = &catch_up_job});
}

ACTION(act_demo)
{
    if (nth < bench->slot_count)
        show_demo(bench, nth);
}

ACTION(act_next_demo)
{
    const int count = bench->slot_count;
    show_demo(bench, ((int)(bench->slot - bench->slots) + (nth == 0 ? 1 : count - 1)) % count);
}

enum { BY_CELLS, TO_CELL };

/* Moves the cursor if it is free, and else the target. */
static void steer(struct workbench *bench, const struct job *job)
{
    struct slot *slot = job->slot;
    const struct world *world = slot->shown->world;
    const struct cell from =
        job->amount == TO_CELL ? (struct cell){0, 0} : slot_cursor(slot, world);
    const struct cell cell = {clamp_int(from.x + job->cell.x, 0, world->map.width - 1),
                              clamp_int(from.y + job->cell.y, 0, world->map.height - 1)};
    if (slot->cursor_free) {
        slot->cursor = cell;
        slot->following = false;
    } else if (!cell_equal(cell, world->target) || world->settings.value[TARGET_SPEED] > 0) {
        workbench_input(bench, slot, (struct input){.type = INPUT_TARGET, .cell = cell}, "");
    }
}

static void request_steering(struct workbench *bench, int manner, struct cell cell)
{
    static const struct job_type steer_job = {"move", steer, .timing = AT_GOAL};
    const struct job job = {&steer_job, bench->slot, manner, .cell = cell};
    if (bench->slot->cursor_free && queue_is_empty(&bench->queue))
        steer(bench, &job);
    else
        workbench_request(bench, job);
}

ACTION(act_move)
{
    enum { FIRST_SHIFTED = 8, SHIFTED_CELLS = 5 };
    const struct cell unit = cell_step((struct cell){0, 0}, (enum direction)(nth % NO_DIRECTION));
    const int cells = nth >= FIRST_SHIFTED ? SHIFTED_CELLS : 1;
    request_steering(bench, BY_CELLS, (struct cell){unit.x * cells, unit.y * cells});
}

ACTION(act_click)
{
    const struct slot *slot = bench->slot;
    const bool on_right =
        slot->second.shown && rect_contains(slot->second.view.camera.stage, key.column, key.row);
    const struct camera *camera = on_right ? &slot->second.view.camera : &slot->view.camera;
    if (camera->grow > 0 &&
        rect_contains(camera_map_rect(camera, &slot->shown->world->map), key.column, key.row))
        request_steering(bench, TO_CELL, camera_cell(camera, key.column, key.row));
}

static void stroll(struct workbench *bench, const struct job *job)
{
    static const char news[] = "The target strolls until you move it.";
    struct slot *slot = job->slot;
    const float at_start = slot->started.value[TARGET_SPEED];
    const float speed = at_start > 0 ? at_start : demo_stroll_speed(slot->demo);
    if (slot->history->world->settings.value[TARGET_SPEED] > 0)
        workbench_say(bench, news);
    else
        workbench_input(bench, slot,
                        (struct input){.type = INPUT_SET, .param = TARGET_SPEED, .value = speed},
                        news);
}

const struct job_type stroll_job = {"stroll", stroll, .timing = AT_GOAL};

ACTION(act_pause)
{
    workbench_pause(bench, !bench->paused);
}

static void travel(struct workbench *bench, const struct job *job)
{
    struct history *history = job->slot->history;
    (void)bench;
    history_seek(history,
                 job->amount + min_int(history->goal, MAX_TICKS - max_int(job->amount, 0)));
}

static void request_travel(struct workbench *bench, int ticks)
{
    /* Going on must not abandon a slow tick, or a held key would never get past it. */
    static const struct job_type forward = {"go on", travel, .timing = FURTHER_ON},
                                 back = {"rewind", travel, .timing = AT_ANY_TICK};
    workbench_pause(bench, true);
    bench->play.step_count = bench->play.pause_at = 0;
    bench->play.guided = false;
    workbench_request(bench, (struct job){ticks > 0 ? &forward : &back, .amount = ticks});
}

ACTION(act_step)
{
    request_travel(bench, nth == 0 ? 1 : -1);
}

ACTION(act_jump)
{
    request_travel(bench, nth == 0 ? TICKS_PER_SECOND : -TICKS_PER_SECOND);
}

ACTION(act_to_start)
{
    request_travel(bench, -MAX_TICKS);
}

ACTION(act_speed)
{
    bench->tempo.doublings =
        clamp_int(bench->tempo.doublings + (nth % 2 == 0 ? 1 : -1), SLOWEST, FASTEST);
    tempo_restart(&bench->tempo, clock_now());
}

ACTION(act_zoom)
{
    bench->slot->view.camera.zoom += nth % 2 == 0 ? 1 : -1;
}

ACTION(act_senses)
{
    bench->detailed = !bench->detailed;
}

ACTION(act_analyse)
{
    analysis_overlay_show(bench, (enum showing)((bench->analysis.showing + 1) % SHOWINGS));
}

ACTION(act_plot)
{
    bench->plotting = !bench->plotting;
}

ACTION(act_unicode)
{
    bench->unicode = !bench->unicode && bench->unicode_possible;
    if (!bench->unicode_possible)
        workbench_say(bench, "Unicode needs a UTF-8 locale, such as LC_ALL=C.UTF-8.");
}

ACTION(act_cap)
{
    bench->cap_key_pressed = true;
}

ACTION(act_help)
{
    bench->helping = !bench->helping;
}

ACTION(act_give_up)
{
    workbench_say(bench, "Given up: %s.", work_progress(bench, clock_now()).chars);
    work_give_up(bench);
    bench->progress_shown = false;
}
