/* One best-first search against some of the loners: A*, or a weighted and narrowed form of it. */
#ifndef SCURRY_SEARCH_BEST_FIRST_H
#define SCURRY_SEARCH_BEST_FIRST_H

#include "search/open_list.h"
#include "search/problem.h"

/* The only moves that may be made, in order. After the first few, waits may come between them. */
struct track {
    struct track_move {
        int move;
        struct cell to;
    } * moves;
    int count, fixed;
};

enum { UNWEIGHTED = 8 };

struct tactics {
    int weight;  /* of the estimate, in eighths; only UNWEIGHTED finds the fastest way first */
    int width;   /* the most states that are kept of those much alike; 0 for all */
    int near;    /* an enemy within so many steps makes states unlike */
    int behind;  /* loners so many steps behind the player are forgotten; 0 for never */
    int ceiling; /* a way must end before this tick */
    const struct track *track; /* or NULL */
};

enum search_status { SEARCHING, WAY_FOUND, EXHAUSTED };

struct best_first {
    struct problem *problem;
    struct tactics tactics;
    struct words loners; /* their records at the start */

    enum search_status status;
    struct way way;
    int least; /* no way ends before it, if the search is unweighted and not narrowed */
    bool cut_by_ceiling, cut_by_width;
    int64_t work;

    struct intern_set states;
    struct search_node *nodes; /* one for each state */
    int node_capacity;
    struct open_list open;
    struct pair_map alike; /* how many states have been kept */
    struct words batch;
    struct words successors; /* of the batch, which have yet to be added */
};

/* It takes the list of loners over. */
void best_first_begin(struct best_first *search, struct problem *problem, struct tactics tactics,
                      struct words loners);

/* Goes on for about so much work. Its status means nothing unless the ledger is still GOING. */
void best_first_continue(struct best_first *search, int64_t work);

size_t best_first_bytes(const struct best_first *search);

/* Frees all but its loners and its way. */
void best_first_drop_states(struct best_first *search);
void best_first_free(struct best_first *search);

#endif
