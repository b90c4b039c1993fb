#include "view/sides.h"

#include "base/numbers.h"
#include "sim/difference.h"
#include "view/pen.h"

enum { DIFFERENT_GROUND = 53 };

static void write_name(struct pen *pen, enum side side)
{
    pen_write_styled(
        pen, (struct style){INK_BLACK, side == LEFT ? INK_KEY : INK_ACCENT, .emphasis = STANDOUT},
        " %-5s ", side == LEFT ? "left" : "right");
}

void side_heading(struct canvas *canvas, struct rect rect, enum side side, const char *label)
{
    struct pen pen = pen_on_row(canvas, rect, 0, GROUND_PANEL);
    write_name(&pen, side);
    pen_write(&pen, INK_BRIGHT, " %s", label);
}

void side_tag(struct canvas *canvas, struct rect panel, enum side side)
{
    enum { NAME_COLUMNS = 7 };
    const int right = panel.left + panel.width;
    write_name(&(struct pen){canvas, right - NAME_COLUMNS, panel.top + 1, right}, side);
}

int side_mark_differences(struct canvas *canvas, const struct view *view, const struct world *world,
                          const struct world *other)
{
    const struct brush brush = {canvas, &view->camera, &world->map};
    int count = 0;
    for (struct agent agent = {0}; (agent = difference_next(world, other, agent)).herd; count++) {
        if (view->densest > 0 || cell_equal(herd_cell(agent.herd, agent.index), world->target))
            continue;
        const struct screen_point point =
            camera_point(&view->camera, camera_tip(agent.herd->x[agent.index]),
                         camera_tip(agent.herd->y[agent.index]));
        struct spot *spot = brush_at(&brush, floor_int(point.column), floor_int(point.row));
        if (!(spot->style.emphasis & STANDOUT))
            spot->style =
                (struct style){spot->style.ink, DIFFERENT_GROUND, .emphasis = BOLD | STANDOUT};
    }
    return count;
}

void side_legend(struct canvas *canvas, struct rect rect, int differing, const struct world *left,
                 const struct world *right)
{
    struct pen pen = pen_on_row(canvas, rect, 0, GROUND_PANEL);
    const int agents = max_int(world_agent_count(left), world_agent_count(right));
    const struct text other = differing == 0 ? difference_in_play(left, right) : (struct text){0};
    if (other.chars[0]) {
        pen_write(&pen, INK_ACCENT, "They differ in %s.", other.chars);
    } else if (differing == 0) {
        pen_write(&pen, INK_TEXT, "Both sides are alike.");
    } else {
        pen_write_styled(&pen, (struct style){INK_BRIGHT, DIFFERENT_GROUND, .emphasis = STANDOUT},
                         "  ");
        pen_write(&pen, INK_TEXT, " differs: %s of %s.", text_count(differing).chars,
                  text_count(agents).chars);
    }
    pen_write(&pen, INK_KEY, "  D");
    pen_write(&pen, INK_DIM, " goes to where they first part");
}
