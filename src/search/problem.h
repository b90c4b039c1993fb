/* What all the searches for one answer share. */
#ifndef SCURRY_SEARCH_PROBLEM_H
#define SCURRY_SEARCH_PROBLEM_H

#include "map/flood.h"
#include "search/model.h"
#include "search/outwit.h"

enum { NEVER = INT32_MAX };

struct problem {
    const struct outwit_options *options;
    const struct world *start; /* on the first beat */
    struct ledger ledger;
    struct model *model;
    struct flood routes; /* to the goal; empty if that says nothing of when the game can be won */
};

/* Moves from the start, as the model numbers them, and when they end. */
struct way {
    struct moves moves;
    int ticks;
    int safe_until; /* in a hiding place; FOR_EVER if that is known */
};

/* Of the ticks from a beat to the end of a way. */
struct estimate {
    int least; /* never too high; it may be NEVER */
    int guess;
};

struct estimate problem_estimate(struct problem *problem, int situation);

/* The same from a beat on which a move is made. It is false if the model has had to be asked. */
bool problem_estimate_move(struct problem *problem, int situation, int move,
                           struct estimate *estimate);

/* Equal for states that a narrowed search takes to be much alike. */
uint32_t problem_likeness(struct problem *problem, int situation, const uint32_t *loners,
                          int count);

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
