#include "analysis/survey.h"

#include "base/memory.h"

uint8_t *survey_starts(const struct survey *survey)
{
    const struct map *map = survey->map;
    const bool marked = survey_is_marked(survey);
    uint8_t *starts = allocate(map_area(map), 1);
    for (int i = 0; marked && i < map->start_count; i++)
        starts[map_index(map, map->starts[i])] = 1;
    for (int i = 0; !marked && i < map_area(map); i++)
        starts[i] = !map->wall[i];
    return starts;
}
