/* What all the searches for one answer share. */
#ifndef SCURRY_SEARCH_PROBLEM_H
#define SCURRY_SEARCH_PROBLEM_H

#include "search/estimate.h"

enum { TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND };

/* Starts zeroed but for the first three. */
struct problem {
    const struct outwit_options *options;
    const struct world *start; /* on the first beat */
    int asked_at;              /* the tick of the caller's world, which may be before that */
    bool knows_clear;          /* when a clear run ends, or that there is none */
    struct ledger ledger;
    struct model *model;
    struct estimator estimator;
    struct pair_map standing_times; /* of a situation and a loner, in this model */
};

/* Makes the plan and its model, in place of any before. The estimator must then be told. */
void problem_begin_model(struct problem *problem);
size_t problem_bytes(const struct problem *problem);
void problem_free(struct problem *problem);

/* The first tick at which no way counts. */
static inline int problem_ceiling(const struct problem *problem)
{
    return (problem->options->has_last_tick ? problem->options->last_tick : MAX_TICKS) + 1;
}

/* Moves from the start, as the model numbers them, and when they end. */
struct way {
    struct moves moves;
    int ticks;
    int safe_until; /* in a hiding place; FOR_EVER if that is known */
};

/*
 * Until when a player who makes a move at a tick, and then stands still, is known to be safe from
 * the situation and these loners. It is NO_TICK if that is too short to count as hiding.
 */
int problem_hide(struct problem *problem, int situation, int move, int tick, const uint32_t *loners,
                 int count);

/*
 * Lists the first few of the model's loners to spoil a way, by their records at the start. If there
 * is none, it sets how long a hiding place is safe.
 */
int problem_find_catchers(struct problem *problem, struct way *way, uint32_t *catchers, int most);

#endif
