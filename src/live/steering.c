/* The keys that move through time and space, and look at things. */
#include "live/actions.h"

#include "base/clock.h"
#include "base/numbers.h"

static void show_demo(struct workbench *bench, int index)
{
    struct text error;
    if (index < demo_count && !workbench_show(bench, &demos[index], &error))
        workbench_say(bench, "Cannot show %s: %s.", demo_name(&demos[index]), error.chars);
}

ACTION(act_demo)
{
    show_demo(bench, nth);
}

ACTION(act_next_demo)
{
    show_demo(bench,
              ((int)(bench->slot - bench->slots) + (nth == 0 ? 1 : demo_count - 1)) % demo_count);
}

/* Moves the cursor if it is free, and else the target. */
static void steer_to(struct workbench *bench, struct cell cell)
{
    struct slot *slot = bench->slot;
    const struct world *world = slot_world(slot);
    cell = (struct cell){clamp_int(cell.x, 0, world->map.width - 1),
                         clamp_int(cell.y, 0, world->map.height - 1)};
    if (slot->cursor_free) {
        slot->cursor = cell;
        slot->following = false;
    } else if (!cell_equal(cell, world->target) || world->settings.value[TARGET_SPEED] > 0) {
        workbench_input(bench, (struct input){.type = INPUT_TARGET, .cell = cell});
    }
}

ACTION(act_move)
{
    enum { FIRST_SHIFTED = 8, SHIFTED_CELLS = 5 };
    if (!bench->slot->cursor_free)
        history_settle(bench->slot->history);
    struct cell cell = slot_cursor(bench->slot);
    for (int i = 0; i < (nth >= FIRST_SHIFTED ? SHIFTED_CELLS : 1); i++)
        cell = cell_step(cell, (enum direction)(nth % NO_DIRECTION));
    steer_to(bench, cell);
}

ACTION(act_click)
{
    const struct camera *camera = &bench->slot->view.camera;
    if (camera->grow > 0 &&
        rect_contains(camera_map_rect(camera, &slot_world(bench->slot)->map), key.column, key.row))
        steer_to(bench, camera_cell(camera, key.column, key.row));
}

ACTION(act_stroll)
{
    const struct slot *slot = bench->slot;
    history_settle(slot->history);
    const float at_start = slot->started.value[TARGET_SPEED];
    const float speed = at_start > 0 ? at_start : demo_stroll_speed(slot->demo);
    if (slot_world(slot)->settings.value[TARGET_SPEED] == 0)
        workbench_input(bench,
                        (struct input){.type = INPUT_SET, .param = TARGET_SPEED, .value = speed});
    workbench_say(bench, "The target strolls until you move it.");
}

ACTION(act_cursor)
{
    slot_cursor(bench->slot);
    bench->slot->cursor_free = !bench->slot->cursor_free;
    bench->slot->following = false;
}

ACTION(act_pause)
{
    workbench_pause(bench, !bench->paused);
}

static void travel(struct workbench *bench, int ticks)
{
    struct history *history = bench->slot->history;
    workbench_pause(bench, true);
    if (ticks > 0)
        history->goal = min_int(history->goal, MAX_TICKS - ticks) + ticks;
    else if (history->goal > 0)
        history_rewind(history, history->goal + ticks);
}

ACTION(act_step)
{
    travel(bench, nth == 0 ? 1 : -1);
}

ACTION(act_jump)
{
    travel(bench, nth == 0 ? TICKS_PER_SECOND : -TICKS_PER_SECOND);
}

ACTION(act_to_start)
{
    travel(bench, -bench->slot->history->goal);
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
    findings_cycle(&bench->findings);
}

ACTION(act_plot)
{
    bench->plotting = !bench->plotting;
    bench->tuning = false; /* a small screen has no room for both */
}

ACTION(act_unicode)
{
    bench->unicode = !bench->unicode && bench->unicode_possible;
    if (!bench->unicode_possible)
        workbench_say(bench, "Unicode needs a UTF-8 locale, such as LC_ALL=C.UTF-8.");
}

ACTION(act_escape)
{
    if (bench->helping)
        bench->helping = false;
    else if (bench->slot->history->probe.kind || bench->slot->cursor_free)
        inspector_close(bench);
    else if (bench->plotting)
        bench->plotting = false;
    else
        findings_hide(&bench->findings);
}

ACTION(act_help)
{
    bench->helping = !bench->helping;
}
