/* What a sweep varies in its setup. The first --vary changes slowest, and the seed fastest. */
#ifndef SCURRY_CLI_AXES_H
#define SCURRY_CLI_AXES_H

#include "cli/request.h"

struct axis {
    int param;
    float *values;
    int count;
};

struct axes {
    struct setup first; /* of the first seed, before anything is varied */
    struct habitat habitat;
    struct axis varied[MAX_PARAMS];
    int count;
    int seeds;
    int run_count;
    struct text advice; /* on the first combination that has any */
};

/* Checks every combination. Free the axes whether or not it succeeds. */
bool axes_make(struct axes *axes, const struct request *request, struct text *error);
void axes_free(struct axes *axes);

struct resolved_setup axes_setup(const struct axes *axes, int run);

#endif
