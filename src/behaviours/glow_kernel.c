/*
 * The glow worm's rule, in vectors. A block of worms flies and then jitters: two short loops keep
 * their numbers in registers, and let the processor overlap many vectors.
 */
#include "behaviours/glow.h"

#include "base/lanes.h"

enum { BLOCK = 64, VECTORS = BLOCK / LANES, PREFETCHED = 512 };

/* The rule's numbers, and a herd's arrays, where no store can be taken to change them. */
struct flight {
    float *x, *y;
    int32_t *state;
    const float *ahead_x, *ahead_y;
    floats target_x, target_y;
    float stride, jitter, near, beyond, last_x, last_y;
    float far_off; /* beyond this a worm that is approaching flies a whole stride, and goes on */
    int chain;
};

static struct flight flight_of(const struct step *step)
{
    const struct glow_cache *chains = step->herd->population->cache;
    const float stride = per_tick(step->param[SPEED]), near = step->param[NEAR];
    return (struct flight){
        .x = step->herd->x,
        .y = step->herd->y,
        .state = step->herd->state,
        .ahead_x = chains->ahead_x,
        .ahead_y = chains->ahead_y,
        .target_x = lanes_all((float)step->world->target.x + 0.5F),
        .target_y = lanes_all((float)step->world->target.y + 0.5F),
        .stride = stride,
        .jitter = step->param[JITTER],
        .near = near,
        .beyond = near > 0 ? step->param[FAR] : -1, /* with no `near`, none goes on retreating */
        .last_x = last_coordinate(step->world->map.width),
        .last_y = last_coordinate(step->world->map.height),
        .far_off = fmaxf(fmaxf(near, stride), 1e-20F),
        .chain = (int)step->param[CHAIN],
    };
}

struct worm_move {
    floats x, y; /* where it ends */
    floats distance, share;
    ints retreats;
};

/* 1. Move towards the leader, stopping on it, or away from it. */
LANE_FUNCTION struct worm_move fly(const struct flight *flight, int i, floats leader_x,
                                   floats leader_y)
{
    const floats x = lanes_load(flight->x + i), y = lanes_load(flight->y + i);
    const floats dx = leader_x - x, dy = leader_y - y;
    const floats distance = lanes_sqrt(dx * dx + dy * dy);
    const ints was = lanes_load_ints(flight->state + i);
    const ints retreats = (distance < flight->near) | (-was & (distance <= flight->beyond));
    const floats reach = flight->stride / lanes_max(distance, lanes_all(1e-20F));
    const floats share = lanes_pick(retreats, -reach, lanes_min(reach, lanes_all(1)));
    return (struct worm_move){x + dx * share, y + dy * share, distance, share, retreats};
}

/*
 * The same for a block of worms that all approach the target from far off, as most of a crowd do.
 * It is false, and the moves are wrong, if any does not.
 */
LANE_FUNCTION bool fly_straight(const struct flight *flight, int first, struct lanes_pair *to)
{
    ints states = {0};
    floats nearest = lanes_all(HUGE_VALF);
#pragma GCC unroll 2
    for (int v = 0, i = first; v < VECTORS; v++, i += LANES) {
        const floats x = lanes_load(flight->x + i), y = lanes_load(flight->y + i);
        const floats dx = flight->target_x - x, dy = flight->target_y - y;
        const floats distance = lanes_sqrt(dx * dx + dy * dy), share = flight->stride / distance;
        to[v] = (struct lanes_pair){x + dx * share, y + dy * share};
        nearest = lanes_min(nearest, distance);
        states |= lanes_load_ints(flight->state + i);
    }
    return !lanes_bits((nearest < flight->far_off) | (states != APPROACHING));
}

LANE_FUNCTION void fly_all(const struct flight *flight, int first, int end, struct lanes_pair *to)
{
    const int chain = flight->chain, advance = LANES % chain;
    ints rank = chain > 1 ? lanes_from(first) % chain : (ints){0};
    for (int i = first; i < end; i += LANES) {
        floats leader_x = flight->target_x, leader_y = flight->target_y;
        if (chain > 1) {
            leader_x = lanes_pick(rank == 0, leader_x, lanes_load(flight->ahead_x + i));
            leader_y = lanes_pick(rank == 0, leader_y, lanes_load(flight->ahead_y + i));
            rank += advance;
            rank -= (rank >= chain) & chain;
        }
        const struct worm_move move = fly(flight, i, leader_x, leader_y);
        *to++ = (struct lanes_pair){move.x, move.y};
        lanes_store_ints(flight->state + i, move.retreats & RETREATING);
    }
}

/* 2. Jitter, and stay on the map. */
LANE_FUNCTION void shake(const struct flight *flight, int first, int end, int soon,
                         const struct lanes_pair *to, struct lanes_dice *dice)
{
    /* The arrays have room for whole cache lines, each of which is asked for once. */
    for (int line = first; line < end; line += MAX_LANES, soon += MAX_LANES) {
        __builtin_prefetch(flight->x + soon, 1);
        __builtin_prefetch(flight->y + soon, 1);
        __builtin_prefetch(flight->state + soon);
#pragma GCC unroll 4
        for (int v = 0; v < MAX_LANES / LANES; v++, to++) {
            const struct lanes_pair roll = lanes_dice_next(dice);
            const floats x = to->first + roll.first * flight->jitter;
            const floats y = to->second + roll.second * flight->jitter;
            const int i = line + v * LANES;
            lanes_store(flight->x + i, lanes_clamp(x, 0, flight->last_x));
            lanes_store(flight->y + i, lanes_clamp(y, 0, flight->last_y));
        }
    }
}

/* What the probed worm is about to do. */
static void take_notes(const struct step *step, struct dice dice)
{
    const struct flight flight = flight_of(step);
    const int i = step->probed, lane = i % LANES;
    const bool follows = i % flight.chain != 0;
    const struct worm_move move =
        fly(&flight, i - lane, follows ? lanes_all(flight.ahead_x[i]) : flight.target_x,
            follows ? lanes_all(flight.ahead_y[i]) : flight.target_y);
    const struct lanes_pair roll =
        lanes_dice_pair(dice, lanes_load_ints(step->herd->id + i - lane));
    step->note[NOTE_DISTANCE] = (double)move.distance[lane];
    step->note[NOTE_MOVE] = (double)fabsf(move.distance[lane] * move.share[lane]);
    step->note[NOTE_JITTER_X] = (double)(roll.first[lane] * flight.jitter);
    step->note[NOTE_JITTER_Y] = (double)(roll.second[lane] * flight.jitter);
}

void KERNEL(glow_range)(void *context, int first, int end)
{
    const struct step *step = context;
    const struct flight flight = flight_of(step);
    struct lanes_dice dice =
        lanes_dice_for(herd_dice(step->herd, DRAW_JITTER), step->herd->id + first, end - first);
    if (step->probed >= first && step->probed < end)
        take_notes(step, dice.dice);
    for (int i = first, wait = 0; i < end; i += BLOCK) {
        enum { BLOCKS_PER_TRY = 16 }; /* of the short cut, once it has failed */
        const int stop = min_int(i + BLOCK, divide_up(end, MAX_LANES) * MAX_LANES);
        struct lanes_pair to[VECTORS];
        const bool tries = flight.chain == 1 && i + BLOCK <= end && --wait < 0;
        if (!tries || !fly_straight(&flight, i, to)) {
            fly_all(&flight, i, stop, to);
            wait = tries ? BLOCKS_PER_TRY : wait;
        }
        shake(&flight, i, stop, i + PREFETCHED + BLOCK <= end ? i + PREFETCHED : i, to, &dice);
    }
}
