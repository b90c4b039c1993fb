/* How tight a way is. */
#ifndef SCURRY_SEARCH_SPARE_H
#define SCURRY_SEARCH_SPARE_H

#include "search/problem.h"

/*
 * The solution is the way as it was played. This has some effort of its own, so that a search that
 * used up all that it had still gets an answer.
 */
struct spare spare_of(struct problem *problem, const struct solution *solution, int end_tick);

#endif
