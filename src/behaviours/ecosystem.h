/* What the ecosystem's tables and its rule share. */
#ifndef SCURRY_BEHAVIOURS_ECOSYSTEM_H
#define SCURRY_BEHAVIOURS_ECOSYSTEM_H

#include "base/cpu.h"
#include "map/neighbours.h"
#include "sim/step.h"

enum ecosystem_kind { SPORES, DARTERS, GRAZERS, KINDS };

/* Darters and grazers follow one rule, each with its own run of these parameters. */
enum trait {
    COUNT,
    SPEED_MIN,
    SPEED_MAX,
    SPEED_JITTER,
    TURN_JITTER,
    EASE,
    SMALLEST,
    LARGEST,
    TAIL,
    BREED_ENERGY,
    BREED_COST,
    BREED_RANGE,
    BREED_DISTANCE,
    FEED_CAP,
    YIELD,
    FEED_RANGE,
    BITE_DISTANCE,
    CLOUD,
    TRAITS,
};

enum ecosystem_param {
    DARTER_TRAITS = 0,
    GRAZER_TRAITS = TRAITS,
    SPORE_COUNT = 2 * TRAITS,
    SPORE_SMALLEST,
    SPORE_LARGEST,
    SPORE_RICH,
    SPORE_SPEED,
    SPORE_DRIFT,
    SPORE_RAIN,
    ENERGY_MIN,
    ENERGY_MAX,
    HUNGER,
    BIRTH_SPREAD,
    CORPSE,
    CROWDING,
    LIMIT,
    RIPPLE,
};

enum spore_state { PLAIN, RICH };
enum spore_field { SPORE_VX, SPORE_VY, SPORE_SIZE };
enum organism_state { ROAMING, FEEDING, COURTING };
enum organism_field { ENERGY, SPEED, AIM, SIZE };

enum ecosystem_draw {
    DRAW_NEW_SIZE,
    DRAW_NEW_RICH,
    DRAW_NEW_VX,
    DRAW_NEW_VY,
    DRAW_NEW_ENERGY,
    DRAW_NEW_SPEED,
    DRAW_NEW_HEADING,
    DRAW_NEW_X,
    DRAW_NEW_Y,
    DRAW_DRIFT,
    DRAW_AIM,
    DRAW_SPEED,
};

enum ecosystem_note {
    NOTE_ENERGY,   /* as it was when it sensed */
    NOTE_GOAL,     /* the id of its partner or spore */
    NOTE_DISTANCE, /* to that */
    NOTE_OUTCOME,
    NOTE_AMOUNT, /* of energy gained or paid */
    NOTE_BLOCKED,
};
enum meeting_outcome { NOT_THERE_YET, SUCCEEDED, TOO_LATE };

struct ecosystem_memory {
    uint64_t births, deaths;
    bool hit_limit;
};

/* What an organism makes of the snapshot that all of them sense. */
struct intent {
    int32_t goal; /* the index of its partner or spore, or NO_NEIGHBOUR */
    float distance;
    float speed_change;
    bool bred;
};

struct ecosystem_cache {
    struct neighbours food[KINDS], mates[KINDS];
    struct intent *intents[KINDS];
    int intent_capacity[KINDS];
    bool *eaten; /* for each spore; all false between ticks */
    int eaten_capacity;
    int *gone; /* indexes about to be removed from a herd */
    int gone_capacity;
};

/* How many times larger a habitat is than the textbook's pond of 64 by 38; at least 1. */
static inline double ponds_in(const struct habitat *habitat)
{
    return fmax(1, (double)habitat->count / (64 * 38));
}

static inline int kind_of(const struct herd *herd)
{
    return (int)(herd - herd->population->herds);
}

static inline const float *traits_of(const struct herd *herd)
{
    return herd->population->param + (kind_of(herd) == DARTERS ? DARTER_TRAITS : GRAZER_TRAITS);
}

static inline enum spore_state diet_of(const struct herd *herd)
{
    return kind_of(herd) == DARTERS ? RICH : PLAIN;
}

static inline struct ecosystem_memory *memory_of(const struct population *population)
{
    return population->memory;
}

static inline int organism_count(const struct population *population)
{
    return population->herds[DARTERS].count + population->herds[GRAZERS].count;
}

enum { BLOCKED_X = 1, BLOCKED_Y = 2 };

/* Makes as much of a move of under one cell as the walls allow. Returns the axes that they stop. */
int ecosystem_slide(const struct map *map, float *x, float *y, float dx, float dy);

/* The context is the spores' struct step. */
DECLARE_KERNEL(range_function, drift_range);

/* Sets the state, aim and intent of every organism of the step's kind, unless abandoned. */
bool ecosystem_sense(const struct step *step);

void ecosystem_spawn(struct herd *herd, int i);
bool ecosystem_step(struct population *population, struct observer *observer);
void ecosystem_free_cache(void *subject);

#endif
