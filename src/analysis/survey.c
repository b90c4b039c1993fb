#include "analysis/survey.h"

#include "base/memory.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

struct survey survey_of(const struct demo *demo, const struct settings *settings,
                        const struct map *map)
{
    int b = 0;
    while (demo->behaviours[b] && !demo->behaviours[b]->pursuit)
        b++;
    b = demo->behaviours[b] ? b : 0;
    struct survey survey = {.map = map,
                            .behaviour = demo->behaviours[b],
                            .within = INT_MAX,
                            .ticks = 10 * TICKS_PER_SECOND,
                            .seed = 1,
                            .seeds = 1};
    const int first = demo_first_param(demo, b);
    memcpy(survey.param, &settings->value[first],
           sizeof(float) * (demo_first_param(demo, b + 1) - first));
    return survey;
}

int survey_insight(const struct survey *survey)
{
    const struct pursuit *pursuit = survey->behaviour->pursuit;
    return pursuit && pursuit->insight ? pursuit->insight(survey->param) : 0;
}

bool survey_has_diagonals(const struct survey *survey)
{
    return survey->behaviour->pursuit && survey->behaviour->pursuit->diagonals;
}

struct text survey_method(const struct survey *survey, const struct verdict *verdict)
{
    const char *name = survey->behaviour->name;
    if (!verdict_was_run(verdict))
        return text_of("Exact, as %s depends only on its cell and its memory", name);
    struct text text =
        text_of("Run for %s tick%s with seed%s %" PRIu64, text_count(survey->ticks).chars,
                plural(survey->ticks), plural(survey->seeds), survey->seed);
    if (survey->seeds > 1)
        text_add(&text, " to %" PRIu64, survey->seed + (uint64_t)(survey->seeds - 1));
    text_add(&text, ", as %s %s", name, verdict->why_run.chars);
    return text;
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
        starts[map_index(map, map->starts[i])] = map_is_inside(map, map_index(map, map->starts[i]));
    for (int i = 0; !marked && i < map_area(map); i++)
        starts[i] = map_is_inside(map, i);
    return starts;
}
