/* The keys that move through time and space, and look at things. */
#include "live/actions.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "live/work.h"

static void show_demo(struct workbench *bench, struct slot *slot)
{
    workbench_show(bench, slot);
    if (slot->map_version != bench->level.version)
        workbench_request(bench, (struct job){.type = &catch_up_job});
}

ACTION(act_demo)
{
    if (workbench_offered(bench, nth))
        show_demo(bench, workbench_offered(bench, nth));
}

ACTION(act_next_demo)
{
    const int count = bench->slot_count;
    struct slot *slot = bench->slot;
    do
        slot = &bench->slots[(slot - bench->slots + (nth == 0 ? 1 : count - 1)) % count];
    while (!workbench_offers(bench, slot));
    show_demo(bench, slot);
}

/* Moves the cursor if it is free, and else the target. */
static void steer_to(struct workbench *bench, struct slot *slot, struct cell cell)
{
    const struct world *world = slot->shown->world;
    cell = (struct cell){clamp_int(cell.x, 0, world->map.width - 1),
                         clamp_int(cell.y, 0, world->map.height - 1)};
    if (slot->cursor_free) {
        slot->cursor = cell;
        slot->following = false;
    } else if (!cell_equal(cell, world->target) || world->settings.value[TARGET_SPEED] > 0) {
        workbench_input(bench, slot, (struct input){.type = INPUT_TARGET, .cell = cell}, "");
    }
}

static void move_to(struct workbench *bench, const struct job *job)
{
    steer_to(bench, job->slot, job->cell);
}

static void move_by(struct workbench *bench, const struct job *job)
{
    const struct cell from = slot_cursor(job->slot, job->slot->shown->world);
    steer_to(bench, job->slot, (struct cell){from.x + job->cell.x, from.y + job->cell.y});
}

static const struct job_type move_to_job = {"move", AFTER_SEEK, .commit = move_to},
                             move_by_job = {"move", AFTER_SEEK, .commit = move_by};

static void request_steering(struct workbench *bench, const struct job_type *type, struct cell cell)
{
    const struct job job = {type, bench->slot, .cell = cell};
    if (bench->slot->cursor_free && queue_is_empty(&bench->queue))
        type->commit(bench, &job);
    else
        workbench_request(bench, job);
}

ACTION(act_move)
{
    enum { FIRST_SHIFTED = 8 };
    const struct cell unit = cell_step((struct cell){0, 0}, (enum direction)(nth % NO_DIRECTION));
    const int cells = nth >= FIRST_SHIFTED ? SHIFTED_CELLS : 1;
    request_steering(bench, &move_by_job, (struct cell){unit.x * cells, unit.y * cells});
}

ACTION(act_click)
{
    const struct slot *slot = bench->slot;
    const bool on_right =
        slot->second.shown && rect_contains(slot->second.view.camera.stage, key.column, key.row);
    const struct camera *camera = on_right ? &slot->second.view.camera : &slot->view.camera;
    if (camera->grow > 0 &&
        rect_contains(camera_map_rect(camera, &slot->shown->world->map), key.column, key.row))
        request_steering(bench, &move_to_job, camera_cell(camera, key.column, key.row));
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

const struct job_type stroll_job = {"stroll", AFTER_SEEK, .commit = stroll};

ACTION(act_pause)
{
    if (bench->playback.paused)
        workbench_pause(bench, false);
    else
        play_pause(bench);
}

static void travel(struct workbench *bench, const struct job *job)
{
    struct history *history = job->slot->history;
    bench->play.seek = NO_BEAT_SEEK;
    history_seek(history, job->ticks + min_int(history->goal, MAX_TICKS - max_int(job->ticks, 0)));
}

static void request_travel(struct workbench *bench, int ticks)
{
    /* Going on must not abandon a slow tick, or a held key would never get past it. */
    static const struct job_type forward = {"go on", DURING_SEEK, .commit = travel},
                                 back = {"rewind", REPLACES_SEEK, .commit = travel};
    workbench_pause(bench, true);
    bench->play.step_count = 0;

    workbench_request(bench, (struct job){ticks > 0 ? &forward : &back, .ticks = ticks});
}

ACTION(act_step)
{
    request_travel(bench, nth == 0 ? 1 : -1);
}

ACTION(act_jump)
{
    const int second = demo_has_turns(bench->slot->demo) ? TURNS_PER_SECOND : TICKS_PER_SECOND;
    request_travel(bench, nth == 0 ? second : -second);
}

ACTION(act_to_start)
{
    request_travel(bench, -MAX_TICKS);
}

ACTION(act_speed)
{
    bench->playback.tempo.doublings =
        clamp_int(bench->playback.tempo.doublings + (nth % 2 == 0 ? 1 : -1), SLOWEST, FASTEST);
    tempo_restart(&bench->playback.tempo, clock_now());
}

ACTION(act_zoom)
{
    bench->slot->view.camera.zoom += nth % 2 == 0 ? 1 : -1;
}

ACTION(act_senses)
{
    bench->toggles.senses = !bench->toggles.senses;
}

ACTION(act_analyse)
{
    analysis_overlay_show(bench, (enum showing)((bench->analysis.showing + 1) % SHOWINGS));
}

ACTION(act_plot)
{
    bench->toggles.plot = !bench->toggles.plot;
}

ACTION(act_unicode)
{
    bench->toggles.unicode = !bench->toggles.unicode && bench->toggles.unicode_possible;
    if (!bench->toggles.unicode_possible)
        workbench_say(bench, "Unicode needs a UTF-8 locale, such as LC_ALL=C.UTF-8.");
}

ACTION(act_cap)
{
    bench->requests.next_cap = true;
}

ACTION(act_help)
{
    bench->toggles.help = !bench->toggles.help;
}

ACTION(act_give_up)
{
    workbench_say(bench, "Given up: %s.", work_progress(bench, clock_now()).chars);
    work_give_up(bench);
    bench->progress_shown = false;
}
