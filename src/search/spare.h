/* How tight a way is. */
#ifndef SCURRY_SEARCH_SPARE_H
#define SCURRY_SEARCH_SPARE_H

#include "search/problem.h"

/* The solution is the way as it was played. It gives up when the ledger shows so much work. */
struct spare spare_of(struct problem *problem, const struct solution *solution, int end_tick,
                      int64_t most_work, size_t most_bytes);

#endif
