#include "view/screen.h"

#include "base/numbers.h"
#include "base/printable.h"
#include "behaviours/demos.h"
#include "view/bars.h"
#include "view/inspector.h"
#include "view/plot.h"

#include <string.h>

struct screen screen_of(const struct world *world, const struct recorder *recorder,
                        const char *preset)
{
    struct screen screen = {world->demo, preset, .menu.hidden = world->demo->behaviours[0]->source,
                            .picture = {.world = world, .recorder = recorder},
                            .focus = world->target};
    for (; screen.menu.count < min_int(demo_count(), MOST_IN_MENU); screen.menu.count++)
        screen.menu.demos[screen.menu.count] = demo_at(screen.menu.count);
    return screen;
}

enum { FEWEST_MAP_ROWS = 5, PLAIN_ROWS = 5 };

/* Takes rows for a panel from the foot of the stage, unless that would leave too little map. */
static bool take_rows(struct rect *stage, int rows, struct rect *panel)
{
    if (stage->height - rows < FEWEST_MAP_ROWS)
        return false;
    stage->height -= rows;
    *panel = (struct rect){stage->left, stage->top + stage->height, stage->width, rows};
    return true;
}

/* A rule's source goes beside the picture if there is room, and else takes what the map can spare.
 */
static bool place_inspector(const struct screen *screen, struct rect *stage, struct rect *panel)
{
    enum { FEWEST_COLUMNS = 56, MOST_COLUMNS = 100, FEWEST_MAP_COLUMNS = 44 };
    if (!screen->demo->behaviours[0]->source)
        return take_rows(stage, PLAIN_ROWS, panel);
    const struct world *world = screen->picture.world;
    const int map_columns = world ? 2 * world->map.width + 2 : stage->width,
              map_rows = world ? max_int(world->map.height, FEWEST_MAP_ROWS) : stage->height;
    if (stage->width < FEWEST_COLUMNS + min_int(map_columns, FEWEST_MAP_COLUMNS)) {
        const int rows = stage->height - min_int(map_rows, divide_up(stage->height, 2));
        return take_rows(stage, max_int(rows, PLAIN_ROWS), panel);
    }
    const int columns = clamp_int(stage->width - min_int(map_columns, stage->width / 2),
                                  FEWEST_COLUMNS, MOST_COLUMNS);
    stage->width -= columns;
    *panel = (struct rect){stage->left + stage->width, stage->top, columns, stage->height};
    return stage->height >= PLAIN_ROWS;
}

/* The left and right halves, with a column between them. */
static void halve(struct rect whole, struct rect halves[static SIDES])
{
    const int width = (whole.width - 1) / 2;
    halves[LEFT] = (struct rect){whole.left, whole.top, width, whole.height};
    halves[RIGHT] = (struct rect){whole.left + whole.width - width, whole.top, width, whole.height};
}

/* Two go side by side if each has room for its lines, and else one above the other. */
static bool place_inspectors(const struct screen *screen, struct rect *stage,
                             struct rect panels[static SIDES])
{
    enum { NARROWEST = 70 };
    const bool wide = stage->width >= SIDES * NARROWEST;
    const bool source = screen->demo->behaviours[0]->source ||
                        screen->second->picture.world->demo->behaviours[0]->source;
    const int rows = !wide    ? SIDES * PLAIN_ROWS
                     : source ? max_int(stage->height / 2, PLAIN_ROWS)
                              : PLAIN_ROWS;
    struct rect both;
    if (!take_rows(stage, rows, &both))
        return false;
    halve(both, panels);
    for (int side = 0; !wide && side < SIDES; side++)
        panels[side] =
            (struct rect){both.left, both.top + side * PLAIN_ROWS, both.width, PLAIN_ROWS};
    return true;
}

static void draw_inspectors(const struct screen *screen, struct view *view, struct canvas *canvas,
                            struct rect *stage)
{
    const struct second_side *second = screen->second;
    struct rect panels[SIDES];
    if (!(second ? place_inspectors : place_inspector)(screen, stage, panels))
        return;
    inspector_draw(canvas, panels[LEFT], view,
                   (struct inspection){screen->picture.world, screen->inspector, screen->failure,
                                       screen->scale});
    if (!second)
        return;
    inspector_draw(canvas, panels[RIGHT], second->view,
                   (struct inspection){second->picture.world, second->probe, NULL, screen->scale});
    for (enum side side = 0; side < SIDES; side++)
        side_tag(canvas, panels[side], side);
}

static void draw_plots(const struct screen *screen, struct canvas *canvas, struct rect panel)
{
    const struct plot_totals first = {screen->picture.world, screen->plot};
    if (!screen->second) {
        plot_draw(canvas, panel, first, first);
        return;
    }
    const struct plot_totals second = {screen->second->picture.world, screen->second->series};
    struct rect halves[SIDES];
    halve(panel, halves);
    plot_draw(canvas, halves[LEFT], first, second);
    plot_draw(canvas, halves[RIGHT], second, first);
}

/* Returns what is left for the picture. */
static struct rect draw_panels(const struct screen *screen, struct view *view,
                               struct canvas *canvas, struct rect room)
{
    /* The plot shows what tuning does, so on a low screen each gives way to the other. */
    const bool both = screen->tuner && screen->plot;
    const int tuner_rows = min_int(demo_param_count(screen->demo) + 2,
                                   max_int(both ? room.height / 4 : room.height * 2 / 5, 3));
    const int plot_rows = clamp_int(room.height / (both ? 5 : 4), 4, 7) * 2 - 1;
    struct rect stage = room, panel;
    if (screen->tuner && take_rows(&stage, tuner_rows, &panel))
        tuner_draw(canvas, panel, screen->tuner);
    if (screen->inspector)
        draw_inspectors(screen, view, canvas, &stage);
    if (screen->plot && take_rows(&stage, plot_rows, &panel))
        draw_plots(screen, canvas, panel);
    return stage;
}

/* Returns how many agents differ, on the side where more do. */
static int draw_sides(const struct screen *screen, struct view *view, struct canvas *canvas,
                      struct rect stage)
{
    const struct picture *pictures[SIDES] = {&screen->picture, &screen->second->picture};
    struct view *views[SIDES] = {view, screen->second->view};
    struct rect halves[SIDES];
    int differing = 0;
    halve(stage, halves);
    canvas_fill(canvas, stage, GROUND_PANEL);
    for (enum side side = 0; side < SIDES; side++) {
        const struct world *world = pictures[side]->world;
        struct rect half = halves[side];
        side_heading(canvas, half, side, screen->second->labels[side].chars);
        half.top++;
        half.height = max_int(half.height - 1, 0);
        canvas_fill(canvas, half, GROUND_VOID);
        views[side]->camera.zoom = view->camera.zoom;
        camera_aim(&views[side]->camera, &world->map, half, screen->focus);
        picture_draw(views[side], canvas, pictures[side]);
        differing = max_int(differing, side_mark_differences(canvas, views[side], world,
                                                             pictures[SIDES - 1 - side]->world));
    }
    return differing;
}

static void draw_caption(const struct screen *screen, const struct view *view,
                         struct canvas *canvas, struct rect rect)
{
    const struct picture *picture = &screen->picture;
    const struct world *world = picture->world;
    const bool lesson_shown = bars_lesson(canvas, view, world);
    const struct agent agent =
        screen->stepping ? world_nearest(world, screen->focus, true) : (struct agent){0};
    const struct herd *sketched = picture->selected.herd;
    if (!sketched && picture->detailed && !demo_is_mix(world->demo))
        sketched = world->herds;
    struct pen pen = pen_on_row(canvas, rect, 0, GROUND_PANEL);
    if (screen->caption)
        pen_write(&pen, INK_ACCENT, "%s", screen->caption);
    else if (picture->overlay)
        overlay_legend(&pen, picture->overlay);
    else if (agent.herd)
        bars_agent(&pen, agent, screen->scale);
    else if (sketched && sketched->population->behaviour->sketch_legend)
        pen_write(&pen, INK_DIM, "%s", sketched->population->behaviour->sketch_legend);
    else
        bars_legend(canvas, rect, view, world, lesson_shown);
}

static void draw_hints(const char *const *hints, struct canvas *canvas, struct rect rect)
{
    struct pen pen = pen_on_row(canvas, rect, 0, GROUND_PANEL);
    for (; *hints; hints++) {
        if (!pen_fits(&pen, *hints))
            continue;
        const int key_length = (int)strcspn(*hints, " ");
        pen_write(&pen, INK_KEY, "%.*s", key_length, *hints);
        pen_write(&pen, INK_DIM, "%s   ", *hints + key_length);
    }
}

/* It takes the caption's place, and grows upwards if it must. */
static void draw_notice(const struct screen *screen, struct canvas *canvas, struct rect caption)
{
    enum { NOTICE_GROUND = 24 };
    const int rows = text_wrapped_rows(screen->notice, caption.width - 2);
    const struct rect rect = {caption.left, max_int(caption.top, 0) + 1 - rows, caption.width,
                              rows};
    pen_paragraph(canvas, rect, (struct style){INK_BRIGHT, NOTICE_GROUND, .emphasis = 0},
                  screen->notice);
    const char *rest = screen->notice, *cursor = screen->notice_cursor;
    for (int row = 0; cursor && rest <= cursor && row < rows; row++) {
        const int column = text_columns(text_of("%.*s", (int)(cursor - rest), rest).chars);
        text_wrap(&rest, rect.width - 2);
        if (cursor < rest)
            canvas_at(canvas, rect.left + 1 + column, rect.top + row)->style =
                (struct style){INK_BLACK, INK_BRIGHT, .emphasis = STANDOUT};
    }
}

void screen_compose(const struct screen *screen, struct view *view, struct canvas *canvas,
                    int columns, int rows)
{
    const struct world *world = screen->picture.world;
    const struct layout layout = bars_layout(columns, rows);
    canvas_reset(canvas, columns, rows);
    struct rect room = layout.room, caption = layout.caption, spare;
    const bool is_plain = !screen->second && !screen->inspector && !screen->tuner && !screen->plot;
    if (is_plain && bars_legend_rows(screen->demo, columns) > 1 && take_rows(&room, 1, &spare))
        caption = (struct rect){spare.left, spare.top, spare.width, 2};
    const struct rect stage = draw_panels(screen, view, canvas, room);
    if (world && screen->second) {
        side_legend(canvas, layout.caption, draw_sides(screen, view, canvas, stage), world,
                    screen->second->picture.world);
    } else if (world) {
        camera_aim(&view->camera, &world->map, stage, screen->focus);
        picture_draw(view, canvas, &screen->picture);
        draw_caption(screen, view, canvas, caption);
    }
    bars_title(canvas, layout.title, &screen->menu, screen->demo, world, screen->preset);
    bars_status(canvas, layout.status, world, screen->second ? screen->second->picture.world : NULL,
                screen->badges, screen->link_note);
    draw_hints(screen->hints, canvas, layout.keys);
    if (screen->help)
        help_draw(canvas, (struct rect){0, 0, columns, layout.status.top + 1}, screen->help,
                  screen->demo);
    if (screen->notice)
        draw_notice(screen, canvas, layout.caption);
}

void screen_compose_bare(const struct screen *screen, struct view *view, struct canvas *canvas,
                         int columns, int rows)
{
    canvas_reset(canvas, columns, rows);
    if (!screen->picture.world)
        return;
    camera_aim(&view->camera, &screen->picture.world->map, (struct rect){0, 0, columns, rows},
               screen->focus);
    picture_draw(view, canvas, &screen->picture);
    if (screen->notice)
        draw_notice(screen, canvas, (struct rect){0, rows - 1, columns, 1});
    if (screen->notice || !screen->caption || !*screen->caption)
        return;
    struct pen pen = {canvas, max_int((columns - text_columns(screen->caption)) / 2 - 1, 0),
                      rows - 1, columns};
    pen_write_styled(&pen, (struct style){INK_TEXT, GROUND_VOID, .emphasis = 0}, " %s ",
                     screen->caption);
}
