#include "live/screen.h"

#include "base/numbers.h"
#include "base/printable.h"
#include "live/keymap.h"
#include "view/bars.h"
#include "view/panels.h"
#include "view/plot.h"

#include <string.h>

/* Takes rows for a panel from the foot of the stage, unless that would leave too little map. */
static bool take_rows(struct rect *stage, int rows, struct rect *panel)
{
    enum { FEWEST_MAP_ROWS = 5 };
    if (stage->height - rows < FEWEST_MAP_ROWS)
        return false;
    stage->height -= rows;
    *panel = (struct rect){stage->left, stage->top + stage->height, stage->width, rows};
    return true;
}

static void draw_tuner(const struct workbench *bench, struct canvas *canvas, struct rect rect)
{
    const struct slot *slot = bench->slot;
    const struct tuning tuning = {slot->demo,          slot_as_it_is(slot).settings,
                                  slot_defaults(slot), slot->started,
                                  slot->chosen_param,  bench->typed_value.chars};
    tuner_draw(canvas, rect, &tuning);
}

/* Returns what is left for the picture. */
static struct rect draw_panels(const struct workbench *bench, struct canvas *canvas,
                               struct rect room)
{
    enum { INSPECTOR_ROWS = 5 };
    const struct history *history = bench->slot->history;
    const int tuner_rows =
        min_int(demo_param_count(bench->slot->demo) + 2, max_int(room.height * 2 / 5, 3));
    struct rect stage = room, panel;
    if (bench->tuning && take_rows(&stage, tuner_rows, &panel))
        draw_tuner(bench, canvas, panel);
    if (history->probe.kind && take_rows(&stage, INSPECTOR_ROWS, &panel))
        inspector_draw(canvas, panel, history);
    if (bench->plotting && take_rows(&stage, clamp_int(room.height / 4, 4, 7) * 2 - 1, &panel))
        plot_draw(canvas, panel, history);
    return stage;
}

static void draw_caption(struct workbench *bench, struct canvas *canvas, struct rect rect)
{
    struct slot *slot = bench->slot;
    const struct world *world = slot_world(slot);
    const bool lesson_shown = bars_lesson(canvas, &slot->view, &world->map);
    const bool stepping = bench->paused && !slot->history->probe.kind;
    const struct agent agent =
        stepping ? world_nearest(world, slot->cursor, true) : (struct agent){0};
    const struct herd *sketched = slot_inspected(slot).herd;
    if (!sketched && bench->detailed && !demo_is_mix(world->demo))
        sketched = world->herds;
    struct pen pen = pen_on_row(canvas, rect, 0, GROUND_PANEL);
    if (bench->findings.showing != SHOW_NOTHING) {
        findings_legend(&bench->findings, &pen);
    } else if (agent.herd) {
        bars_agent(&pen, agent);
    } else if (sketched && sketched->population->behaviour->sketch_legend) {
        pen_write(&pen, INK_DIM, "%s", sketched->population->behaviour->sketch_legend);
    } else {
        bars_legend(canvas, rect, &slot->view, world, lesson_shown);
    }
}

static void draw_status(const struct workbench *bench, struct canvas *canvas, struct rect rect)
{
    const struct slot *slot = bench->slot;
    const struct history *history = slot->history;
    const struct tempo *tempo = &bench->tempo;
    const bool running = workbench_running(bench), behind = running && tempo->real_speed > 0;
    struct text speed = tempo->doublings < 0 ? text_of("x1/%d", 1 << -tempo->doublings)
                                             : text_of("x%d", 1 << tempo->doublings);
    if (behind)
        text_add(&speed, ", real x%.2g", tempo->real_speed);
    const struct text future = text_of("of %d", history->scene.end.tick);
    const struct text cursor = text_of("cursor %d,%d", slot->cursor.x, slot->cursor.y);
    const struct text seeking = text_of("going to %d", history->goal);
    const struct {
        bool shown;
        const char *text;
    } candidates[] = {
        {bench->paused, "PAUSED"},
        {history_seeking(history), seeking.chars},
        {history->scene.end.tick > history->world->tick, future.chars},
        {behind || tempo->doublings != 0, speed.chars},
        {running && bench->frames_held, "frames held back"},
        {slot->cursor_free && !slot->following, cursor.chars},
    };
    const char *badges[COUNT_OF(candidates) + 1] = {0};
    for (int i = 0, count = 0; i < COUNT_OF(candidates); i++)
        if (candidates[i].shown)
            badges[count++] = candidates[i].text;
    bars_status(canvas, rect, history->world, badges);
}

/* The first word of a hint is its key. */
static void draw_hints(const struct workbench *bench, struct canvas *canvas, struct rect rect)
{
    struct pen pen = pen_on_row(canvas, rect, 0, GROUND_PANEL);
    for (const struct binding *binding = keymap; binding->act; binding++) {
        const char *hint = bench->paused ? binding->paused_hint : binding->hint;
        const bool lent = binding->act == act_move && (bench->slot->cursor_free || bench->tuning);
        if (!hint || lent || !pen_fits(&pen, hint))
            continue;
        const int key_length = (int)strcspn(hint, " ");
        pen_write(&pen, INK_KEY, "%.*s", key_length, binding_text(hint).chars);
        pen_write(&pen, INK_DIM, "%s   ", hint + key_length);
    }
}

static void draw_help(struct canvas *canvas, struct rect room, const struct demo *demo)
{
    enum { COLUMN_WIDTH = 39, LABEL_WIDTH = 12 };
    int entries = 0;
    for (const struct binding *binding = keymap; binding->act; binding++)
        entries += binding->label != NULL;
    const int columns = clamp_int(room.width / COLUMN_WIDTH, 1, 2),
              rows = max_int(divide_up(entries, columns), 1);
    const int width = min_int(columns * COLUMN_WIDTH + 2, room.width),
              height = min_int(rows + 5, room.height);
    const struct rect box = {room.left + (room.width - width) / 2,
                             room.top + (room.height - height) / 2, width, height};
    const struct rect body = panel_open(canvas, box, "Keys", "man scurry has more  Esc close");
    int entry = 0;
    for (const struct binding *binding = keymap; binding->act; binding++) {
        if (!binding->label)
            continue;
        struct pen pen = {canvas, body.left + 1 + entry / rows * (COLUMN_WIDTH + 1),
                          body.top + 1 + entry % rows, body.left + body.width};
        entry++;
        if (pen.row >= body.top + body.height)
            continue;
        pen_write(&pen, INK_KEY, "%-*s", LABEL_WIDTH, binding_text(binding->label).chars);
        pen_write(&pen, INK_TEXT, "%s", binding->help);
    }
    if (body.height >= rows + 3) {
        struct pen pen = pen_on_row(canvas, body, rows + 2, GROUND_PANEL);
        pen_write(&pen, INK_ACCENT, "%s: %s.", demo_name(demo), demo_motto(demo));
    }
}

/* A prompt or a message takes the caption's place, and grows upwards if it must. */
static void draw_notice(const struct workbench *bench, struct canvas *canvas, struct rect caption)
{
    enum { NOTICE_GROUND = 24 };
    const struct text text =
        bench->prompt.subject != NOT_ASKING ? prompt_text(bench) : bench->message;
    const int rows = text_wrapped_rows(text.chars, caption.width - 2);
    pen_paragraph(
        canvas,
        (struct rect){caption.left, max_int(caption.top, 0) + 1 - rows, caption.width, rows},
        (struct style){INK_BRIGHT, NOTICE_GROUND, 0}, text.chars);
}

void screen_draw(struct workbench *bench, struct canvas *canvas, int columns, int rows)
{
    struct slot *slot = bench->slot;
    const struct history *history = slot->history;
    const struct layout layout = bars_layout(columns, rows);
    const struct cell cursor = slot_cursor(slot);
    const struct picture picture = {
        .world = history->world,
        .recorder = &history->recorder,
        .overlay = findings_overlay(&bench->findings),
        .selected = slot_inspected(slot),
        .cursor = slot->cursor_free && !slot->following ? &cursor : NULL,
        .detailed = bench->detailed,
    };
    canvas->unicode = bench->unicode;
    canvas_reset(canvas, columns, rows);
    camera_aim(&slot->view.camera, &history->world->map, draw_panels(bench, canvas, layout.room),
               cursor);
    picture_draw(&slot->view, canvas, &picture);
    bars_title(canvas, layout.title, &history->scene);
    draw_caption(bench, canvas, layout.caption);
    draw_status(bench, canvas, layout.status);
    draw_hints(bench, canvas, layout.keys);
    if (bench->helping)
        draw_help(canvas, layout.room, slot->demo);
    draw_notice(bench, canvas, layout.caption);
    bench->changed = false;
}
