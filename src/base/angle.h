/*
 * Trigonometry in degrees. libm's results differ between systems, so these use only the
 * operations that IEEE 754 fixes to the bit. Headings lie in (-180, 180]: 0 is east, 90 south.
 */
#ifndef SCURRY_BASE_ANGLE_H
#define SCURRY_BASE_ANGLE_H

#include <math.h>
#include <stdbool.h>

/* The Taylor series of the sine of t quarter turns, |t| <= 1, for scalars and vectors alike. */
#define QUARTER_SINE(t, t2)                                                                        \
    ((t) *                                                                                         \
     (1.57079633F + (t2) * (-0.645964098F +                                                        \
                            (t2) * (0.0796926262F +                                                \
                                    (t2) * (-0.00468175414F +                                      \
                                            (t2) * (0.000160441185F + (t2) * -0.0000035425F))))))

/* For an angle within a turn and a half of zero. */
static inline float angle_wrap(float degrees)
{
    if (degrees > 180.0F)
        return degrees - 360.0F;
    return degrees <= -180.0F ? degrees + 360.0F : degrees;
}

static inline float angle_cos(float heading)
{
    const float t = (90.0F - fabsf(heading)) * (1.0F / 90.0F);
    return QUARTER_SINE(t, t * t);
}

static inline float angle_sin(float heading)
{
    const float size = fabsf(heading);
    const float folded = size < 180.0F - size ? size : 180.0F - size;
    const float t = copysignf(folded, heading) * (1.0F / 90.0F);
    return QUARTER_SINE(t, t * t);
}

/* The heading of (dx, dy); 0 for no displacement. */
static inline float angle_of(float dx, float dy)
{
    const float across = fabsf(dx), down = fabsf(dy);
    const float small = across < down ? across : down, large = across > down ? across : down;
    if (large == 0.0F)
        return 0.0F;
    /*
     * Measuring from the diagonal, where that is nearer, keeps the series short. The cases are
     * factors of 0 and 1, as branches on them could not be predicted.
     */
    const float diagonal = (float)(small > 0.41421356F * large);
    const float r = (small - diagonal * large) / (large + diagonal * small);
    const float r2 = r * r;
    const float tail = 1.0F / 9 + r2 * (-1.0F / 11 + r2 * (1.0F / 13));
    const float radians =
        r * (1.0F + r2 * (-1.0F / 3 + r2 * (0.2F + r2 * (-1.0F / 7 + r2 * tail))));
    const float octant = radians * 57.2957795F + 45.0F * diagonal;
    const float quadrant = fabsf(90.0F * (float)(down > across) - octant);
    const float half = fabsf(180.0F * (float)(dx < 0.0F) - quadrant);
    return angle_wrap(copysignf(half, dy));
}

/* Whether an offset is within a range, and within half an angle of a heading. */
static inline bool cone_holds(double range, double degrees, float heading, float dx, float dy)
{
    /* What lies just on the cone's edge, as a diagonal does at 90 degrees, is inside it. */
    const double rounding = 1e-3, square = (double)dx * (double)dx + (double)dy * (double)dy;
    return range >= 0 && square <= range * range &&
           (square == 0 ||
            (double)fabsf(angle_wrap(angle_of(dx, dy) - heading)) <= degrees / 2 + rounding);
}

#endif
