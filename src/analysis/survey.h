/* What both analyses are asked, and how they rank what they find. */
#ifndef SCURRY_ANALYSIS_SURVEY_H
#define SCURRY_ANALYSIS_SURVEY_H

#include "map/flood.h"
#include "sim/pursuit.h"
#include "sim/settings.h"

struct survey {
    const struct map *map;
    const struct behaviour *behaviour; /* whose agents are followed */
    float param[MAX_PARAMS];           /* indexed as its table */
    int within;         /* only starts this near the target, across plus down, count */
    struct cell facing; /* the signs of the target's last move */
    bool every_cell;    /* is a start, even if the map marks some */
};

enum { MOST_RANKED = 5 };

struct ranked_cell {
    struct cell cell;
    int count, out_of;
};

/*
 * A survey of every distance for the demo's first behaviour that can be followed. Its behaviour
 * is NULL if there is none.
 */
struct survey survey_of(const struct demo *demo, const struct settings *settings,
                        const struct map *map);

/* The longest route that is sure to be followed. */
int survey_insight(const struct survey *survey);

/* The starts are as for struct pursuit_terms. */
void *survey_open_pursuer(const struct survey *survey, const uint8_t *starts);

/* Whether the starts are only those that the map marks. */
static inline bool survey_is_marked(const struct survey *survey)
{
    return survey->map->start_count > 0 && !survey->every_cell;
}

/* A byte for each cell, which is 1 for a start. The caller frees it. */
uint8_t *survey_starts(const struct survey *survey);

#endif
