/* Every state of the game with its enemies left out, and how soon each can be won. */
#ifndef SCURRY_SEARCH_QUIET_GRAPH_H
#define SCURRY_SEARCH_QUIET_GRAPH_H

#include "search/model.h"
#include "search/outwit.h"

/* Its states are its model's situations, which are in order of tick. */
struct quiet_graph {
    struct model *model;
    enum search_end end; /* the rest is NULL unless this is END_PROOF */
    int *ticks_to_win;   /* or NO_TICK */
    bool *lives_on;      /* the player can stay uncaught for ever */
};

/* It gives up when the ledger shows so much work, or is no longer GOING. */
struct quiet_graph quiet_graph_explore(const struct world *start, struct ledger *ledger,
                                       int64_t most_work, size_t most_bytes);
void quiet_graph_free(struct quiet_graph *graph);

static inline int64_t most_work_for(const struct outwit_options *options)
{
    return options->effort > 0 ? (int64_t)(options->effort * WORK_PER_EFFORT) : INT64_MAX;
}

static inline size_t most_bytes_for(const struct outwit_options *options)
{
    return (size_t)(options->memory_mib > 0 ? options->memory_mib : USUAL_SEARCH_MIB) << 20;
}

#endif
