/* The spores' drift, in vectors. Only those that may meet a wall or an edge are moved singly. */
#include "behaviours/ecosystem.h"

#include "base/lanes.h"

enum { MOST_WAITING = 64 };

/* Spores whose moves are to be made again with care, once their cells have been fetched. */
struct waiting {
    struct neighbour spores[MOST_WAITING + LANES]; /* where each was, and its index */
    int count;
};

__attribute__((noinline)) static void bounce(const struct step *step, struct waiting *waiting)
{
    const struct herd *spores = step->herd;
    while (waiting->count > 0) {
        struct neighbour spore = waiting->spores[--waiting->count];
        float *vx = &spores->field[SPORE_VX][spore.index],
              *vy = &spores->field[SPORE_VY][spore.index];
        const int blocked =
            ecosystem_slide(&step->world->map, &spore.x, &spore.y, per_tick(*vx), per_tick(*vy));
        spores->x[spore.index] = spore.x;
        spores->y[spore.index] = spore.y;
        *vx = blocked & BLOCKED_X ? -*vx : *vx;
        *vy = blocked & BLOCKED_Y ? -*vy : *vy;
        if (spore.index == step->probed)
            step->note[NOTE_BLOCKED] = blocked;
    }
}

void KERNEL(drift_range)(void *context, int first, int end)
{
    const struct step *step = context;
    const struct herd spores = *step->herd;
    const struct map map = step->world->map;
    const float most = step->param[SPORE_SPEED], drift = step->param[SPORE_DRIFT];
    const struct dice dice = herd_dice(&spores, DRAW_DRIFT);
    const int32_t has_walls = map_has_walls(&map) ? -1 : 0;
    struct waiting waiting = {.count = 0};
    for (int i = first; i < end; i += LANES) {
        const struct lanes_pair roll = lanes_dice_pair(dice, lanes_load_ints(spores.id + i));
        const floats vx =
            lanes_clamp(lanes_load(spores.field[SPORE_VX] + i) + roll.first * drift, -most, most);
        const floats vy =
            lanes_clamp(lanes_load(spores.field[SPORE_VY] + i) + roll.second * drift, -most, most);
        const floats x = lanes_load(spores.x + i), y = lanes_load(spores.y + i);
        const floats to_x = x + vx / TICKS_PER_SECOND, to_y = y + vy / TICKS_PER_SECOND;
        lanes_store(spores.field[SPORE_VX] + i, vx);
        lanes_store(spores.field[SPORE_VY] + i, vy);
        lanes_store(spores.x + i, to_x);
        lanes_store(spores.y + i, to_y);

        const ints changes_cell = (lanes_truncate(to_x) != lanes_truncate(x)) |
                                  (lanes_truncate(to_y) != lanes_truncate(y));
        const ints leaves = (to_x < 0.0F) | (to_y < 0.0F) | (to_x >= (float)map.width) |
                            (to_y >= (float)map.height);
        const ints doubtful = ((changes_cell & has_walls) | leaves) & (lanes_from(i) < end);
        for (unsigned lanes = lanes_bits(doubtful); lanes; lanes &= lanes - 1) {
            const int lane = __builtin_ctz(lanes);
            const struct cell to = {(int)to_x[lane], (int)to_y[lane]};
            waiting.spores[waiting.count++] = (struct neighbour){x[lane], y[lane], i + lane};
            __builtin_prefetch(&map.wall[map_contains(&map, to) ? map_index(&map, to) : 0]);
        }
        if (waiting.count >= MOST_WAITING)
            bounce(step, &waiting);
    }
    bounce(step, &waiting);
}
