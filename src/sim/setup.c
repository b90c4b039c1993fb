#include "sim/setup.h"

#include "base/numbers.h"
#include "base/task.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_BY_DENSITY = 3, MOST_BY_DENSITY = 10000 };

bool habitat_find(struct habitat *habitat, const struct map *map)
{
    const bool around_target = map->start_count == 0;
    const struct cell origin =
        around_target && !map_open(map, map->target) ? flood_centre(map) : map->target;
    struct flood flood = {0};
    flood_clear(&flood, map);
    if (around_target)
        flood_add(&flood, map, origin, ANY_LENGTH);
    for (int i = 0; i < map->start_count && !task_abandoned(); i++)
        flood_add(&flood, map, map->starts[i], ANY_LENGTH);
    *habitat = (struct habitat){flood.order, flood.count};
    flood.order = NULL;
    flood_free(&flood);
    return !task_abandoned();
}

void habitat_free(struct habitat *habitat)
{
    free(habitat->cells);
    *habitat = (struct habitat){0};
}

static bool is_bundled(const struct map *map, const char *name)
{
    return map->bundled && strcmp(map->name, name) == 0;
}

static int automatic_count(const struct resolved_setup *setup, const struct behaviour *behaviour,
                           const struct census *census)
{
    if (census->scale)
        return (int)round(census->usual * census->scale(setup->habitat));
    if (is_bundled(setup->map, behaviour->home))
        return census->usual;
    if (setup->map->start_count > 0)
        return min_int(setup->map->start_count, MAX_AGENTS);

    const double count =
        round((double)census->usual * setup->habitat->count / behaviour->home_floor);
    return clamp_int((int)count, FEWEST_BY_DENSITY, MOST_BY_DENSITY);
}

bool setup_resolve(const struct setup *setup, const struct habitat *habitat,
                   struct resolved_setup *resolved, struct text *error)
{
    const struct demo *demo = setup->demo;
    *resolved = (struct resolved_setup){demo,
                                        &setup->map,
                                        habitat,
                                        setup->seed,
                                        setup->settings,
                                        setup->facing,
                                        setup->beat,
                                        setup->single_precision};
    struct settings at_home;
    settings_init(&at_home, demo, NULL, error);
    if (demo->home_counts && is_bundled(&setup->map, demo->home))
        settings_assign_all(&at_home, demo, demo->home_counts);

    /* A game has as many as its level. */
    for (int b = 0; !demo_game(demo) && demo->behaviours[b]; b++) {
        for (const struct kind *kind = demo->behaviours[b]->kinds; kind->name; kind++) {
            const int index = demo_first_param(demo, b) + kind->census.param;
            float *count = &resolved->settings.value[index];
            if (*count == AUTOMATIC)
                *count = at_home.value[index];
            if (*count == AUTOMATIC)
                *count = (float)automatic_count(resolved, demo->behaviours[b], &kind->census);
        }
    }
    return settings_check(&resolved->settings, demo, error);
}
