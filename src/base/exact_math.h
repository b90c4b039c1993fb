/*
 * Functions of doubles that give the same bits on every system, as libm's do not. They are right
 * to within a few units in the last place. Angles are in radians.
 */
#ifndef SCURRY_BASE_EXACT_MATH_H
#define SCURRY_BASE_EXACT_MATH_H

double exact_sin(double angle);
double exact_cos(double angle);
double exact_atan2(double y, double x);
double exact_exp(double power);
double exact_log(double value);

/* Exact where a whole or half exponent allows. Otherwise its error is up to about 1e-13. */
double exact_pow(double base, double exponent);

#endif
