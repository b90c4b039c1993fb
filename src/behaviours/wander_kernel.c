/* The wanderer's rule, for a vector of agents at a time. */
#include "behaviours/wander.h"

#include "base/lanes.h"

/* Where each lane's agent is. */
struct places {
    floats x, y;
    ints column, row, index;
};

LANE_FUNCTION struct places places_at(floats x, floats y, int map_width)
{
    const ints column = lanes_truncate(x), row = lanes_truncate(y);
    return (struct places){x, y, column, row, row * map_width + column};
}

/* Walks the grid for the few rays that a cell's entry in the nearby table cannot settle. */
__attribute__((noinline)) static unsigned walk_rays(const struct map *map, unsigned lanes,
                                                    const floats ray[static 4])
{
    unsigned blocked = 0;
    for (; lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        struct cell wall;
        if (ray_blocked(map, (struct ray){ray[0][lane], ray[1][lane], ray[2][lane], ray[3][lane]},
                        &wall))
            blocked |= 1U << lane;
    }
    return blocked;
}

/* The mask of the lanes in which ray_blocked() would be true. */
LANE_FUNCTION ints rays_blocked(const struct map *map, const uint16_t *nearby, struct places from,
                                floats dx, floats dy)
{
    const ints near = lanes_gather(nearby, from.index);
    const ints across = lanes_floor(from.x + dx) - from.column;
    const ints down = lanes_floor(from.y + dy) - from.row;

    /* A ray into a neighbouring cell passes the side cell whose grid line it meets first. */
    const floats to_x =
        lanes_abs(lanes_to_floats(from.column - (across > 0)) - from.x) * lanes_abs(dy);
    const floats to_y = lanes_abs(lanes_to_floats(from.row - (down > 0)) - from.y) * lanes_abs(dx);
    const ints beside = NEARBY_OWN_BIT + across, below = down + down + down;
    const ints walls = near >> ((beside + below) & 15) | (near >> (beside & 15) & (to_x <= to_y)) |
                       (near >> ((NEARBY_OWN_BIT + below) & 15) & (to_y <= to_x));
    const ints blocked = -(walls & 1);

    const ints far = (ints)((words)(across + 1) > 2) | (ints)((words)(down + 1) > 2);
    if (!lanes_bits(far))
        return blocked;
    const ints room = near >> NEARBY_CLEARANCE_SHIFT;
    const ints unsure =
        far & ((across >= room) | (-across >= room) | (down >= room) | (-down >= room));
    const unsigned walked = walk_rays(map, lanes_bits(unsure), (floats[]){from.x, from.y, dx, dy});
    return (blocked & ~far) | -(((ints){0} + (int)walked) >> lanes_from(0) & 1);
}

void KERNEL(wander_range)(void *context, int first, int end)
{
    const struct turn turn = *(const struct turn *)context;
    const struct herd herd = *turn.herd;
    struct wander_memory *memory = herd.population->memory;
    const struct map *map = &turn.world->map;
    const uint16_t *nearby = turn.world->nearby.cells;
    const int width = map->width;
    const float stride = per_tick(turn.param[SPEED]), ray = turn.param[RAY],
                swerve = turn.param[TURN];
    const float chance = turn.param[JITTER_CHANCE], jitter = turn.param[JITTER];
    const struct dice chance_dice = herd_dice(&herd, DRAW_CHANCE);
    const struct dice jitter_dice = herd_dice(&herd, DRAW_JITTER);
    uint64_t bumps = 0;

    for (int i = first; i < end; i += LANES) {
        /* Lanes past the end stand in the first cell, and count for nothing. */
        const ints real = lanes_from(i) < end;
        const ints id = lanes_load_ints(herd.id + i);
        const floats heading = (floats)(lanes_load_ints(herd.heading + i) & real);
        const struct places before = places_at((floats)(lanes_load_ints(herd.x + i) & real),
                                               (floats)(lanes_load_ints(herd.y + i) & real), width);
        const floats cos = lanes_angle_cos(heading), sin = lanes_angle_sin(heading);

        /* 1. Move, unless a wall is in the way. */
        const floats dx = cos * stride, dy = sin * stride;
        const ints bumped = rays_blocked(map, nearby, before, dx, dy);
        const struct places after = places_at(lanes_pick(bumped, before.x, before.x + dx),
                                              lanes_pick(bumped, before.y, before.y + dy), width);

        /* 2. Turn if the ray meets a wall. */
        const ints felt = rays_blocked(map, nearby, after, cos * ray, sin * ray);
        const floats turned = lanes_angle_wrap(lanes_pick(felt, heading + swerve, heading));

        /* 3. Now and then, jitter. */
        const ints jitters = lanes_dice_unit(chance_dice, id) < chance;
        const floats shake =
            lanes_pick(jitters, lanes_dice_spread(jitter_dice, id, jitter), (floats){0});

        lanes_store(herd.x + i, after.x);
        lanes_store(herd.y + i, after.y);
        lanes_store(herd.heading + i, lanes_angle_wrap(turned + shake));
        lanes_store_ints(herd.state + i, felt & TURNING);

        bumps += (uint64_t)__builtin_popcount(lanes_bits(bumped & real));
        for (unsigned moved = lanes_bits((after.index != before.index) & real); moved;
             moved &= moved - 1)
            wander_visit(memory, after.index[__builtin_ctz(moved)]);
        if (turn.probed >= i && turn.probed < i + LANES) {
            turn.note[NOTE_HEADING] = (double)heading[turn.probed - i];
            turn.note[NOTE_BUMPED] = bumped[turn.probed - i] != 0;
            turn.note[NOTE_JITTER] = (double)shake[turn.probed - i];
        }
    }
    atomic_fetch_add_explicit(&memory->bumps, bumps, memory_order_relaxed);
}
