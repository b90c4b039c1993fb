#include "analysis/tracer.h"

#include "base/memory.h"

#include <limits.h>
#include <string.h>

const char *ending_name(enum ending ending)
{
    static const char *const names[ENDINGS] = {"",      "arrives", "stuck", "cut-off",
                                               "loops", "late",    "rests"};
    return names[ending];
}

struct trace_options trace_options_for(const struct demo *demo, const struct settings *settings,
                                       const struct map *map)
{
    int b = 0;
    for (int i = 1; demo->behaviours[i] && !demo->behaviours[b]->pursuit; i++)
        b = demo->behaviours[i]->pursuit ? i : b;
    struct trace_options options = {.map = map,
                                    .behaviour = demo->behaviours[b],
                                    .kind = demo->behaviours[b]->kinds,
                                    .within = INT_MAX,
                                    .ticks = 10 * TICKS_PER_SECOND,
                                    .seed = 1,
                                    .seeds = 1};
    while (options.kind->is_thing && options.kind[1].name)
        options.kind++;
    const int first = demo_first_param(demo, b);
    memcpy(options.param, &settings->value[first],
           sizeof(float) * (demo_first_param(demo, b + 1) - first));
    return options;
}

int trace_insight(const struct trace_options *options)
{
    const struct pursuit *pursuit = options->behaviour->pursuit;
    return pursuit && pursuit->insight ? pursuit->insight(options->param) : 0;
}

void *trace_open_pursuit(const struct trace_options *options, const uint8_t *starts)
{
    return options->behaviour->pursuit->open(
        &(struct pursuit_terms){options->behaviour, options->param, options->map, starts,
                                options->within, options->facing});
}

uint8_t *trace_starts(const struct trace_options *options)
{
    const struct map *map = options->map;
    const bool marked = trace_starts_are_marked(options);
    uint8_t *starts = allocate(map_area(map), 1);
    for (int i = 0; marked && i < map->start_count; i++)
        starts[map_index(map, map->starts[i])] = map_is_inside(map, map_index(map, map->starts[i]));
    for (int i = 0; !marked && i < map_area(map); i++)
        starts[i] = map_is_inside(map, i);
    return starts;
}
