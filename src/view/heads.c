#include "view/heads.h"

#include "base/numbers.h"
#include "view/light.h"

#include <string.h>

static bool has_target_state(const struct kind *kind)
{
    for (const struct state *state = kind->states; state->name; state++)
        if (state->on_target)
            return true;
    return false;
}

static void count_herd(struct agent_layer *layer, const struct camera *camera,
                       const struct world *world, int h)
{
    const struct herd *herd = &world->herds[h];
    const float *xs = herd->x, *ys = herd->y, scale = camera_rows_per_cell(camera);
    const int left = camera->left - camera->stage.left, top = camera->top - camera->stage.top;
    const unsigned width = (unsigned)camera->stage.width, height = (unsigned)camera->stage.height;
    const bool may_arrive = has_target_state(herd->kind);
    /* In a multitude, nobody can tell in which half of a cell an agent on its centre is drawn. */
    enum { MULTITUDE = 4096 };
    const bool exact = herd->count < MULTITUDE || may_arrive;
    struct bin *bins = layer->bins;
    for (int i = 0, count = herd->count; i < count; i++) {
        float x = xs[i], y = ys[i];
        if (exact) {
            if (may_arrive && herd_state(herd, i)->on_target &&
                cell_equal(herd_cell(herd, i), world->target)) {
                layer->on_target++;
                continue;
            }
            x = camera_tip(x);
            y = camera_tip(y);
        }
        const unsigned column = (unsigned)((int)(x * 2 * scale) + left),
                       row = (unsigned)((int)(y * scale) + top);
        if ((column < width) & (row < height)) {
            bins[row * width + column].count++;
            bins[row * width + column].last = i * MAX_HERDS + h;
        }
    }
}

void layer_count(struct agent_layer *layer, const struct camera *camera, const struct world *world)
{
    const int size = camera->stage.width * camera->stage.height;
    memset(layer->bins, 0, sizeof *layer->bins * size);
    for (int h = 0; h < world->herd_count; h++)
        if (!world->herds[h].kind->is_thing &&
            (world->herds[h].kind->body == BODY_DRIFTS) == layer->scenery)
            count_herd(layer, camera, world, h);
    for (const struct bin *bin = layer->bins; bin < layer->bins + size; bin++) {
        layer->in_view += bin->count;
        layer->occupied += bin->count > 0;
        layer->densest = max_int(layer->densest, bin->count);
    }
}

bool layer_is_crowd(const struct agent_layer *layer, const struct camera *camera)
{
    /* A few large heaps, as of stuck chasers, still read best as counts. */
    enum { FEWEST = 150, FEW_HEAPS = 24 };
    const int room = camera->stage.width * camera->stage.height;
    return layer->occupied > FEW_HEAPS &&
           layer->in_view > max_int(FEWEST, min_int(room / 6, 3 * layer->occupied));
}

uint32_t head_glyph(struct agent agent)
{
    const char glyph = herd_state(agent.herd, agent.index)->glyph;
    if (glyph != GLYPH_ARROW || !agent.herd->heading)
        return (uint32_t)glyph;
    return (uint32_t) ">v<^"[(int)((agent.herd->heading[agent.index] + 405) / 90) % 4];
}

static void draw_density(struct spot *spot, const struct agent_layer *layer, int count,
                         struct agent agent)
{
    static const float steps[] = {0.4F, 0.8F, 1.3F, 2.2F}; /* times the mean where there are any */
    const float ratio = (float)count * (float)layer->occupied / (float)layer->in_view;
    int level = 0;
    while (count > level + 1 && level < COUNT_OF(steps) && ratio >= steps[level])
        level++;
    const struct kind *kind = agent.herd->kind;
    const uint8_t ink = level > 2 ? kind->states[0].colour : kind->shades[level == 0 ? 1 : 0];
    spot_ink(spot, (uint32_t)CROWD_GLYPHS[level], ink, level == COUNT_OF(steps) ? BOLD : 0);
}

/* In an overview, a wall must be plainer than usual to show through a crowd. */
static void raise_wall(struct spot *spot)
{
    static const struct style thick = {103, 240, SOLID, {76, 80, 118}},
                              thin = {103, 238, SOLID, {54, 58, 88}};
    spot->style = spot->glyph == '#' || spot->glyph == '+' ? thick : thin;
    if (spot->glyph <= '~') /* braille is finer as it is */
        spot->glyph = '#';
}

/* Whether no other head stands on the characters after this one. */
static bool room_after(const struct agent_layer *layer, const struct brush *brush, int column,
                       int row, int length)
{
    const struct rect stage = brush->camera->stage;
    for (int next = column + 1; next <= column + length; next++)
        if (!rect_contains(stage, next, row) ||
            layer->bins[(row - stage.top) * stage.width + next - stage.left].count > 0)
            return false;
    return true;
}

static void draw_head(const struct agent_layer *layer, const struct brush *brush, int column,
                      int row, int count, struct agent agent)
{
    const struct state *state = herd_state(agent.herd, agent.index);
    struct spot *spot = canvas_at(brush->canvas, column, row);
    const uint8_t emphasis = layer->scenery ? 0 : BOLD;
    if (count == 1 && state->glyph == GLYPH_DOT) {
        brush_dot(brush, agent.herd->x[agent.index], agent.herd->y[agent.index], state->colour);
        return;
    }
    if (layer->over_colour)
        spot->style = (struct style){.ground = GROUND_FLOOR, .true_ground = TRUE_FLOOR};
    spot_ink(spot, head_glyph(agent), state->colour, emphasis);
    if (count == 1 || light_tells_count(agent.herd, brush->camera))
        return; /* where two lights meet, the ground says so */
    const struct text digits = text_of("%d", count);
    const int length = (int)strlen(digits.chars);
    if ((agent.herd->kind->body == BODY_WALKS || length > 1) &&
        room_after(layer, brush, column, row, length))
        for (int i = 0; i < length; i++)
            spot_ink(canvas_at(brush->canvas, column + 1 + i, row), (uint32_t)digits.chars[i],
                     state->colour, emphasis);
    else if (layer->scenery && count == 2)
        spot->glyph = ':';
    else
        spot->glyph = length == 1 ? (uint32_t)digits.chars[0] : '%';
}

void layer_draw(const struct agent_layer *layer, const struct brush *brush,
                const struct world *world)
{
    const struct rect stage = brush->camera->stage;
    const bool crowd = layer_is_crowd(layer, brush->camera);
    for (int i = 0; i < stage.width * stage.height; i++) {
        const struct bin bin = layer->bins[i];
        const int column = stage.left + i % stage.width, row = stage.top + i / stage.width;
        struct spot *spot = canvas_at(brush->canvas, column, row);
        if (crowd && spot->style.emphasis & SOLID) {
            if (brush->camera->shrink > 1)
                raise_wall(spot);
            continue;
        }
        if (bin.count == 0)
            continue;
        const struct agent agent = {&world->herds[bin.last % MAX_HERDS], bin.last / MAX_HERDS};
        if (crowd)
            draw_density(spot, layer, bin.count, agent);
        else
            draw_head(layer, brush, column, row, bin.count, agent);
    }
}
