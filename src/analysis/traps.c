#include "analysis/traps.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"

#include <stdlib.h>

struct traps *traps_begin(const struct trace_options *options, struct cell target)
{
    const int area = map_area(options->map);
    struct traps *traps = allocate(1, sizeof *traps);

    traps->routes.diagonals = trace_has_diagonals(options);
    traps->tracks.ending = trace_starts(options);
    traps->tracks.end = allocate(area, sizeof *traps->tracks.end);
    traps->tracks.steps = allocate(area, sizeof *traps->tracks.steps);
    traps->swallowed = allocate(area, sizeof *traps->swallowed);
    traps->scan = (struct scan){*options, traps->tracks.ending, target, .tracks = &traps->tracks};
    scan_begin(&traps->scan);
    return traps;
}

static void tally_row(struct traps *traps, int y)
{
    const struct map *map = traps->scan.options.map;
    for (struct cell cell = {0, y}; cell.x < map->width; cell.x++) {
        const int i = map_index(map, cell);
        enum ending ending = traps->tracks.ending[i];
        if (ending == NOT_A_START ||
            cell_gap(cell, traps->scan.target) > traps->scan.options.within) {
            traps->tracks.ending[i] = NOT_A_START;
            continue;
        }
        if (ending != ARRIVES && flood_length(&traps->routes, map, cell) == NO_ROUTE)
            traps->tracks.ending[i] = ending = CUT_OFF;
        traps->count[ending]++;
        if (ending == STUCK)
            traps->trap_count += traps->swallowed[traps->tracks.end[i]]++ == 0;
        if (ending != LOOPS)
            continue;
        if (!traps->looped)
            traps->looped = allocate(map_area(map), sizeof *traps->looped);
        traps->loop_count += traps->looped[traps->tracks.end[i]]++ == 0;
    }
}

static void rank_traps(struct traps *traps)
{
    const struct map *map = traps->scan.options.map;
    for (int i = 0; i < map_area(map); i++) {
        const int count = traps->swallowed[i] + (traps->looped ? traps->looped[i] : 0);
        if (count == 0)
            continue;
        int place = traps->worst_count;
        traps->worst_count = min_int(place + 1, MOST_RANKED);
        for (; place > 0 && traps->worst[place - 1].count < count; place--)
            if (place < MOST_RANKED)
                traps->worst[place] = traps->worst[place - 1];
        if (place < MOST_RANKED)
            traps->worst[place] =
                (struct ranked_cell){map_cell(map, i), count, traps_connected(traps)};
    }
}

static bool is_time_up(double deadline)
{
    return clock_now() >= deadline || task_abandoned();
}

bool traps_work(struct traps *traps, double deadline)
{
    enum { CELLS_PER_SLICE = 1 << 16 };
    const struct map *map = traps->scan.options.map;
    if (traps->done)
        return true;
    const bool traced = scan_work(&traps->scan, deadline);
    task_report(scan_progress(&traps->scan));
    if (!traced)
        return false;
    if (trace_failed(&traps->scan.method))
        return traps->done = true;
    while (!flood_partly(&traps->routes, map, traps->scan.target, ANY_LENGTH, CELLS_PER_SLICE))
        if (is_time_up(deadline))
            return false;
    while (traps->rows_tallied < map->height) {
        tally_row(traps, traps->rows_tallied++);
        if (is_time_up(deadline))
            return false;
    }
    rank_traps(traps);
    return traps->done = true;
}

void traps_destroy(struct traps *traps)
{
    if (!traps)
        return;
    scan_end(&traps->scan);
    flood_free(&traps->routes);
    free(traps->tracks.ending);
    free(traps->tracks.end);
    free(traps->tracks.steps);
    free(traps->tracks.loop_ways);
    free(traps->swallowed);
    free(traps->looped);
    free(traps);
}
