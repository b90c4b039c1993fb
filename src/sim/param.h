/* One row declares a parameter for parsing, checking, listing, tuning, scenes and sweeps. */
#ifndef SCURRY_SIM_PARAM_H
#define SCURRY_SIM_PARAM_H

#include "sim/units.h"

enum param_flag {
    PARAM_WHOLE = 1,   /* takes whole numbers only */
    PARAM_RESTART = 2, /* is read when a world is made; the rest may change while it runs */
    PARAM_SINCE_SCENE_2 =
        4, /* a scene names it only if it has been changed, and is then of version 2 */
    PARAM_CENSUS = PARAM_WHOLE | PARAM_RESTART, /* a number of agents to start with */
};

/* As the initial value of a count: worked out from the map, by the kind's census. */
#define AUTOMATIC (-1.0F)

struct param {
    const char *name, *unit;
    float min, max;
    float initial; /* never to change once released: the hash leaves out values equal to it */
    float step;    /* of one key press in the tuner */
    const char *help;
    unsigned flags;
    const char *at_most; /* the name of a parameter that this one may not exceed */
};

/* The value may carry any unit that fits. The first knows nothing of a game's own. */
bool param_parse(const struct param *param, const char *string, float *value, struct text *error);
bool param_parse_scaled(const struct param *param, const char *string, struct scale scale,
                        float *value, struct text *error);

struct text param_format(const struct param *param, float value);
struct text param_range(const struct param *param);

/* The value some steps up or down, kept in range. */
float param_nudge(const struct param *param, float value, int steps);

static inline bool param_is_automatic(const struct param *param, float value)
{
    return param->flags == PARAM_CENSUS && value == AUTOMATIC;
}

/* The shortest decimal that the value stands for: 0.2, and not 0.20000000298. */
double param_decimal(float value);

#endif
