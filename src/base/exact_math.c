#include "base/exact_math.h"

#include <math.h>

/* Each is split so that a whole number times its first part is exact. */
static const double quarter_turn = 1.57079632673412561417,
                    quarter_turn_rest = 6.07710050650619224932e-11;
static const double log_two = 6.93147180369123816490e-01, log_two_rest = 1.90821492927058770002e-10;

/* The series of the cosine, or with `odd` of the sine over its angle. */
static double wave_series(double angle, int odd)
{
    double sum = 1;
    for (int n = 18 + odd; n > 1; n -= 2)
        sum = 1 - sum * (angle * angle) / (n * (n - 1));
    return sum;
}

static double wave(double angle, int quarters_ahead)
{
    if (!isfinite(angle))
        return (double)NAN;
    if (fabs(angle) > 1e6)
        angle = fmod(angle, 2 * M_PI);
    const double quarters = round(angle * M_2_PI);
    const double rest = angle - quarters * quarter_turn - quarters * quarter_turn_rest;
    const int quarter = ((int)quarters + quarters_ahead) & 3;
    const double size = quarter & 1 ? wave_series(rest, 0) : rest * wave_series(rest, 1);
    return quarter & 2 ? -size : size;
}

double exact_sin(double angle)
{
    return wave(angle, 0);
}

double exact_cos(double angle)
{
    return wave(angle, 1);
}

/* x + x^3 / 3 + x^5 / 5 and so on, with `square` in place of x^2: negative for the arctangent. */
static double odd_series(double x, double square)
{
    double sum = 0;
    for (int n = 43; n >= 1; n -= 2)
        sum = 1.0 / n + square * sum;
    return x * sum;
}

double exact_atan2(double y, double x)
{
    const double across = fabs(x), down = fabs(y);
    if (isnan(x) || isnan(y))
        return (double)NAN;
    const double ratio = down == 0        ? 0
                         : across == down ? 1
                                          : fmin(across, down) / fmax(across, down);
    /* Measuring from the diagonal, where that is nearer, keeps the series short. */
    const double from_diagonal = (ratio - 1) / (ratio + 1);
    const double octant = ratio > M_SQRT2 - 1
                              ? M_PI_4 + odd_series(from_diagonal, -from_diagonal * from_diagonal)
                              : odd_series(ratio, -ratio * ratio);
    const double quadrant = down > across ? M_PI_2 - octant : octant;
    return copysign(signbit(x) ? M_PI - quadrant : quadrant, y);
}

double exact_exp(double power)
{
    if (isnan(power) || fabs(power) > 800)
        return power < 0 ? 0 : power * HUGE_VAL;
    const double doublings = round(power * M_LOG2E);
    const double rest = power - doublings * log_two - doublings * log_two_rest;
    double sum = 1;
    for (int n = 15; n >= 1; n--)
        sum = 1 + sum * rest / n;
    return ldexp(sum, (int)doublings);
}

double exact_log(double value)
{
    if (!(value > 0) || isinf(value))
        return value == 0 ? -HUGE_VAL : value > 0 ? value : (double)NAN;
    int doublings;
    double share = frexp(value, &doublings);
    if (share < M_SQRT1_2) {
        share *= 2;
        doublings--;
    }
    const double ratio = (share - 1) / (share + 1);
    return doublings * log_two + (2 * odd_series(ratio, ratio * ratio) + doublings * log_two_rest);
}

/* By squaring, so that 10 to the 3 is 1000 and no less. Both arguments are from 0 up. */
static double power_by_parts(double base, double exponent)
{
    const double fraction = exponent - floor(exponent);
    double power = fraction == 0     ? 1
                   : fraction == 0.5 ? sqrt(base)
                                     : exact_exp(fraction * exact_log(base));
    for (int rest = (int)exponent; rest > 0; rest /= 2) {
        if (rest & 1)
            power *= base;
        base *= base;
    }
    return power;
}

double exact_pow(double base, double exponent)
{
    enum { MOST_BY_PARTS = 1024 };
    if (base < 0 && isfinite(base) && exponent != floor(exponent))
        return (double)NAN;
    const double size = fabs(base), sign = signbit(base) && fabs(fmod(exponent, 2)) == 1 ? -1 : 1;
    if (size == 1)
        return sign;
    if (!(fabs(exponent) <= MOST_BY_PARTS))
        return sign * exact_exp(exponent * exact_log(size));
    const double power = power_by_parts(size, fabs(exponent));
    return sign * (exponent < 0 ? 1 / power : power);
}
