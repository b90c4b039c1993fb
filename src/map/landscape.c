#include "map/landscape.h"

#include "base/dice.h"
#include "base/numbers.h"
#include "map/flood.h"

#include <stdlib.h>

static float eased(float share)
{
    return share * share * (3 - 2 * share);
}

/* From 0 to 1, and smooth over `grain` cells. */
static float noise(struct dice dice, struct cell cell, int grain)
{
    const uint32_t corner = (uint32_t)(cell.y / grain * (MAX_MAP_SIDE + 1) + cell.x / grain);
    const float across = eased((float)(cell.x % grain) / (float)grain);
    const float down = eased((float)(cell.y % grain) / (float)grain);
    float rows[2];
    for (uint32_t row = 0; row < 2; row++) {
        const uint32_t left = corner + row * (MAX_MAP_SIDE + 1);
        rows[row] = dice_unit(dice, left) * (1 - across) + dice_unit(dice, left + 1) * across;
    }
    return rows[0] * (1 - down) + rows[1] * down;
}

/* The rock rises towards the edges, so that the level has a shore rather than a frame. */
static bool is_rock(const struct map *map, uint64_t seed, struct cell cell, float water_level)
{
    enum { COARSE = 7, FINE = 3, SHORE = 4 };
    const int edge = min_int(min_int(cell.x, map->width - 1 - cell.x),
                             min_int(cell.y, map->height - 1 - cell.y));
    const float height = 0.7F * noise(dice_for(seed, 0, 0, 0), cell, COARSE) +
                         0.3F * noise(dice_for(seed, 0, 0, 1), cell, FINE) +
                         0.07F * (float)max_int(SHORE - edge, 0);
    return height > water_level;
}

/* Each side of each square of a lattice is whole, broken by a door, or gone. */
static bool is_ruin(const struct map *map, uint64_t seed, struct cell cell)
{
    enum { WIDE = 8, HIGH = 6, WHOLE = 0, WITH_DOOR = 2, SORTS = 6 };
    const int x = cell.x + (WIDE - (map->width - 1) % WIDE) / 2 % (WIDE / 2);
    const int y = cell.y + (HIGH - (map->height - 1) % HIGH) / 2 % (HIGH / 2);
    const bool upright = x % WIDE == 0, level = y % HIGH == 0;
    if (upright == level)
        return upright;
    const uint32_t square = (uint32_t)(y / HIGH * MAX_MAP_SIDE + x / WIDE);
    const int sort = dice_below(dice_for(seed, 0, 0, upright), square, SORTS);
    const int from_middle = upright ? abs(y % HIGH - HIGH / 2) : abs(x % WIDE - WIDE / 2);
    return sort == WHOLE || (sort <= WITH_DOOR && from_middle > 1);
}

static void fill_pockets(struct map *map)
{
    struct flood flood = {0};
    if (flood_from(&flood, map, map->target, ANY_LENGTH))
        for (int i = 0; i < map_area(map); i++)
            if (flood_length(&flood, map, map_cell(map, i)) == NO_ROUTE)
                map_set_wall(map, map_cell(map, i), true);
    flood_free(&flood);
}

void landscape_make(struct map *map, enum landscape landscape, int width, int height, uint64_t seed)
{
    enum { SMALLEST_WALLED = 9 };
    map_init(map, width, height);
    for (int i = 0; min_int(width, height) >= SMALLEST_WALLED && i < map_area(map); i++) {
        const struct cell cell = map_cell(map, i);
        const bool border =
            cell.x == 0 || cell.y == 0 || cell.x == width - 1 || cell.y == height - 1;
        map_set_wall(map, cell,
                     border || (landscape == LANDSCAPE_RUINS
                                    ? is_ruin(map, seed, cell)
                                    : is_rock(map, seed, cell,
                                              landscape == LANDSCAPE_CAVE ? 0.64F : 0.75F)));
    }
    map_set_wall(map, (struct cell){width / 2, height / 2}, false);
    map->target = flood_centre(map);
    map->has_target = true;
    fill_pockets(map);
}
