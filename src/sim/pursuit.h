/* What a behaviour tells the analyses: where one agent goes from here, while the target stays put.
 */
#ifndef SCURRY_SIM_PURSUIT_H
#define SCURRY_SIM_PURSUIT_H

#include "sim/behaviour.h"

/* What holds for a whole analysis. All of it outlives the pursuers. */
struct pursuit_terms {
    const struct behaviour *behaviour;
    const float *param; /* indexed as the behaviour's table */
    const struct map *map;
    const uint8_t
        *starts; /* for each cell, 1 if it is a start; NULL unless they are to be counted */
    int within;  /* only starts this near the target, across plus down, count */
};

/* Each thread opens a pursuer of its own, and hands it to the rest. */
struct pursuit {
    void *(*open)(const struct pursuit_terms *terms);
    void (*close)(void *pursuer);
    /* Puts the target in place. It is false if the task was abandoned. */
    bool (*aim)(void *pursuer, struct cell target);
    /* The cell that an agent steps to; the same one if it stays. */
    struct cell (*next)(void *pursuer, struct cell from);
    /* How many starts reach a target. Targets come a column at a time. */
    int (*count_arrivals)(void *pursuer, struct cell target);
    /* An agent whose shortest route is no longer than this is sure to arrive. */
    int (*insight)(const float *param);
};

#endif
