/* Every state of a game with its enemies left out, and how soon each can be won. */
#ifndef SCURRY_SEARCH_QUIET_GRAPH_H
#define SCURRY_SEARCH_QUIET_GRAPH_H

#include "search/model.h"

/* Its states are its model's situations, in order of tick. Starts zeroed but for the first three.
 */
struct quiet_graph {
    struct outwit_options
        options;          /* the effort, the memory and any agent that is not to be touched */
    bool rough;           /* the player has no actions, and no time passes */
    struct ledger ledger; /* unless it shares all, things that are loners are left out too */

    enum search_end end;
    struct world *start; /* on its first beat, or where the game ended before that */
    struct model *model; /* NULL if it did */
    int visited;         /* how many states have had their moves tried */
    int *ticks_to_win;   /* or NO_TICK; these two are NULL unless every state was met */
    bool *lives_on;      /* the player can stay uncaught for ever */
};

/* If the effort runs out, it may be called again with more, and goes on from there. */
void quiet_graph_explore(struct quiet_graph *graph, const struct world *world);
void quiet_graph_free(struct quiet_graph *graph);

/* A copy of a world, with no enemies and a player who does not stroll. */
struct world *quiet_world_from(const struct world *world);

static inline int64_t most_work_for(const struct outwit_options *options)
{
    return options->effort > 0 ? (int64_t)(options->effort * WORK_PER_EFFORT) : INT64_MAX;
}

static inline size_t most_bytes_for(const struct outwit_options *options)
{
    return (size_t)(options->memory_mib > 0 ? options->memory_mib : USUAL_SEARCH_MIB) << 20;
}

#endif
