/* What both analyses are asked, and how they rank what they find. */
#ifndef SCURRY_ANALYSIS_SURVEY_H
#define SCURRY_ANALYSIS_SURVEY_H

#include "map/flood.h"

struct survey {
    const struct map *map;
    int insight;
    int within;      /* only starts this near the target, across plus down, count */
    bool every_cell; /* is a start, even if the map marks some */
};

enum { MOST_RANKED = 5 };

struct ranked_cell {
    struct cell cell;
    int count, out_of;
};

/* Whether the starts are only those that the map marks. */
static inline bool survey_is_marked(const struct survey *survey)
{
    return survey->map->start_count > 0 && !survey->every_cell;
}

/* A byte for each cell, which is 1 for a start. The caller frees it. */
uint8_t *survey_starts(const struct survey *survey);

#endif
