/* The chaser's choice at a cell centre, which its pursuit shares with its step. */
#ifndef SCURRY_BEHAVIOURS_CHASE_H
#define SCURRY_BEHAVIOURS_CHASE_H

#include "map/flood.h"
#include "sim/pursuit.h"

enum chase_param { COUNT, SPEED, INSIGHT, TRAIL, CARRY };

/* Why it goes the way that it does. Scenes pin these numbers. */
enum chase_reason {
    CHASE_UNDECIDED,
    CHASE_MAIN_AXIS,
    CHASE_OTHER_AXIS,
    CHASE_ROUTE,
    CHASE_BLOCKED,
    CHASE_ON_TARGET,
};

struct chase_choice {
    enum direction direction;
    enum chase_reason reason;
};

/* What it makes for, and what it knows of the routes there. */
struct chase_goal {
    const struct map *map;
    struct cell target;
    int insight;
    const struct flood *routes; /* to the target, at least `insight` long; unread if that is 0 */
};

struct chase_choice chase_choose(const struct chase_goal *goal, struct cell cell);

extern const struct pursuit chase_pursuit;

#endif
