/* How far a state is from a win, and which states are much alike. */
#ifndef SCURRY_SEARCH_ESTIMATE_H
#define SCURRY_SEARCH_ESTIMATE_H

#include "map/flood.h"
#include "search/quiet_graph.h"

enum { NEVER = INT32_MAX };

/* Of the ticks from a beat to the end of a way. */
struct estimate {
    int least; /* never too high; it may be NEVER */
    int guess;
};

/* Starts zeroed. */
struct estimator {
    struct flood routes;       /* to the goal, through any doors; empty if there is none */
    bool routes_bound;         /* no way is shorter than they are */
    struct quiet_graph *guide; /* of a game; NULL until one has been explored whole */
    struct quiet_graph *draft; /* a better one that is being explored, or NULL */
    int64_t guide_work;        /* on all of them */

    struct model *model;
    bool guide_bounds;            /* no way in this model is faster than the guide says */
    struct situation_note *notes; /* for each of a game's situations */
    int note_count, note_capacity;
};

/* It is false if the task was abandoned. */
bool estimator_find_routes(struct estimator *estimator, const struct world *world);

/* For a game. Actions and timers multiply the states, so the first draft is a rough one. */
void estimator_begin_draft(struct estimator *estimator, const struct outwit_options *options,
                           bool rough);

/*
 * Goes on for about so much work, which goes into the ledger with all that it sees. It is true if
 * the draft has become the guide, and estimator_use() must then be called.
 */
bool estimator_continue_draft(struct estimator *estimator, struct ledger *ledger, int64_t work);
void estimator_drop_draft(struct estimator *estimator);

/* It forgets any model that it had before. */
void estimator_use(struct estimator *estimator, struct model *model);
size_t estimator_bytes(const struct estimator *estimator);
void estimator_free(struct estimator *estimator);

/* A situation must be the start, or have been reached by a move that was estimated. */
struct estimate estimate_situation(const struct estimator *estimator, int situation);

/* From the beat on which the move is made. It is false if the model has had to be asked. */
bool estimate_move(struct estimator *estimator, int situation, int move, struct estimate *estimate);

/* Equal, for a player in one cell, if the game has come as far and near enemies stand alike. */
uint32_t estimate_likeness(const struct estimator *estimator, int situation, int near,
                           const uint32_t *loners, int count);

/* Makes NOBODY of each loner that is so many steps farther from the goal than the player. */
void estimate_drop_behind(const struct estimator *estimator, int situation, int steps,
                          uint32_t *loners, int count);

#endif
