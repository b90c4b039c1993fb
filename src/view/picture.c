#include "view/picture.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "view/aura.h"
#include "view/cones.h"
#include "view/ghosts.h"
#include "view/heads.h"
#include "view/light.h"
#include "view/things.h"
#include "view/trails.h"
#include "view/way.h"

#include <stdlib.h>

static void sketch_agent(struct sketch *sketch, struct agent agent, bool detailed)
{
    const struct behaviour *behaviour = agent.herd->population->behaviour;
    sketch->detailed = detailed;
    if (behaviour->sketch)
        behaviour->sketch(agent.herd, agent.index, sketch);
}

static void draw_marks(const struct sketch *sketch, const struct brush *brush,
                       enum mark_shape shape)
{
    for (int i = 0; i < sketch->count; i++)
        if (sketch->marks[i].shape == shape)
            brush_mark(brush, &sketch->marks[i]);
}

static void draw_senses(struct sketch *sketch, const struct brush *brush,
                        const struct picture *picture, bool crowd)
{
    enum { MARGIN = 4, MOST_SKETCHED = 1000 };
    const struct world *world = picture->world;
    const struct rect near = camera_cells_in_view(brush->camera, brush->map, MARGIN);
    sketch->count = 0;
    sketch->unfinished = false;
    const bool everyone = !crowd && (picture->detailed || picture->detail < DETAIL_AGENTS);
    for (const struct herd *herd = world->herds;
         everyone && herd < world->herds + world->herd_count; herd++)
        for (int i = 0, sketched = 0; i < herd->count && sketched < MOST_SKETCHED; i++)
            if (rect_contains(near, (int)herd->x[i], (int)herd->y[i])) {
                sketch_agent(sketch, (struct agent){herd, i}, picture->detailed);
                sketched++;
            }
    if (picture->selected.herd)
        sketch_agent(sketch, picture->selected, true);
    for (int i = 0;
         picture->selected.herd && picture->decision && i < picture->decision->sensed_count; i++)
        sketch_add(sketch, picture->decision->sensed[i]);
    for (enum mark_shape shape = 0; shape < MARK_HEAD; shape++)
        draw_marks(sketch, brush, shape);
}

/*
 * Fills a cell, and writes from `indent` columns past its middle; a label that is wider runs on to
 * the right. In a cell of several rows it is only a tag on the middle one, with a blank each side.
 */
static void draw_badge(const struct brush *brush, struct cell cell, struct style style, int indent,
                       const char *label)
{
    const struct rect stage = brush->camera->stage, rect = camera_cell_rect(brush->camera, cell);
    const bool tag = rect.height > 1;
    struct pen pen = {brush->canvas, rect.left + (rect.width - 1) / 2 + indent - tag,
                      rect.top + (rect.height - 1) / 2, stage.left + stage.width};
    if (!tag)
        brush_cell(brush, cell, ' ', style);
    if (rect_contains(stage, pen.column, pen.row))
        pen_write_styled(&pen, style, tag ? " %s " : "%s", label);
}

void picture_badge(const struct brush *brush, struct cell cell, struct style style,
                   const char *label)
{
    draw_badge(brush, cell, style, 0, label);
}

void picture_pins(const struct brush *brush, const struct overlay *overlay)
{
    /* To the right of the centre, where a chaser that is caught in the trap leaves it showing. */
    const int indent = brush->camera->shrink == 1;
    for (int i = overlay->pin_count - 1; i >= 0; i--)
        draw_badge(brush, overlay->pins[i],
                   (struct style){INK_BLACK, INK_ACCENT, .emphasis = STANDOUT}, indent,
                   text_of("%c", 'A' + i).chars);
}

void picture_target(const struct brush *brush, struct cell target, int arrived)
{
    draw_badge(brush, target, (struct style){INK_BLACK, INK_BRIGHT, .emphasis = STANDOUT}, 0,
               arrived > 0 ? text_of("@%d", arrived).chars : "@");
}

static void draw_goal(const struct brush *brush, struct cell goal)
{
    draw_badge(brush, goal, (struct style){INK_BLACK, INK_GOAL, .emphasis = STANDOUT}, 0, "X");
}

static void draw_cursor(const struct brush *brush, struct cell cell)
{
    enum { CURSOR_GROUND = 25 };
    brush_cell(brush, cell, 0,
               (struct style){INK_BRIGHT, CURSOR_GROUND, .emphasis = BOLD | STANDOUT});
}

static void draw_selected(const struct brush *brush, struct agent agent)
{
    const struct screen_point point =
        camera_point(brush->camera, agent.herd->x[agent.index], agent.herd->y[agent.index]);
    *brush_at(brush, floor_int(point.column), floor_int(point.row)) = (struct spot){
        head_glyph(agent),
        {INK_BLACK, herd_state(agent.herd, agent.index)->colour, .emphasis = STANDOUT}};
}

void picture_draw(struct view *view, struct canvas *canvas, const struct picture *picture)
{
    const struct world *world = picture->world;
    const struct camera *camera = &view->camera;
    const struct brush brush = {canvas, camera, &world->map};
    const int size = camera->stage.width * camera->stage.height;
    view->densest = 0;
    if (camera->stage.width <= 0 || camera->stage.height <= 0)
        return;
    view->bins = grow(view->bins, &view->bin_capacity, 2 * size, sizeof *view->bins);
    struct agent_layer scenery = {.bins = view->bins, .scenery = true};
    struct agent_layer movers = {.bins = view->bins + size, .over_colour = picture->overlay};
    layer_count(&scenery, camera, world);
    layer_count(&movers, camera, world);
    const bool crowd = layer_is_crowd(&movers, camera);
    view->densest = crowd ? movers.densest : 0;

    terrain_draw(&view->terrain, canvas, camera, &world->map, picture->overlay);
    for (int h = 0; !picture->overlay && h < world->herd_count; h++)
        if (world->herds[h].kind->shines)
            light_draw(&brush, world, h, picture->recorder, picture->detail);
    const struct world *looking =
        world->tick == 0 && picture->first_tick ? picture->first_tick : world;
    view->has_paths = !picture->overlay && !crowd && paths_draw(&brush, world);
    view->has_cones = !picture->overlay && !crowd && cones_draw(&brush, looking, picture->detail);
    if (!picture->overlay && !crowd && picture->detail == DETAIL_FULL)
        auras_draw(&brush, world, picture->recorder);
    if (picture->recorder && !crowd && picture->detail < DETAIL_NO_TRAILS &&
        recorder_load(world) <= MOST_RECORDED) {
        trails_draw(&brush, world, picture->recorder, picture->detail);
        ripples_draw(&brush, world, picture->recorder);
    }
    draw_senses(&view->sketch, &brush, picture, crowd);
    if (picture->overlay)
        picture_pins(&brush, picture->overlay);
    if (picture->way)
        way_draw(&brush, world, picture->way);
    for (int i = 0; i < world->map.goal_count; i++)
        draw_goal(&brush, world->map.goals[i]);
    things_draw(&brush, world);
    layer_draw(&scenery, &brush, world);
    if (picture->ghosts)
        ghosts_draw(&brush, picture->ghosts, world->tick);
    layer_draw(&movers, &brush, world);
    draw_marks(&view->sketch, &brush, MARK_HEAD);
    picture_target(&brush, world->target, movers.on_target);
    if (picture->cursor)
        draw_cursor(&brush, *picture->cursor);
    if (picture->selected.herd)
        draw_selected(&brush, picture->selected);
}

void view_free(struct view *view)
{
    canvas_free(&view->terrain.drawn);
    sketch_free(&view->sketch);
    free(view->bins);
    *view = (struct view){0};
}
