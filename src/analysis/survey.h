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

    /* For a rule that has to be run. */
    int ticks;
    uint64_t seed;
    int seeds; /* how many, counting up from that */
};

enum outcome_of_start { NOT_A_START, ARRIVES, STUCK, CUT_OFF, LOOPS, LATE, OUTCOMES };

enum { GREAT_EFFORT = 256 }; /* enough to be worth a glance at the clock */

/* What becomes of an agent from one start. */
struct fate {
    enum outcome_of_start outcome; /* not yet CUT_OFF, which takes a flood to tell */
    int end;                       /* the index of the cell where it ends up */
    int steps;                     /* the moves that take it there */
    int effort;                    /* about how many decisions it took to find out */
};

/* How an analysis went. */
struct verdict {
    struct text why_run; /* as "uses tick"; empty if the result is exact */
    struct text error;   /* the rule's; unless that is empty, there is no result */
};

static inline bool verdict_was_run(const struct verdict *verdict)
{
    return verdict->why_run.chars[0] != '\0';
}

static inline bool verdict_failed(const struct verdict *verdict)
{
    return verdict->error.chars[0] != '\0';
}

enum { MOST_RANKED = 5 };

struct ranked_cell {
    struct cell cell;
    int count, out_of;
};

/*
 * A survey of every distance, and of ten seconds with seed 1, for the first of the demo's
 * behaviours that offers a pursuit, or else for its first.
 */
struct survey survey_of(const struct demo *demo, const struct settings *settings,
                        const struct map *map);

/* The longest route that is sure to be followed. */
int survey_insight(const struct survey *survey);

bool survey_has_diagonals(const struct survey *survey);

/* The method and the reason for it, as a sentence without its full stop. */
struct text survey_method(const struct survey *survey, const struct verdict *verdict);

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
