#include "view/screen.h"

#include "base/numbers.h"
#include "base/printable.h"
#include "view/bars.h"
#include "view/inspector.h"
#include "view/plot.h"

#include <string.h>

struct screen screen_of(const struct world *world, const struct recorder *recorder,
                        const char *preset)
{
    return (struct screen){
        world->demo, preset, {.world = world, .recorder = recorder}, .focus = world->target};
}

enum { FEWEST_MAP_ROWS = 5 };

/* Takes rows for a panel from the foot of the stage, unless that would leave too little map. */
static bool take_rows(struct rect *stage, int rows, struct rect *panel)
{
    if (stage->height - rows < FEWEST_MAP_ROWS)
        return false;
    stage->height -= rows;
    *panel = (struct rect){stage->left, stage->top + stage->height, stage->width, rows};
    return true;
}

/* A rule's source goes beside the picture if there is room, and else takes most of the rows. */
static bool place_inspector(const struct screen *screen, struct rect *stage, struct rect *panel)
{
    enum { PLAIN_ROWS = 5, SOURCE_COLUMNS = 80, FEWEST_MAP_COLUMNS = 60 };
    if (!screen->demo->behaviours[0]->source)
        return take_rows(stage, PLAIN_ROWS, panel);
    if (stage->width < SOURCE_COLUMNS + FEWEST_MAP_COLUMNS)
        return take_rows(
            stage,
            max_int(min_int(stage->height * 13 / 20, stage->height - FEWEST_MAP_ROWS), PLAIN_ROWS),
            panel);
    stage->width -= SOURCE_COLUMNS;
    *panel = (struct rect){stage->left + stage->width, stage->top, SOURCE_COLUMNS, stage->height};
    return stage->height >= PLAIN_ROWS;
}

/* Returns what is left for the picture. */
static struct rect draw_panels(const struct screen *screen, struct view *view,
                               struct canvas *canvas, struct rect room)
{
    const struct world *world = screen->picture.world;
    const int tuner_rows =
        min_int(demo_param_count(screen->demo) + 2, max_int(room.height * 2 / 5, 3));
    struct rect stage = room, panel;
    if (screen->tuner && take_rows(&stage, tuner_rows, &panel))
        tuner_draw(canvas, panel, screen->tuner);
    if (screen->inspector && place_inspector(screen, &stage, &panel))
        inspector_draw(
            canvas, panel, view,
            (struct inspection){world, screen->inspector, screen->failure, screen->scale});
    if (screen->plot && take_rows(&stage, clamp_int(room.height / 4, 4, 7) * 2 - 1, &panel))
        plot_draw(canvas, panel, world, screen->plot);
    return stage;
}

static void draw_caption(const struct screen *screen, const struct view *view,
                         struct canvas *canvas, struct rect rect)
{
    const struct picture *picture = &screen->picture;
    const struct world *world = picture->world;
    const bool lesson_shown = bars_lesson(canvas, view, &world->map);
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
    pen_paragraph(canvas, rect, (struct style){INK_BRIGHT, NOTICE_GROUND, 0}, screen->notice);
    const char *rest = screen->notice, *cursor = screen->notice_cursor;
    for (int row = 0; cursor && rest <= cursor && row < rows; row++) {
        const int column = text_columns(text_of("%.*s", (int)(cursor - rest), rest).chars);
        text_wrap(&rest, rect.width - 2);
        if (cursor < rest)
            canvas_at(canvas, rect.left + 1 + column, rect.top + row)->style =
                (struct style){INK_BLACK, INK_BRIGHT, STANDOUT};
    }
}

void screen_compose(const struct screen *screen, struct view *view, struct canvas *canvas,
                    int columns, int rows)
{
    const struct world *world = screen->picture.world;
    const struct layout layout = bars_layout(columns, rows);
    canvas_reset(canvas, columns, rows);
    const struct rect stage = draw_panels(screen, view, canvas, layout.room);
    if (world) {
        camera_aim(&view->camera, &world->map, stage, screen->focus);
        picture_draw(view, canvas, &screen->picture);
        draw_caption(screen, view, canvas, layout.caption);
    }
    bars_title(canvas, layout.title, screen->demo, world, screen->preset);
    bars_status(canvas, layout.status, world, screen->badges);
    draw_hints(screen->hints, canvas, layout.keys);
    if (screen->help)
        help_draw(canvas, layout.room, screen->help, screen->demo);
    if (screen->notice)
        draw_notice(screen, canvas, layout.caption);
}
