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
    if (series->count == MOST_SAMPLES) {
        for (int column = 0; column < series->columns; column++)
            for (ptrdiff_t i = 1; i < MOST_SAMPLES / 2; i++)
                series->samples[column][i] = series->samples[column][2 * i];
        series->count /= 2;
        series->halvings++;
    }
    double totals[MAX_COLUMNS];
    series->columns = world_totals(world, totals);
    for (int i = 0; i < series->columns; i++)
        series->samples[i][series->count] = (float)totals[i];
    series->count++;
}

void series_drop_after(struct series *series, int tick)
{
    series->count = min_int(series->count, tick / series_stride(series) + 1);
}

void series_copy(struct series *to, const struct series *from)
{
    for (int i = 0; i < from->columns; i++)
        memcpy(to->samples[i], from->samples[i], sizeof(float) * from->count);
    to->count = from->count;
    to->columns = from->columns;
    to->halvings = from->halvings;
}
