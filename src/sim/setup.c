#include "sim/setup.h"

#include "base/numbers.h"
#include "level/bundled.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { POND_CELLS = 64 * 38, FEWEST_BY_DENSITY = 3, MOST_BY_DENSITY = 10000 };

void habitat_find(struct habitat *habitat, const struct map *map)
{
    const bool around_target = map->start_count == 0;
    const struct cell origin =
        around_target && !map_open(map, map->target) ? flood_centre(map) : map->target;
    struct flood flood = {0};
    flood_clear(&flood, map);
    if (around_target)
        flood_add(&flood, map, origin, ANY_LENGTH);
    for (int i = 0; i < map->start_count; i++)
        flood_add(&flood, map, map->starts[i], ANY_LENGTH);
    *habitat = (struct habitat){flood.order, flood.count};
    flood.order = NULL;
    flood_free(&flood);
}

void habitat_free(struct habitat *habitat)
{
    free(habitat->cells);
    *habitat = (struct habitat){0};
}

double habitat_scale(const struct habitat *habitat)
{
    return fmax(1, (double)habitat->count / POND_CELLS);
}

static bool is_bundled(const struct map *map, const char *name)
{
    return map->bundled && strcmp(map->name, name) == 0;
}

static int automatic_count(const struct setup *setup, const struct behaviour *behaviour,
                           const struct census *census)
{
    if (census->elsewhere == SAME_PER_POND)
        return (int)round(census->usual * habitat_scale(setup->habitat));
    if (census->elsewhere == SAME_COUNT || is_bundled(setup->map, behaviour->home))
        return census->usual;
    if (setup->map->start_count > 0)
        return min_int(setup->map->start_count, MAX_AGENTS);
    struct map home;
    bundled_open(&home, behaviour->home);
    const double count = round((double)census->usual * setup->habitat->count / home.open_count);
    map_free(&home);
    return clamp_int((int)count, FEWEST_BY_DENSITY, MOST_BY_DENSITY);
}

bool setup_resolve(struct setup *setup, struct text *error)
{
    const struct demo *demo = setup->demo;
    struct settings at_home;
    settings_init(&at_home, demo, NULL, error);
    if (demo->home_counts && is_bundled(setup->map, demo->home))
        settings_assign_all(&at_home, demo, demo->home_counts);

    for (int b = 0; demo->behaviours[b]; b++) {
        for (const struct kind *kind = demo->behaviours[b]->kinds; kind->name; kind++) {
            const int index = demo_first_param(demo, b) + kind->census.param;
            float *count = &setup->settings.value[index];
            if (*count == AUTOMATIC)
                *count = at_home.value[index];
            if (*count == AUTOMATIC)
                *count = (float)automatic_count(setup, demo->behaviours[b], &kind->census);
        }
    }
    return settings_check(&setup->settings, demo, error);
}
