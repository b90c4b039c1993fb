#include "analysis/connected.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"

#include <stdlib.h>

/*
 * Turned by 45 degrees, the cells within reach of a target form a square. So one sweep along
 * x + y, with a Fenwick tree over x - y, counts the starts in every such square.
 */
struct diagonal_sweep {
    const struct map *map;
    const uint8_t *starts;
    int32_t *tree; /* all zeros between regions */
    int size;
};

static int by_diagonal(const void *a, const void *b)
{
    const struct small_cell *first = a, *second = b;
    return (first->x + first->y) - (second->x + second->y);
}

static void add_start(const struct diagonal_sweep *sweep, struct small_cell cell, int change)
{
    if (!sweep->starts[map_index(sweep->map, cell_widen(cell))])
        return;
    for (int i = cell.x - cell.y + sweep->map->height; i < sweep->size; i += i & -i)
        sweep->tree[i] += change;
}

/* The starts in the tree whose x - y is at most this. */
static int starts_up_to(const struct diagonal_sweep *sweep, int difference)
{
    int sum = 0;
    for (int i = min_int(difference + sweep->map->height, sweep->size - 1); i > 0; i -= i & -i)
        sum += sweep->tree[i];
    return sum;
}

static void count_near(const struct diagonal_sweep *sweep, struct small_cell *cells, int count,
                       int within, int32_t *connected)
{
    qsort(cells, count, sizeof *cells, by_diagonal);
    int entered = 0, left = 0;
    for (const struct small_cell *cell = cells; cell < cells + count; cell++) {
        while (entered < count && by_diagonal(&cells[entered], cell) <= within)
            add_start(sweep, cells[entered++], 1);
        while (by_diagonal(cell, &cells[left]) > within)
            add_start(sweep, cells[left++], -1);
        connected[map_index(sweep->map, cell_widen(*cell))] =
            starts_up_to(sweep, cell->x - cell->y + within) -
            starts_up_to(sweep, cell->x - cell->y - within - 1);
    }
    while (left < entered)
        add_start(sweep, cells[left++], -1);
}

void connected_count(const struct trace_options *options, const uint8_t *starts, int32_t *connected,
                     uint8_t *settled, int32_t *region)
{
    const struct map *map = options->map;
    const int size = map->width + map->height;
    const struct diagonal_sweep sweep = {map, starts, allocate(size, sizeof(int32_t)), size};
    const int insight = trace_insight(options);
    struct flood flood = {.diagonals = trace_has_diagonals(options)};
    flood_clear(&flood, map);
    for (int i = 0; i < map_area(map) && flood.count < map->open_count; i++) {
        struct small_cell *cells = flood.order + flood.count;
        if (!flood_add(&flood, map, map_cell(map, i), ANY_LENGTH) || task_abandoned())
            break;
        const int count = (int)(flood.order + flood.count - cells);
        if (count == 0)
            continue;
        /* No route is longer than out to the first cell and back, nor than the region is large. */
        const int longest =
            min_int(2 * flood_length(&flood, map, cell_widen(cells[count - 1])), count - 1);
        int total = 0;
        for (int j = 0; j < count; j++)
            total += starts[map_index(map, cell_widen(cells[j]))];
        for (int j = 0; j < count && !task_abandoned(); j++) {
            connected[map_index(map, cell_widen(cells[j]))] = total;
            settled[map_index(map, cell_widen(cells[j]))] = longest <= insight;
            if (region)
                region[map_index(map, cell_widen(cells[j]))] = i;
        }
        /* A diagonal step goes two cells, across plus down. */
        if (options->within < min_int(flood.diagonals ? 2 * longest : longest, size))
            count_near(&sweep, cells, count, options->within, connected);
    }
    flood_free(&flood);
    free(sweep.tree);
}

int64_t connected_or_not(const struct trace_options *options, const uint8_t *starts)
{
    const struct map *map = options->map;
    const int size = map->width + map->height;
    const struct diagonal_sweep sweep = {map, starts, allocate(size, sizeof(int32_t)), size};
    struct small_cell *cells = allocate(map->open_count, sizeof *cells);
    int32_t *near = allocate(map_area(map), sizeof *near);
    int count = 0;
    for (int i = 0; i < map_area(map); i++)
        if (map_is_inside(map, i))
            cells[count++] =
                (struct small_cell){(uint16_t)(i % map->width), (uint16_t)(i / map->width)};
    count_near(&sweep, cells, count, min_int(options->within, size), near);
    int64_t pairs = 0;
    for (int i = 0; i < map_area(map); i++)
        pairs += near[i];
    free(near);
    free(cells);
    free(sweep.tree);
    return pairs;
}
