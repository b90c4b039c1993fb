/* A demo's totals over time, for the plot. When it is full, every second sample goes. */
#ifndef SCURRY_HISTORY_SERIES_H
#define SCURRY_HISTORY_SERIES_H

#include "sim/world.h"

enum { MOST_SAMPLES = 1024 };

/* Starts zeroed. Sample i is of tick i * series_stride(). */
struct series {
    float samples[MAX_COLUMNS][MOST_SAMPLES]; /* by column, so that unused ones take no memory */
    int count, columns;
    int halvings;
};

int series_stride(const struct series *series);

/* Takes a sample if the world's tick is the next one due. */
void series_offer(struct series *series, const struct world *world);

void series_copy(struct series *to, const struct series *from);
void series_drop_after(struct series *series, int tick);

#endif
