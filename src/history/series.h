/* A demo's totals over time, for the plot. When it is full, every second sample goes. */
#ifndef SCURRY_HISTORY_SERIES_H
#define SCURRY_HISTORY_SERIES_H

#include "sim/world.h"

/* A game with more than 48 columns keeps fewer samples. */
enum { MOST_SAMPLES = 1024, MOST_SAMPLED_VALUES = 48 * MOST_SAMPLES };

/* Starts zeroed. Sample i is of tick i * series_stride(). */
struct series {
    float values[MOST_SAMPLED_VALUES]; /* sample by sample */
    int count, columns;
    int halvings;
};

int series_stride(const struct series *series);

static inline double series_value(const struct series *series, int sample, int column)
{
    return (double)series->values[sample * series->columns + column];
}

/* Takes a sample if the world's tick is the next one due. */
void series_offer(struct series *series, const struct world *world);

void series_copy(struct series *to, const struct series *from);
void series_drop_after(struct series *series, int tick);

#endif
