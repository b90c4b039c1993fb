/*
 * Random numbers as a pure function of (seed, kind, tick, draw) and an agent's id. There is no
 * stream to advance, so lanes, threads and replays need no order.
 */
#ifndef SCURRY_BASE_DICE_H
#define SCURRY_BASE_DICE_H

#include "base/hash.h"

#include <stdint.h>

/* One draw of one tick, ready to be rolled for any agent. */
struct dice {
    uint32_t first, second;
};

static inline struct dice dice_for(uint64_t seed, uint64_t kind, int tick, int draw)
{
    const uint64_t moment = (uint64_t)(uint32_t)tick << 32 | (uint32_t)draw;
    const uint64_t key = hash_add(hash_add(hash_add(0, seed), kind), moment);
    return (struct dice){(uint32_t)key, (uint32_t)(key >> 32)};
}

/*
 * An id becomes random bits in two steps, which are macros so that scalars and vectors share them.
 * The first is linear, so that a run of ids can be counted through by adding.
 */
#define DICE_KEY(id, dice) (0x9e3779b1U * (id) + (dice).first)
#define DICE_SCRAMBLE(bits, dice, times)                                                           \
    do {                                                                                           \
        (bits) = times((bits) ^ (bits) >> 16, 0x7feb352dU) + (dice).second;                        \
        (bits) = times((bits) ^ (bits) >> 15, 0x846ca68bU);                                        \
        (bits) ^= (bits) >> 16;                                                                    \
    } while (0)
#define DICE_TIMES(bits, factor) ((bits) * (factor))

static inline uint32_t dice_bits(struct dice dice, uint32_t id)
{
    uint32_t bits = DICE_KEY(id, dice);
    DICE_SCRAMBLE(bits, dice, DICE_TIMES);
    return bits;
}

/* Uniform in [0, 1). */
static inline float dice_unit(struct dice dice, uint32_t id)
{
    return (float)(int32_t)(dice_bits(dice, id) >> 8) * 0x1p-24F;
}

/* Uniform within plus or minus `reach`. */
static inline float dice_spread(struct dice dice, uint32_t id, float reach)
{
    return (dice_unit(dice, id) * 2.0F - 1.0F) * reach;
}

static inline float dice_between(struct dice dice, uint32_t id, float low, float high)
{
    return low + dice_unit(dice, id) * (high - low);
}

/* Uniform among 0 to count - 1. */
static inline int dice_below(struct dice dice, uint32_t id, int count)
{
    return (int)((uint64_t)dice_bits(dice, id) * (uint64_t)count >> 32);
}

#endif
