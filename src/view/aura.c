#include "view/aura.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "view/trails.h"

#include <math.h>
#include <stdlib.h>

enum { STEPS = 5, MOST_AURAS = 400 };

/* The strongest aura that falls on one character. */
struct tint {
    uint8_t step, colour;
};

struct auras {
    const struct brush *brush;
    struct rect area;
    struct tint *tints; /* for each character of the area */
};

/* The radius is in cells, and the strength is the step at the centre. */
static void add(struct auras *auras, float x, float y, float radius, float strength, uint8_t colour)
{
    const struct screen_point centre = camera_point(auras->brush->camera, x, y);
    const float rows = radius * (float)auras->brush->camera->grow;
    const struct rect area = auras->area;
    const int bottom = min_int(floor_int(centre.row + rows) + 1, area.top + area.height);
    const int right = min_int(floor_int(centre.column + 2 * rows) + 1, area.left + area.width);
    for (int row = max_int(floor_int(centre.row - rows), area.top); row < bottom; row++) {
        for (int column = max_int(floor_int(centre.column - 2 * rows), area.left); column < right;
             column++) {
            const float dx = ((float)column + 0.5F - centre.column) / 2,
                        dy = (float)row + 0.5F - centre.row;
            const int step =
                min_int((int)(strength * (1 - sqrtf(dx * dx + dy * dy) / rows) + 0.7F), STEPS);
            struct tint *tint = &auras->tints[(row - area.top) * area.width + column - area.left];
            if (step > tint->step)
                *tint = (struct tint){(uint8_t)step, colour};
        }
    }
}

/* It narrows and fades towards the end of the trail. */
static void add_wakes(struct auras *auras, const struct world *world, int h,
                      const struct recorder *recorder)
{
    const struct herd *herd = &world->herds[h];
    const int length = trail_ticks(herd);
    for (int age = 1; age <= length; age++) {
        const struct moment *moment = recorder_moment(recorder, world->tick - age);
        const float left = 1 - (float)age / (float)(length + 1);
        for (int i = 0; moment && i < moment->tracks[h].count; i++) {
            const struct herd_places *track = &moment->tracks[h];
            const int agent = find_id(herd->id, herd->count, track->id[i]);
            if (agent != NO_AGENT)
                add(auras, track->x[i], track->y[i], 0.55F + 0.4F * left, 0.8F + 2.6F * left,
                    herd_state(herd, agent)->colour);
        }
    }
}

static void paint(const struct auras *auras)
{
    static const int percent[STEPS + 1] = {0, 6, 12, 19, 27, 36};
    const struct rgb floor = TRUE_FLOOR;
    const struct rect area = auras->area;
    for (int i = 0; i < area.width * area.height; i++) {
        const struct tint tint = auras->tints[i];
        struct style *style =
            &canvas_at(auras->brush->canvas, area.left + i % area.width, area.top + i / area.width)
                 ->style;
        if (tint.step == 0 || style->emphasis & SOLID)
            continue;
        const struct rgb tinted = rgb_mix(floor, palette_rgb(tint.colour), percent[tint.step]);
        if (rgb_distance(tinted, floor) <= rgb_distance(style->true_ground, floor))
            continue;
        style->true_ground = tinted;
        /* 256 colours have no dark hues. Greys serve where a lone glyph would be lost. */
        if (auras->brush->camera->grow > 1 && tint.step > 2 && style->ground == GROUND_FLOOR)
            style->ground = (uint8_t)(GROUND_FLOOR + tint.step - 2);
    }
}

void auras_draw(const struct brush *brush, const struct world *world,
                const struct recorder *recorder)
{
    if (brush->camera->shrink > 1)
        return;
    struct auras auras = {brush, .area = camera_map_rect(brush->camera, brush->map)};
    auras.tints = allocate((size_t)auras.area.width * auras.area.height, sizeof *auras.tints);
    for (int h = 0; h < world->herd_count; h++) {
        const struct herd *herd = &world->herds[h];
        const bool scenery = herd->kind->body == BODY_DRIFTS || herd->kind->is_thing;
        if (herd->kind->shines || herd->kind->blocks || herd->count > MOST_AURAS ||
            (scenery && brush->camera->grow == 1))
            continue;
        for (int i = 0; i < herd->count; i++)
            add(&auras, herd->x[i], herd->y[i], scenery ? 0.6F : 1.3F, scenery ? 1.8F : STEPS,
                herd_state(herd, i)->colour);
        if (recorder)
            add_wakes(&auras, world, h, recorder);
    }
    if (brush->camera->grow > 1) {
        /* Round the character that its glyph is on. */
        const struct rect rect = camera_cell_rect(brush->camera, world->target);
        const int column = (rect.width - 1) / 2, row = (rect.height - 1) / 2;
        add(&auras, (float)world->target.x + ((float)column + 0.5F) / (float)rect.width,
            (float)world->target.y + ((float)row + 0.5F) / (float)rect.height, 1.4F, STEPS, 189);
    }
    paint(&auras);
    free(auras.tints);
}
