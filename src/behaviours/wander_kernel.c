/*
 * The wanderer's rule, in vectors. A block of agents goes through one stage at a time: short loops
 * let the processor overlap many vectors, and many look-ups in the map. All move as if there were
 * no walls, and rays are then cast only for those that have come near one.
 */
#include "behaviours/wander.h"

#include "base/lanes.h"

enum { BLOCK = 512, SET_WORDS = BLOCK / 64 };

static_assert(MAX_MAP_SIDE * MAX_MAP_SIDE <= 1 << 24, "a float must hold a cell's index");

/* Some of a block's agents, by their places in it. */
struct agent_list {
    int count;
    int32_t agents[BLOCK];
};

struct agent_block {
    const struct step *step;
    const struct map *map;
    const uint16_t *clearance;
    int first, count; /* of its agents */

    float from_x[BLOCK], from_y[BLOCK], cos[BLOCK], sin[BLOCK];
    int32_t cell[BLOCK]; /* the index of the one that it has moved to */
    int32_t near[BLOCK]; /* that cell's entry in the clearance table */

    /* A bit for each agent. */
    uint64_t moved[SET_WORDS]; /* into another cell */
    uint64_t wary[SET_WORDS];  /* as a wall may be within reach of its move or its ray */
};

/* Walks the grid for the few rays that a cell's entry in the clearance table cannot finish_word. */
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
LANE_FUNCTION ints rays_blocked(const struct map *map, ints near, floats x, floats y, floats dx,
                                floats dy)
{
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
    const unsigned walked = walk_rays(map, lanes_bits(unsure), (floats[]){x, y, dx, dy});
    return (blocked & ~far) | ((lanes_power_of_two(lanes_from(0)) & (int)walked) != 0);
}

/* Appends a vector's mask to a word of a set, from the top. */
LANE_FUNCTION uint64_t shift_in(uint64_t word, ints mask)
{
    return word >> LANES | (uint64_t)lanes_bits(mask) << (64 - LANES);
}

/* The word of a set that has had the vectors for so many agents shifted in, and no other bits. */
static inline uint64_t finish_word(uint64_t word, int count)
{
    return word >> (64 - divide_up(count, LANES) * LANES) & UINT64_MAX >> (64 - count);
}

static void face(struct agent_block *block)
{
    const struct herd herd = *block->step->herd;
    const int first = block->first, count = block->count, last = herd.count - 1;
    /* Ids follow the map's reading order, so the rows that later blocks need can be guessed. */
    enum { ROWS_AHEAD = 16, CELLS_IN_LINE = 32 };
    const int area = map_area(block->map);
    const int ahead = (int)((int64_t)first * area / herd.count) + ROWS_AHEAD * block->map->width;
    const int spacing = min_int(area / herd.count + 1, CELLS_IN_LINE / 4);
    for (int i = 0; i < count; i += LANES) {
        for (int lane = 0; lane < LANES; lane += 4)
            __builtin_prefetch(block->clearance + min_int(ahead + (i + lane) * spacing, area - 1));
        const floats heading = lanes_load(herd.heading + first + i);
        lanes_store(block->cos + i, lanes_angle_cos(heading));
        lanes_store(block->sin + i, lanes_angle_sin(heading));
        /* This stage is busy with arithmetic, so waiting for memory is free. */
        __builtin_prefetch(herd.x + first + i, 1);
        __builtin_prefetch(herd.y + first + i, 1);
        __builtin_prefetch(herd.state + first + i, 1);
        __builtin_prefetch(herd.heading + min_int(first + i + BLOCK, last), 1);
    }
}

/* 1. Move. */
static void move(struct agent_block *block)
{
    const struct herd *herd = block->step->herd;
    float *xs = herd->x + block->first, *ys = herd->y + block->first;
    int32_t *states = herd->state + block->first;
    const float stride = per_tick(block->step->param[SPEED]);
    const float width = (float)block->map->width, last_cell = (float)(map_area(block->map) - 1);
    for (int first = 0; first < block->count; first += 64) {
        const int end = min_int(first + 64, block->count);
        uint64_t moved = 0;
        for (int i = first; i < end; i += LANES) {
            const floats from_x = lanes_load(xs + i), from_y = lanes_load(ys + i);
            const floats x = from_x + lanes_load(block->cos + i) * stride;
            const floats y = from_y + lanes_load(block->sin + i) * stride;
            const ints column = lanes_truncate(x), row = lanes_truncate(y);
            const ints stayed =
                (column == lanes_truncate(from_x)) & (row == lanes_truncate(from_y));
            moved = shift_in(moved, ~stayed | (lanes_min(x, y) < 0.0F));
            /* One that has left the map gets a cell by its edge, so it will be wary. */
            const floats cell = lanes_to_floats(row) * width + lanes_to_floats(column);
            lanes_store_ints(block->cell + i, lanes_truncate(lanes_clamp(cell, 0, last_cell)));
            lanes_store(block->from_x + i, from_x);
            lanes_store(block->from_y + i, from_y);
            lanes_store(xs + i, x);
            lanes_store(ys + i, y);
            lanes_store_ints(states + i, (ints){0} + CRUISING);
        }
        block->moved[first / 64] = finish_word(moved, end - first);
    }
}

static void look_around(struct agent_block *block)
{
    const float *param = block->step->param;
    const float length = fmaxf(param[RAY], per_tick(param[SPEED]));
    const float round_up = 1 + 0x1p-9F; /* with room for the rounding of a coordinate */
    const uint16_t *clearance = block->clearance;
    const int count = block->count;
    for (int i = 0; i < count; i += LANES)
#pragma GCC unroll 16
        for (int lane = 0; lane < LANES; lane++)
            block->near[i + lane] = clearance[block->cell[i + lane]];
    for (int first = 0; first < count; first += 64) {
        const int end = min_int(first + 64, count);
        uint64_t clear = 0;
        for (int i = first; i < end; i += LANES) {
            const floats along = lanes_max(lanes_abs(lanes_load(block->cos + i)),
                                           lanes_abs(lanes_load(block->sin + i)));
            clear = shift_in(clear, lanes_load_ints(block->near + i) >> CLEARANCE_SHIFT >
                                        lanes_truncate(along * length + round_up));
        }
        block->wary[first / 64] = finish_word(~clear, end - first);
    }
}

/* The agents that are in both sets. */
static void list_both(struct agent_list *list, const struct agent_block *block, const uint64_t *a,
                      const uint64_t *b)
{
    int count = 0;
    for (int first = 0; first < block->count; first += 64)
        for (uint64_t bits = a[first / 64] & b[first / 64]; bits; bits &= bits - 1)
            list->agents[count++] = first + __builtin_ctzll(bits);
    list->count = count;
}

/* Keeps on the list those whose ray, from these places and along their heading, meets a wall. */
static void keep_blocked(struct agent_list *list, const struct agent_block *block, const float *xs,
                         const float *ys, float length)
{
    float x[BLOCK], y[BLOCK], cos[BLOCK], sin[BLOCK];
    int32_t near[BLOCK];
    const int count = list->count;
    for (int n = count; n % LANES != 0; n++)
        list->agents[n] = list->agents[0];
    for (int n = 0; n < count; n += LANES) {
#pragma GCC unroll 16
        for (int lane = n; lane < n + LANES; lane++) {
            const int i = list->agents[lane];
            x[lane] = xs[i];
            y[lane] = ys[i];
            cos[lane] = block->cos[i];
            sin[lane] = block->sin[i];
            near[lane] = block->near[i];
        }
    }
    uint64_t blocked[SET_WORDS];
    for (int first = 0; first < count; first += 64) {
        const int end = min_int(first + 64, count);
        uint64_t word = 0;
        for (int n = first; n < end; n += LANES)
            word = shift_in(word,
                            rays_blocked(block->map, lanes_load_ints(near + n), lanes_load(x + n),
                                         lanes_load(y + n), lanes_load(cos + n) * length,
                                         lanes_load(sin + n) * length));
        blocked[first / 64] = finish_word(word, end - first);
    }
    int kept = 0;
    for (int first = 0; first < count; first += 64)
        for (uint64_t bits = blocked[first / 64]; bits; bits &= bits - 1)
            list->agents[kept++] = list->agents[first + __builtin_ctzll(bits)];
    list->count = kept;
}

static inline int32_t near_start(const struct agent_block *block, int i)
{
    return block->clearance[map_index(block->map,
                                      (struct cell){(int)block->from_x[i], (int)block->from_y[i]})];
}

/* Puts back those that a wall was in the way of. Returns how many. */
static int bump(struct agent_block *block)
{
    const struct step *step = block->step;
    struct agent_list list;
    list_both(&list, block, block->moved, block->wary);
    /* A move starts from the cell before. Entering the new one puts its entry back. */
    for (int n = 0; n < list.count; n++)
        block->near[list.agents[n]] = near_start(block, list.agents[n]);
    keep_blocked(&list, block, block->from_x, block->from_y, per_tick(step->param[SPEED]));
    for (int n = 0; n < list.count; n++) {
        const int i = list.agents[n];
        step->herd->x[block->first + i] = block->from_x[i];
        step->herd->y[block->first + i] = block->from_y[i];
        block->moved[i / 64] &= ~(UINT64_C(1) << i % 64);
        if (block->first + i == step->probed)
            step->note[NOTE_BUMPED] = true;
    }
    return list.count;
}

static void enter_cells(struct agent_block *block)
{
    struct wander_memory *memory = block->step->herd->population->memory;
    for (int first = 0; first < block->count; first += 64) {
        for (uint64_t moved = block->moved[first / 64]; moved; moved &= moved - 1) {
            const int i = first + __builtin_ctzll(moved);
            block->near[i] = block->clearance[block->cell[i]];
            wander_visit(memory, block->cell[i]);
        }
    }
}

/* 2. Turn if the ray meets a wall. */
static void swerve(const struct agent_block *block)
{
    const struct herd herd = *block->step->herd;
    const float turn = block->step->param[TURN];
    struct agent_list list;
    list_both(&list, block, block->wary, block->wary);
    keep_blocked(&list, block, herd.x + block->first, herd.y + block->first,
                 block->step->param[RAY]);
    for (int n = 0; n < list.count; n++) {
        const int i = block->first + list.agents[n];
        herd.heading[i] = angle_wrap(herd.heading[i] + turn);
        herd.state[i] = TURNING;
    }
}

LANE_FUNCTION floats shake_of(struct lanes_pair roll, float chance, float jitter)
{
    return lanes_pick(roll.first < 2 * chance - 1, roll.second * jitter, (floats){0});
}

/* 3. Now and then, jitter. */
static void shake(const struct agent_block *block, struct lanes_dice *range_dice)
{
    const float chance = block->step->param[JITTER_CHANCE], jitter = block->step->param[JITTER];
    float *headings = block->step->herd->heading + block->first;
    struct lanes_dice dice = *range_dice;
    for (int i = 0, count = block->count; i < count; i += LANES) {
        const floats turn = shake_of(lanes_dice_next(&dice), chance, jitter);
        lanes_store(headings + i, lanes_angle_wrap(lanes_load(headings + i) + turn));
    }
    *range_dice = dice;
}

/* What can be said of the probed agent before its step. */
static void take_notes(const struct step *step, struct dice dice)
{
    const struct lanes_pair roll =
        lanes_dice_pair(dice, (ints){0} + (int32_t)step->herd->id[step->probed]);
    step->note[NOTE_HEADING] = (double)step->herd->heading[step->probed];
    step->note[NOTE_JITTER] =
        (double)shake_of(roll, step->param[JITTER_CHANCE], step->param[JITTER])[0];
    step->note[NOTE_BUMPED] = false;
}

void KERNEL(wander_range)(void *context, int first, int end)
{
    const struct step *step = context;
    struct wander_memory *memory = step->herd->population->memory;
    struct lanes_dice dice =
        lanes_dice_for(herd_dice(step->herd, DRAW_JITTER), step->herd->id + first, end - first);
    if (step->probed >= first && step->probed < end)
        take_notes(step, dice.dice);
    struct agent_block block; /* not zeroed, which would cost a small herd more than its step */
    block.step = step;
    block.map = &step->world->map;
    block.clearance = step->world->clearance.cells;
    uint64_t bumps = 0;
    for (block.first = first; block.first < end; block.first += BLOCK) {
        block.count = min_int(BLOCK, end - block.first);
        face(&block);
        move(&block);
        look_around(&block);
        bumps += bump(&block);
        enter_cells(&block);
        swerve(&block);
        shake(&block, &dice);
    }
    atomic_fetch_add_explicit(&memory->bumps, bumps, memory_order_relaxed);
}
