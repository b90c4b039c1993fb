/* What a behaviour tells the analyses: where one agent goes next, while the target stays put. */
#ifndef SCURRY_SIM_PURSUIT_H
#define SCURRY_SIM_PURSUIT_H

#include "sim/behaviour.h"

/* What holds for a whole analysis. It is copied; what it points to outlives the analysis. */
struct pursuit_terms {
    const struct behaviour *behaviour;
    const float *param; /* indexed as the behaviour's table */
    const struct map *map;
    const uint8_t
        *starts;        /* for each cell, 1 if it is a start; NULL unless they are to be counted */
    int within;         /* only starts this near the target, across plus down, count */
    struct cell facing; /* the signs of the target's last move */
};

enum { MAX_MEMORY = MAX_FIELDS + 2 };

/* An agent at rest on a cell's centre: all that its future depends on, if it is alone. */
struct traced_agent {
    struct cell cell;
    float memory[MAX_MEMORY]; /* the first memory_size of them count, bit for bit */
    bool rests;               /* it is in a resting state */
    unsigned uses;            /* each call adds what it has used, as enum use */
};

enum trace_status {
    TRACED,
    NEEDS_SIMULATION, /* the move depends on more than that, and the text names it, as "uses tick"
                       */
    TRACE_FAILED,     /* the text is the rule's error, or empty if the task was abandoned */
};

/* Each thread opens a context of its own for the other functions, and never shares it. */
struct pursuit {
    int memory_size;
    bool diagonals; /* count as steps of a shortest route */
    /* If not NULL, why it can never be followed, as "moves freely". It then has no functions. */
    const char *needs_simulation;

    void *(*open)(const struct pursuit_terms *terms);
    void (*close)(void *context);
    /* Puts the target in place. It is false if the task was abandoned. */
    bool (*aim)(void *context, struct cell target);
    /* Fills in the memory of a new agent on the cell. It is NULL if there is none. */
    enum trace_status (*start)(void *context, struct traced_agent *agent, struct text *why);
    /* One decision: the agent is then on a cell next to that one, or still on it. */
    enum trace_status (*next)(void *context, struct traced_agent *agent, struct text *why);

    /* The rest may be left out. */

    /* How many starts reach a target, faster than following them. Targets come by columns. */
    int (*count_arrivals)(void *context, struct cell target);
    /* An agent whose shortest route is no longer than this is sure to arrive. */
    int (*insight)(const float *param);
};

#endif
