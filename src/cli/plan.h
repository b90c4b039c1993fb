/* The runs of a sweep, in order: the first --vary changes slowest, and the seed fastest. */
#ifndef SCURRY_CLI_PLAN_H
#define SCURRY_CLI_PLAN_H

#include "cli/request.h"

struct axis {
    int param;
    float *values;
    int count;
};

struct plan {
    struct scene scene; /* for its demo, map, first seed and settings */
    struct habitat habitat;
    struct axis axes[MAX_PARAMS];
    int axis_count;
    int seeds;
    int run_count;
};

/* Checks every combination. Free the plan whether or not it succeeds. */
bool plan_make(struct plan *plan, const struct request *request, struct text *error);
void plan_free(struct plan *plan);

/* One run's setup, ready for world_create(). */
struct setup plan_setup(const struct plan *plan, int run);

#endif
