/* Small arithmetic that C leaves out. */
#ifndef SCURRY_BASE_NUMBERS_H
#define SCURRY_BASE_NUMBERS_H

#include <float.h>
#include <stdint.h>

/* Wider intermediates, as on the x87, would change the bits of every run. */
_Static_assert(FLT_EVAL_METHOD == 0, "on 32-bit x86, build with CFLAGS='-O2 -msse2 -mfpmath=sse'");

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high)
{
    return max_int(low, min_int(value, high));
}

static inline int sign_int(int value)
{
    return (value > 0) - (value < 0);
}

static inline int divide_up(int value, int divisor)
{
    return (value + divisor - 1) / divisor;
}

static inline float clamp_float(float value, float low, float high)
{
    const float raised = value > low ? value : low;
    return raised < high ? raised : high;
}

/* Unlike floorf, this needs no library call on a baseline x86-64. */
static inline int floor_int(float value)
{
    const int truncated = (int)value;
    return truncated - (value < (float)truncated);
}

/* `part` as a percentage of `whole`, and 0 of nothing. */
static inline double percentage(int64_t part, int64_t whole)
{
    return whole > 0 ? 100.0 * (double)part / (double)whole : 0;
}

#endif
