/*
 * The wanderer's rule, in vectors. A block of agents goes through one stage at a time: short loops
 * let the processor overlap many vectors, and many look-ups in the map.
 */
#include "behaviours/wander.h"

#include "base/lanes.h"

enum { BLOCK = 256, VECTORS = BLOCK / LANES };

struct block {
    const struct step *step;
    const struct map *map;
    int first, count; /* of its agents */
    int end;          /* of the range that it is part of */

    /* Lanes past the last agent stand in the first cell, and count for nothing. */
    floats x[VECTORS], y[VECTORS], cos[VECTORS], sin[VECTORS];
    int32_t cell[BLOCK];        /* the index of the one that it is in */
    int32_t near[BLOCK];        /* that cell's entry in the clearance table */
    uint64_t moved[BLOCK / 64]; /* a bit for each that has entered another cell */
};

/* Walks the grid for the few rays that a cell's entry in the clearance table cannot settle. */
__attribute__((noinline)) static unsigned walk_rays(const struct map *map, unsigned lanes,
                                                    const floats ray[static 4])
{
    unsigned blocked = 0;
    for (; lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        if (ray_blocked(map, (struct ray){ray[0][lane], ray[1][lane], ray[2][lane], ray[3][lane]},
                        NULL))
            blocked |= 1U << lane;
    }
    return blocked;
}

/* The mask of the lanes of one vector in which ray_blocked() would be true. */
LANE_FUNCTION ints rays_blocked(const struct block *block, int v, floats dx, floats dy)
{
    const floats x = block->x[v], y = block->y[v];
    const ints near = lanes_load_ints(&block->near[v * LANES]);
    const ints column = lanes_truncate(x), row = lanes_truncate(y);
    const ints across = lanes_floor(x + dx) - column, down = lanes_floor(y + dy) - row;

    /* A ray into a neighbouring cell passes the side cell whose grid line it meets first. */
    const floats to_x = lanes_abs(lanes_to_floats(column - (across > 0)) - x) * lanes_abs(dy);
    const floats to_y = lanes_abs(lanes_to_floats(row - (down > 0)) - y) * lanes_abs(dx);
    const ints beside = CLEARANCE_OWN_BIT + across, below = down + down + down;
    const ints walls = (near & lanes_power_of_two(beside + below)) |
                       (near & lanes_power_of_two(beside) & (to_x <= to_y)) |
                       (near & lanes_power_of_two(CLEARANCE_OWN_BIT + below) & (to_y <= to_x));
    const ints blocked = walls != 0;

    const ints far = (across > 1) | (across < -1) | (down > 1) | (down < -1);
    if (!lanes_bits(far))
        return blocked;
    const ints room = near >> CLEARANCE_SHIFT;
    const ints unsure =
        far & ((across >= room) | (-across >= room) | (down >= room) | (-down >= room));
    const unsigned walked = walk_rays(block->map, lanes_bits(unsure), (floats[]){x, y, dx, dy});
    return (blocked & ~far) | ((lanes_power_of_two(lanes_from(0)) & (int)walked) != 0);
}

LANE_FUNCTION ints cells_at(floats x, floats y, int map_width)
{
    return lanes_truncate(y) * map_width + lanes_truncate(x);
}

static void look_around(struct block *block)
{
    const struct herd herd = *block->step->herd;
    const uint16_t *clearance = block->step->world->clearance.cells;
    const int width = block->map->width, vectors = divide_up(block->count, LANES);
    for (int v = 0, i = block->first; v < vectors; v++, i += LANES) {
        const ints real = lanes_from(v * LANES) < block->count;
        const floats heading = (floats)(lanes_load_ints(herd.heading + i) & real);
        block->x[v] = (floats)(lanes_load_ints(herd.x + i) & real);
        block->y[v] = (floats)(lanes_load_ints(herd.y + i) & real);
        block->cos[v] = lanes_angle_cos(heading);
        block->sin[v] = lanes_angle_sin(heading);
        lanes_store_ints(&block->cell[v * LANES], cells_at(block->x[v], block->y[v], width));
    }
#pragma GCC unroll 4
    for (int i = 0; i < vectors * LANES; i++)
        block->near[i] = clearance[block->cell[i]];
}

/*
 * Asks early for the cells of the next block's agents, and for the agents of the block after.
 * It is spread through a stage that is busy with arithmetic, where waiting for memory is free.
 */
LANE_FUNCTION void prefetch(const struct block *block, const struct herd *herd, int i)
{
    const int next = block->first + BLOCK + i, later = min_int(next + BLOCK, herd->count - 1);
    __builtin_prefetch(herd->x + later);
    __builtin_prefetch(herd->y + later);
    __builtin_prefetch(herd->heading + later);
    __builtin_prefetch(herd->id + later);
    __builtin_prefetch(herd->state + later, 1);
    if (next + LANES > block->end)
        return; /* those may be another thread's */
    int32_t cells[LANES];
    lanes_store_ints(
        cells, cells_at(lanes_load(herd->x + next), lanes_load(herd->y + next), block->map->width));
    const uint16_t *clearance = block->step->world->clearance.cells;
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++)
        __builtin_prefetch(&clearance[cells[lane]]);
}

/* 1. Move, unless a wall is in the way. Returns the bumps. */
static int move(struct block *block)
{
    const struct step step = *block->step;
    const float stride = per_tick(step.param[SPEED]);
    const int width = block->map->width, probed = step.probed - block->first;
    int bumps = 0;
    memset(block->moved, 0, sizeof block->moved);
    for (int v = 0, i = 0; i < block->count; v++, i += LANES) {
        prefetch(block, step.herd, i);
        const ints real = lanes_from(i) < block->count;
        const floats dx = block->cos[v] * stride, dy = block->sin[v] * stride;
        const ints bumped = rays_blocked(block, v, dx, dy);
        block->x[v] = lanes_pick(bumped, block->x[v], block->x[v] + dx);
        block->y[v] = lanes_pick(bumped, block->y[v], block->y[v] + dy);

        const ints cell = cells_at(block->x[v], block->y[v], width);
        block->moved[i / 64] |=
            (uint64_t)lanes_bits((cell != lanes_load_ints(&block->cell[i])) & real) << i % 64;
        lanes_store_ints(&block->cell[i], cell);
        bumps += __builtin_popcount(lanes_bits(bumped & real));
        if (probed >= i && probed < i + LANES)
            step.note[NOTE_BUMPED] = bumped[probed - i] != 0;
    }
    return bumps;
}

static void enter_cells(struct block *block)
{
    struct wander_memory *memory = block->step->herd->population->memory;
    const uint16_t *clearance = block->step->world->clearance.cells;
    for (int word = 0; word < COUNT_OF(block->moved); word++) {
        for (uint64_t moved = block->moved[word]; moved; moved &= moved - 1) {
            const int i = word * 64 + __builtin_ctzll(moved);
            block->near[i] = clearance[block->cell[i]];
            wander_visit(memory, block->cell[i]);
        }
    }
}

/* 2. Turn if the ray meets a wall. 3. Now and then, jitter. */
static void steer(const struct block *block, struct dice dice)
{
    const struct step step = *block->step;
    const struct herd herd = *step.herd;
    const float ray = step.param[RAY], swerve = step.param[TURN];
    const float threshold = 2 * step.param[JITTER_CHANCE] - 1, jitter = step.param[JITTER];
    for (int v = 0, i = block->first; v * LANES < block->count; v++, i += LANES) {
        const floats heading = lanes_load(herd.heading + i);
        const ints felt = rays_blocked(block, v, block->cos[v] * ray, block->sin[v] * ray);
        const floats turned = lanes_angle_wrap(lanes_pick(felt, heading + swerve, heading));
        const struct lanes_pair roll = lanes_dice_pair(dice, lanes_load_ints(herd.id + i));
        const floats shake = lanes_pick(roll.first < threshold, roll.second * jitter, (floats){0});

        lanes_store(herd.x + i, block->x[v]);
        lanes_store(herd.y + i, block->y[v]);
        lanes_store(herd.heading + i, lanes_angle_wrap(turned + shake));
        lanes_store_ints(herd.state + i, felt & TURNING);
        if (step.probed >= i && step.probed < i + LANES) {
            step.note[NOTE_HEADING] = (double)heading[step.probed - i];
            step.note[NOTE_JITTER] = (double)shake[step.probed - i];
        }
    }
}

void KERNEL(wander_range)(void *context, int first, int end)
{
    const struct step *step = context;
    struct wander_memory *memory = step->herd->population->memory;
    const struct dice dice = herd_dice(step->herd, DRAW_JITTER);
    struct block block = {.step = step, .map = &step->world->map, .end = end};
    uint64_t bumps = 0;
    for (block.first = first; block.first < end; block.first += BLOCK) {
        block.count = min_int(BLOCK, end - block.first);
        look_around(&block);
        bumps += move(&block);
        enter_cells(&block);
        steer(&block, dice);
    }
    atomic_fetch_add_explicit(&memory->bumps, bumps, memory_order_relaxed);
}
