#include "history/series.h"

#include "base/numbers.h"

#include <string.h>

enum { FIRST_STRIDE = TICKS_PER_SECOND / 6 };

int series_stride(const struct series *series)
{
    return FIRST_STRIDE << series->halvings;
}

void series_offer(struct series *series, const struct world *world)
{
    if (world->tick != (int64_t)series->count * series_stride(series))
        return;
    double totals[MAX_COLUMNS];
    const int columns = series->columns = world_totals(world, totals);
    const int half = min_int(MOST_SAMPLES, MOST_SAMPLED_VALUES / max_int(columns, 1)) / 2;
    if (series->count == 2 * half) {
        for (int i = columns; i < half * columns; i++)
            series->values[i] = series->values[i + i / columns * columns];
        series->count = half;
        series->halvings++;
    }
    for (int i = 0; i < columns; i++)
        series->values[series->count * columns + i] = (float)totals[i];
    series->count++;
}

void series_drop_after(struct series *series, int tick)
{
    series->count = min_int(series->count, tick / series_stride(series) + 1);
}

void series_copy(struct series *to, const struct series *from)
{
    memcpy(to->values, from->values, sizeof(float) * from->count * from->columns);
    to->count = from->count;
    to->columns = from->columns;
    to->halvings = from->halvings;
}
