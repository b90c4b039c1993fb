/*
 * The fastest way for a player past the enemy, or the proof that there is none. It searches over
 * the states of the real simulation, so it cannot disagree with a run.
 */
#ifndef SCURRY_ANALYSIS_OUTWIT_H
#define SCURRY_ANALYSIS_OUTWIT_H

#include "sim/world.h"

enum { USUAL_QUEST_MIB = 1024, MOST_QUEST_MIB = 4000 };

struct way;

struct quest {
    bool hide; /* in place of the goal, any cell where the player can then stand for ever */
    struct cell goal;
    int beat;          /* ticks */
    int last_tick;     /* nothing after it counts */
    size_t most_bytes; /* up to MOST_QUEST_MIB */
    bool exhaustive;   /* last_tick binds only a rule that uses dice or the tick */

    /* Called often, unless NULL. No way ends before so_far->end_tick. */
    void (*progress)(void *context, const struct way *so_far);
    void *context;
};

/* An INPUT_TARGET. */
struct way_move {
    int tick;
    struct cell cell;
};

struct way {
    enum { WAY_FOUND, WAY_NONE, WAY_TOO_LARGE, WAY_ABANDONED, WAY_FAILED } outcome;
    struct way_move *moves; /* one for each step, and none for a wait */
    int move_count;
    int end_tick; /* of the last move; with no way found, none ends before it */

    int clear_steps; /* to the goal if there were no enemy, or NO_ROUTE */
    int clear_tick;  /* at which those would end */
    bool timed;      /* the rule used dice or the tick */
    bool bounded;    /* "none", or "for ever", is known only up to last_tick */
    int states;
    size_t bytes;
    struct text failure; /* of the rule, for WAY_FAILED */
};

/*
 * From the world's present tick (first action on the next multiple of the beat, now included); the
 * world is left as it was. Asks task_abandoned(). The target is taken not to stroll.
 */
struct way outwit(struct world *world, const struct quest *quest);
void way_free(struct way *way);

/* The ticks between the actions of a player who makes so many cells a second. */
int beat_of_pace(double pace);

#endif
