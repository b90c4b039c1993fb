/*
 * Vectors of LANES values, for *_kernel.c files. A comparison gives a mask: all ones in a lane
 * where it holds. A function that has a scalar namesake matches it bit for bit.
 */
#ifndef SCURRY_BASE_LANES_H
#define SCURRY_BASE_LANES_H

#include "base/angle.h"
#include "base/cpu.h"
#include "base/dice.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* A few operations have an x86 instruction that compilers do not find by themselves. */
#ifdef __x86_64__
#include <immintrin.h>
#if LANES == 16
#define X86(operation) _mm512_##operation##_ps
#elif LANES == 8
#define X86(operation) _mm256_##operation##_ps
#else
#define X86(operation) _mm_##operation##_ps
#endif
#endif

typedef float floats __attribute__((vector_size(4 * LANES)));
typedef int32_t ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t words __attribute__((vector_size(4 * LANES)));

#define LANE_FUNCTION static inline __attribute__((always_inline))

LANE_FUNCTION floats lanes_load(const float *from)
{
    floats values;
    memcpy(&values, from, sizeof values);
    return values;
}

LANE_FUNCTION ints lanes_load_ints(const void *from)
{
    ints values;
    memcpy(&values, from, sizeof values);
    return values;
}

LANE_FUNCTION void lanes_store(float *to, floats values)
{
    memcpy(to, &values, sizeof values);
}

LANE_FUNCTION void lanes_store_ints(int32_t *to, ints values)
{
    memcpy(to, &values, sizeof values);
}

LANE_FUNCTION floats lanes_all(float value)
{
    return value - (floats){0};
}

/* first, first + 1, and so on. */
LANE_FUNCTION ints lanes_from(int first)
{
    static const int32_t numbers[MAX_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                               8, 9, 10, 11, 12, 13, 14, 15};
    return lanes_load_ints(numbers) + first;
}

LANE_FUNCTION floats lanes_pick(ints mask, floats yes, floats no)
{
    return (floats)((mask & (ints)yes) | (~mask & (ints)no));
}

LANE_FUNCTION floats lanes_abs(floats values)
{
    return (floats)((ints)values & INT32_MAX);
}

LANE_FUNCTION floats lanes_min(floats a, floats b)
{
#ifdef X86
    return X86(min)(a, b);
#else
    return lanes_pick(a < b, a, b);
#endif
}

LANE_FUNCTION floats lanes_max(floats a, floats b)
{
#ifdef X86
    return X86(max)(a, b);
#else
    return lanes_pick(a > b, a, b);
#endif
}

LANE_FUNCTION floats lanes_clamp(floats values, float low, float high)
{
    return lanes_min(lanes_max(values, lanes_all(low)), lanes_all(high));
}

LANE_FUNCTION floats lanes_to_floats(ints values)
{
    return __builtin_convertvector(values, floats);
}

LANE_FUNCTION ints lanes_truncate(floats values)
{
    return __builtin_convertvector(values, ints);
}

LANE_FUNCTION ints lanes_floor(floats values)
{
    const ints truncated = lanes_truncate(values);
    return truncated + (values < lanes_to_floats(truncated));
}

LANE_FUNCTION floats lanes_sqrt(floats values)
{
#ifdef X86
    return X86(sqrt)(values);
#else
    return (floats){sqrtf(values[0]), sqrtf(values[1]), sqrtf(values[2]), sqrtf(values[3])};
#endif
}

/* Bit n is set where the mask holds in lane n. */
LANE_FUNCTION unsigned lanes_bits(ints mask)
{
#if LANES == 16
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(X86)
    return (unsigned)X86(movemask)((floats)mask);
#else
    const ints bits = mask & (ints){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

/* Two to the power of a number's lowest four bits. */
LANE_FUNCTION ints lanes_power_of_two(ints exponent)
{
#if LANES == 4
    /* SSE2 cannot shift each lane by its own count, but it can convert a float's exponent. */
    return lanes_truncate((floats)(((exponent & 15) + 127) << 23));
#else
    return ((ints){0} + 1) << (exponent & 15);
#endif
}

struct lanes_pair {
    floats first, second;
};

/*
 * A product that may come with its two middle lanes swapped, so it is to be used twice. SSE2
 * multiplies only every other lane, and putting them back in order costs as much again.
 */
LANE_FUNCTION words lanes_times_swapping(words values, uint32_t factor)
{
#if defined(X86) && LANES == 4
    const __m128i factors = _mm_set1_epi32((int)factor);
    const __m128i even = _mm_mul_epu32((__m128i)values, factors);
    const __m128i odd = _mm_mul_epu32(_mm_shuffle_epi32((__m128i)values, 0xf5), factors);
    return (words)_mm_shuffle_ps((__m128)even, (__m128)odd, 0x88);
#else
    return values * factor;
#endif
}

/* Two numbers from the roll for a DICE_KEY(), each from -1 to 1 in 65,536 steps. */
LANE_FUNCTION struct lanes_pair lanes_roll_pair(struct dice dice, words key)
{
    DICE_SCRAMBLE(key, dice, lanes_times_swapping);
    return (struct lanes_pair){(lanes_to_floats((ints)(key >> 16)) - 32767.5F) * 0x1p-15F,
                               (lanes_to_floats((ints)(key & UINT16_MAX)) - 32767.5F) * 0x1p-15F};
}

/* The same for any ids. */
LANE_FUNCTION struct lanes_pair lanes_dice_pair(struct dice dice, ints id)
{
    return lanes_roll_pair(dice, DICE_KEY((words)id, dice));
}

/* The dice of a range of agents, whose ids rise. */
struct lanes_dice {
    struct dice dice;
    const uint32_t *id; /* of the next agent */
    bool gapless;       /* then the ids are not read, as a million agents outgrow the caches */
    words key;
};

LANE_FUNCTION struct lanes_dice lanes_dice_for(struct dice dice, const uint32_t *id, int count)
{
    return (struct lanes_dice){dice, id, id[count - 1] - id[0] == (uint32_t)(count - 1),
                               DICE_KEY((words)lanes_from(0) + id[0], dice)};
}

/* The pair for each of the next vector of agents. */
LANE_FUNCTION struct lanes_pair lanes_dice_next(struct lanes_dice *dice)
{
    words key = dice->key;
    if (__builtin_expect(!dice->gapless, false))
        key = DICE_KEY((words)lanes_load_ints(dice->id), dice->dice);
    dice->key += DICE_KEY(LANES, (struct dice){0});
    dice->id += LANES;
    return lanes_roll_pair(dice->dice, key);
}

LANE_FUNCTION floats lanes_angle_wrap(floats degrees)
{
    return degrees - (floats)(((degrees > 180.0F) & (ints)lanes_all(360)) |
                              ((degrees <= -180.0F) & (ints)lanes_all(-360)));
}

LANE_FUNCTION floats lanes_angle_cos(floats heading)
{
    const floats t = (90.0F - lanes_abs(heading)) * (1.0F / 90.0F);
    return QUARTER_SINE(t, t * t);
}

LANE_FUNCTION floats lanes_angle_sin(floats heading)
{
    const floats size = lanes_abs(heading);
    const ints folded = (ints)lanes_min(size, 180.0F - size);
    const floats t = (floats)(folded | ((ints)heading & INT32_MIN)) * (1.0F / 90.0F);
    return QUARTER_SINE(t, t * t);
}

#endif
