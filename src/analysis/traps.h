/* For one target, the fate of an agent from every start, by its behaviour's own rule. */
#ifndef SCURRY_ANALYSIS_TRAPS_H
#define SCURRY_ANALYSIS_TRAPS_H

#include "analysis/survey.h"

enum outcome_of_start { NOT_A_START, ARRIVES, STUCK, CUT_OFF, OUTCOMES };

struct traps {
    struct cell target;
    struct flood routes;
    uint8_t *outcome;   /* for each cell */
    int32_t *end;       /* for each start, the index of the cell where its agent comes to rest */
    int32_t *steps;     /* and how many steps that takes */
    int32_t *swallowed; /* for each cell, how many starts that have a route end stuck on it */
    int count[OUTCOMES];
    int trap_count;
    struct ranked_cell worst[MOST_RANKED]; /* by starts swallowed */
    int worst_count;
};

/* It is false if the task was abandoned. Free the traps all the same. */
bool traps_find(struct traps *traps, const struct survey *survey, struct cell target);
void traps_free(struct traps *traps);

#endif
