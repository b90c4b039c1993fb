/* The searches for one answer, which take turns until there is a proof or a limit is reached. */
#ifndef SCURRY_SEARCH_SOLVER_H
#define SCURRY_SEARCH_SOLVER_H

#include "search/problem.h"

/*
 * For a game that is not over at the start. It gives the result its verdict, its way and its bound,
 * and what the guide shows of a clear run. A rule that fails is noted only in the ledger.
 */
void solve(struct problem *problem, struct outwit_result *result);

static inline void outwit_set_none(struct outwit_result *result, bool bounded)
{
    result->verdict = VERDICT_NONE;
    result->least = NO_TICK;
    result->bounded = bounded;
}

#endif
