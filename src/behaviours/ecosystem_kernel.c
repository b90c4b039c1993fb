/* The spores' drift, in vectors. Only those that may meet a wall or an edge are moved singly. */
#include "behaviours/ecosystem.h"

#include "base/lanes.h"

__attribute__((noinline)) static void bounce(const struct turn *turn, int i, float x, float y)
{
    const struct herd *spores = turn->herd;
    float *vx = &spores->field[SPORE_VX][i], *vy = &spores->field[SPORE_VY][i];
    const int blocked = ecosystem_slide(&turn->world->map, &x, &y, per_tick(*vx), per_tick(*vy));
    spores->x[i] = x;
    spores->y[i] = y;
    *vx = blocked & BLOCKED_X ? -*vx : *vx;
    *vy = blocked & BLOCKED_Y ? -*vy : *vy;
    if (i == turn->probed)
        turn->note[NOTE_BLOCKED] = blocked;
}

void KERNEL(drift_range)(void *context, int first, int end)
{
    const struct turn *turn = context;
    const struct herd spores = *turn->herd;
    const struct map map = turn->world->map;
    const float most = turn->param[SPORE_SPEED], drift = turn->param[SPORE_DRIFT];
    const struct dice dice = herd_dice(&spores, DRAW_DRIFT);
    const int32_t has_walls = map_has_walls(&map) ? -1 : 0;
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
        for (unsigned lanes = lanes_bits(doubtful); lanes; lanes &= lanes - 1)
            bounce(turn, i + __builtin_ctz(lanes), x[__builtin_ctz(lanes)],
                   y[__builtin_ctz(lanes)]);
    }
}
