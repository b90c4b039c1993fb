/*
 * What a sweep varies in its setup. The first --vary changes slowest, and the seed fastest, so a
 * run's combination is its number divided by the seeds.
 */
#ifndef SCURRY_CLI_SWEEP_AXES_H
#define SCURRY_CLI_SWEEP_AXES_H

#include "base/strings.h"
#include "cli/request.h"
#include "files/log.h"

enum axis_kind { AXIS_PARAM, AXIS_PRESET, AXIS_MAP };

struct axis {
    enum axis_kind kind;
    const char *name, *unit;
    const char *typed; /* what came after the = */
    int count;
    int param;            /* NO_PARAM for the player's pace */
    float *values;        /* of a parameter */
    struct strings names; /* of presets or maps */
};

/* One of the maps, and all that depends on it. */
struct sweep_map {
    struct setup setup; /* of the first seed */
    struct habitat habitat;
    struct scale scale;
    struct inputs path;        /* of the target; it may be empty */
    struct settings *settings; /* for each preset */
};

struct sweep_axes {
    const struct demo *demo;
    struct sweep_map *maps;
    int map_count;
    struct axis varied[MAX_PARAMS + 3];
    int count;
    int seeds;
    int run_count;
    struct text advice; /* on the first combination that has any */
};

/* Checks every combination. Free the axes whether or not it succeeds. */
bool axes_make(struct sweep_axes *axes, const struct request *request, struct text *error);
void axes_free(struct sweep_axes *axes);

struct resolved_setup axes_setup(const struct sweep_axes *axes, int run);
const struct inputs *axes_path(const struct sweep_axes *axes, int run);

/* The first of that kind, or NULL. */
const struct axis *axes_find(const struct sweep_axes *axes, enum axis_kind kind);

/* Which of an axis's values a combination has; 0 if the axis is NULL. */
int axes_place(const struct sweep_axes *axes, const struct axis *axis, int combination);

/* A map's is as the user typed it. */
struct text axis_value(const struct axis *axis, int place);

#endif
