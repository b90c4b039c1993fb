#include "map/clearance.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"

#include <stdlib.h>

enum { MAX_CLEARANCE = UINT16_MAX >> CLEARANCE_SHIFT };

/* One of the two passes of a chessboard distance transform, along `step` of +1 or -1. */
static void lower_clearance(uint16_t *cells, const struct map *map, int step)
{
    const int width = map->width, row_step = step * width;
    for (int row = 1; row < map->height - 1 && !task_abandoned(); row++) {
        const int y = step > 0 ? row : map->height - 1 - row;
        uint16_t *cell = &cells[y * width + (step > 0 ? 1 : width - 2)];
        for (int left = width - 2; left > 0; left--, cell += step) {
            const uint16_t *before = cell - row_step;
            const int least =
                min_int(min_int(before[-1], before[0]), min_int(before[1], cell[-step]));
            *cell = (uint16_t)min_int(*cell, least + 1);
        }
    }
}

/* The walls of one column around a row, placed as the eastern column of a cell's nine bits. */
static int eastern_bits(const struct map *map, int x, int y)
{
    return !map_open(map, (struct cell){x, y - 1}) << 2 | !map_open(map, (struct cell){x, y}) << 5 |
           !map_open(map, (struct cell){x, y + 1}) << 8;
}

bool clearance_update(struct clearance *clearance, const struct map *map)
{
    if (clearance->cells && clearance->wall_hash == map->wall_hash)
        return true;
    clearance_free(clearance);
    uint16_t *cells = allocate_aligned(map_area(map), sizeof *cells);

    for (int y = 0, i = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++, i++) {
            const bool rim = x == 0 || y == 0 || x == map->width - 1 || y == map->height - 1;
            cells[i] = map->wall[i] ? 0 : rim ? 1 : MAX_CLEARANCE;
        }
    }
    lower_clearance(cells, map, 1);
    lower_clearance(cells, map, -1);

    for (int y = 0, i = 0; y < map->height; y++) {
        if (task_abandoned()) {
            free(cells);
            return false;
        }
        int walls = eastern_bits(map, -1, y) >> 1 | eastern_bits(map, 0, y);
        for (int x = 0; x < map->width; x++, i++) {
            walls = (walls >> 1 & 0333) | eastern_bits(map, x + 1, y);
            cells[i] = (uint16_t)(cells[i] << CLEARANCE_SHIFT | walls);
        }
    }
    *clearance = (struct clearance){cells, map->wall_hash};
    return true;
}

void clearance_free(struct clearance *clearance)
{
    free(clearance->cells);
    *clearance = (struct clearance){0};
}
