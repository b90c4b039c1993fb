#include "view/trails.h"

#include "base/numbers.h"

#include <math.h>

/* A tail of its true length is only a character or two. */
int trail_ticks(const struct herd *herd)
{
    const struct kind *kind = herd->kind;
    if (kind->trail == TRAIL_NONE)
        return 0;
    const int ticks = (int)herd->population->param[kind->trail_param];
    return min_int(kind->trail == TRAIL_DOTS ? ticks : 2 * ticks, MAX_TRAIL_TICKS);
}

/* Dimmed colours, each worked out when it is first needed. Starts zeroed. */
struct inks {
    uint8_t dimmed[UINT8_MAX + 1][TRAIL_SHADES];
};

static uint8_t trail_ink(struct inks *inks, const struct herd *herd, int agent, int shade)
{
    if (!herd->kind->trail_by_state)
        return herd->kind->shades[shade];
    const uint8_t colour = herd_state(herd, agent)->colour;
    uint8_t *ink = &inks->dimmed[colour][shade];
    if (*ink == 0)
        *ink = palette_shade(colour, shade);
    return *ink;
}

/* One tick of every trail in a herd. `next` is the tick after, which gives the direction. */
static void draw_links(const struct brush *brush, const struct herd *herd,
                       const struct herd_places *track, const struct herd_places *next,
                       struct inks *inks, int shade)
{
    const struct rect in_view = camera_cells_in_view(brush->camera, brush->map, 0);
    for (int i = 0; i < track->count; i++) {
        const float x = track->x[i], y = track->y[i];
        const int agent = rect_contains(in_view, (int)x, (int)y)
                              ? find_id(herd->id, herd->count, track->id[i])
                              : NO_AGENT;
        if (agent == NO_AGENT)
            continue;
        const uint8_t ink = trail_ink(inks, herd, agent, shade);
        if (herd->kind->trail == TRAIL_DOTS) {
            brush_dot(brush, x, y, ink);
        } else if (herd->kind->trail == TRAIL_BEADS) {
            spot_ink(brush_spot(brush, x, y), 'o', ink, 0);
        } else {
            const int later = find_id(next->id, next->count, track->id[i]);
            const float dx = later == NO_AGENT ? 0 : next->x[later] - x;
            const float dy = later == NO_AGENT ? 0 : next->y[later] - y;
            if (fabsf(dx) + fabsf(dy) < 2) /* anything longer wrapped round an edge */
                brush_line(brush, x, y, dx, dy, ink);
        }
    }
}

void trails_draw(const struct brush *brush, const struct world *world,
                 const struct recorder *recorder, enum detail detail)
{
    const bool full = detail == DETAIL_FULL;
    struct inks inks = {0};
    for (int age = MAX_TRAIL_TICKS; age >= 1; age--) {
        const struct moment *moment = recorder_moment(recorder, world->tick - age);
        const struct moment *next = recorder_moment(recorder, world->tick - age + 1);
        for (int h = 0; moment && next && h < world->herd_count; h++) {
            const struct herd *herd = &world->herds[h];
            const int length = full ? trail_ticks(herd) : trail_ticks(herd) / 2;
            if (age <= length)
                draw_links(brush, herd, &moment->tracks[h], &next->tracks[h], &inks,
                           full ? (age - 1) * TRAIL_SHADES / length : 1);
        }
    }
}

/* The same hue some steps darker. */
static uint8_t darker(uint8_t colour, int steps)
{
    enum { DIMMEST_GREY = 238 };
    if (colour >= FIRST_GREY)
        return (uint8_t)max_int(colour - 2 * steps, DIMMEST_GREY);
    int result = FIRST_HUE;
    for (int weight = 36; weight >= 1; weight /= 6)
        result += weight * max_int((colour - FIRST_HUE) / weight % 6 - steps, 0);
    return (uint8_t)result;
}

static void draw_ripple(const struct brush *brush, const struct event *event, int age)
{
    enum { FLASH_SHARE = 5, FADING_STEPS = 3 };
    if (age >= event->ticks)
        return;
    if (event->type->radius == 0) {
        if (age * FLASH_SHARE < event->ticks)
            spot_ink(brush_spot(brush, event->x, event->y), '+', event->type->colour, BOLD);
        return;
    }
    const float left = 1 - (float)age / (float)event->ticks;
    const float radius = 0.5F + (event->type->radius - 0.5F) * (1 - left * left);
    brush_ring(brush, event->x, event->y, radius,
               darker(event->type->colour, age * FADING_STEPS / event->ticks), true);
}

void ripples_draw(const struct brush *brush, const struct world *world,
                  const struct recorder *recorder)
{
    for (int age = MAX_TRAIL_TICKS; age >= 0; age--) {
        const struct moment *moment = recorder_moment(recorder, world->tick - age);
        for (int i = 0; moment && i < moment->events.count; i++)
            draw_ripple(brush, &moment->events.items[i], age);
    }
}
