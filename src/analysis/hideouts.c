#include "analysis/hideouts.h"

#include "analysis/connected.h"
#include "base/memory.h"
#include "base/task.h"
#include "map/ray.h"

struct hideouts *hideouts_begin(const struct trace_options *options)
{
    const int area = map_area(options->map);
    const struct pursuit *pursuit = options->behaviour->pursuit;
    struct hideouts *hideouts = allocate(1, sizeof *hideouts);
    struct arrivals *arrivals = &hideouts->arrivals;
    arrivals->caught = allocate(area, sizeof *arrivals->caught);
    arrivals->connected = allocate(area, sizeof *arrivals->connected);
    arrivals->settled = allocate(area, 1);
    if (!pursuit || !pursuit->count_arrivals) {
        arrivals->region = allocate(area, sizeof *arrivals->region);
        arrivals->unrouted = allocate(area, sizeof *arrivals->unrouted);
    }
    hideouts->scan = (struct scan){*options, trace_starts(options), .arrivals = arrivals};
    scan_begin(&hideouts->scan);
    connected_count(options, hideouts->scan.starts, arrivals->connected, arrivals->settled,
                    arrivals->region);
    if (!task_abandoned())
        return hideouts;
    hideouts_destroy(hideouts);
    return NULL;
}

/* Marks the room round a cell: what is a few steps from it, or not far off and in its sight. */
static void mark_room(const struct map *map, struct cell centre, uint8_t *marked)
{
    enum { FEW_STEPS = 8, NOT_FAR = 20 };
    struct flood flood = {0};
    flood_from(&flood, map, centre, NOT_FAR);
    marked[map_index(map, centre)] = 1;
    for (int i = 0; i < flood.count; i++) {
        const struct cell cell = cell_widen(flood.order[i]);
        const struct ray sight = {(float)cell.x + 0.5F, (float)cell.y + 0.5F,
                                  (float)(centre.x - cell.x), (float)(centre.y - cell.y)};
        marked[map_index(map, cell)] |=
            flood_length(&flood, map, cell) < FEW_STEPS || !ray_blocked(map, sight, NULL);
    }
    flood_free(&flood);
}

static void sum_up(struct hideouts *hideouts)
{
    const struct map *map = hideouts->scan.options.map;
    for (int i = 0; i < map_area(map); i++) {
        if (hideouts->arrivals.unrouted)
            hideouts->arrivals.connected[i] += hideouts->arrivals.unrouted[i];
        if (!map_is_inside(map, i))
            hideouts->arrivals.connected[i] = 0;
        hideouts->caught_pairs += hideouts->arrivals.caught[i];
        hideouts->connected_pairs += hideouts->arrivals.connected[i];
    }
    uint8_t *listed = allocate(map_area(map), 1);
    while (hideouts->best_count < MOST_RANKED) {
        struct ranked_cell best = {.count = 1, .out_of = 1};
        for (int i = 0; i < map_area(map); i++)
            if ((int64_t)hideouts->arrivals.caught[i] * best.out_of <
                    (int64_t)best.count * hideouts->arrivals.connected[i] &&
                !listed[i])
                best = (struct ranked_cell){map_cell(map, i), hideouts->arrivals.caught[i],
                                            hideouts->arrivals.connected[i]};
        if (best.count == best.out_of)
            break;
        hideouts->best[hideouts->best_count++] = best;
        mark_room(map, best.cell, listed);
    }
    free(listed);
}

bool hideouts_work(struct hideouts *hideouts, double deadline)
{
    if (hideouts->done || !scan_work(&hideouts->scan, deadline))
        return hideouts->done;
    if (!trace_failed(&hideouts->scan.method))
        sum_up(hideouts);
    return hideouts->done = true;
}

void hideouts_destroy(struct hideouts *hideouts)
{
    if (!hideouts)
        return;
    scan_end(&hideouts->scan);
    free(hideouts->arrivals.region);
    free(hideouts->arrivals.unrouted);
    free(hideouts->scan.starts);
    free(hideouts->arrivals.caught);
    free(hideouts->arrivals.connected);
    free(hideouts->arrivals.settled);
    free(hideouts);
}
