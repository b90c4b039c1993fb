/* The mean and spread of values that are not kept, by Welford's method. Starts zeroed. */
#ifndef SCURRY_BASE_STATISTIC_H
#define SCURRY_BASE_STATISTIC_H

#include <math.h>
#include <stdbool.h>

struct statistic {
    int count;
    double mean, min, max;
    double squares; /* the sum of the squared distances from the mean */
};

/* NAN is no value, and is left out. */
static inline void statistic_add(struct statistic *statistic, double value)
{
    if (isnan(value))
        return;
    const bool first = statistic->count++ == 0;
    const double distance = value - statistic->mean;
    statistic->mean += distance / statistic->count;
    statistic->squares += distance * (value - statistic->mean);
    statistic->min = first ? value : fmin(statistic->min, value);
    statistic->max = first ? value : fmax(statistic->max, value);
}

/* The standard deviation of the sample; NAN of fewer than two values. */
static inline double statistic_sd(const struct statistic *statistic)
{
    return statistic->count < 2 ? (double)NAN : sqrt(statistic->squares / (statistic->count - 1));
}

#endif
