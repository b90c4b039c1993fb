#include "analysis/survey.h"

#include "base/memory.h"

#include <limits.h>
#include <string.h>

struct survey survey_of(const struct demo *demo, const struct settings *settings,
                        const struct map *map)
{
    int b = 0;
    while (demo->behaviours[b] && !demo->behaviours[b]->pursuit)
        b++;
    struct survey survey = {.map = map, .behaviour = demo->behaviours[b], .within = INT_MAX};
    const int first = demo_first_param(demo, b);
    if (survey.behaviour)
        memcpy(survey.param, &settings->value[first],
               sizeof(float) * (demo_first_param(demo, b + 1) - first));
    return survey;
}

int survey_insight(const struct survey *survey)
{
    return survey->behaviour->pursuit->insight(survey->param);
}

void *survey_open_pursuer(const struct survey *survey, const uint8_t *starts)
{
    return survey->behaviour->pursuit->open(&(struct pursuit_terms){
        survey->behaviour, survey->param, survey->map, starts, survey->within, survey->facing});
}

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
