/* Every state of a game with its enemies left out, and how soon each can be won. */
#ifndef SCURRY_SEARCH_QUIET_GRAPH_H
#define SCURRY_SEARCH_QUIET_GRAPH_H

#include "search/model.h"

/* Its states are its model's, in order of tick. Starts zeroed but for the first three. */
struct quiet_graph {
    struct outwit_options options; /* it heeds the effort, the memory and the untouchable */
    bool rough;                    /* the player has no actions, and no time passes */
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
size_t quiet_graph_bytes(const struct quiet_graph *graph);
void quiet_graph_free(struct quiet_graph *graph);

/* A copy of a world, with no enemies and a player who does not stroll. */
struct world *quiet_world_from(const struct world *world);

#endif
