/* The quiet game, which is the one with its enemies left out, as a graph of all its states. */
#ifndef SCURRY_SEARCH_QUIET_H
#define SCURRY_SEARCH_QUIET_H

#include "search/outwit.h"

struct quiet_state {
    struct cell player;
    int parent;       /* the state before it on a fastest way from the start, or -1 */
    int move;         /* from that one, as in struct moves */
    int tick;         /* at which that way gets here */
    int ticks_to_win; /* or NO_TICK if it can never be won */
    bool lives_on;    /* the player can stay uncaught for ever */
};

struct quiet_game {
    enum search_end end;        /* unless it is END_PROOF, there are no states */
    struct quiet_state *states; /* on beats, in order of tick; the first is the start */
    int count;                  /* 0 if the game is over before the first beat */
    int clear;                  /* the tick of the fastest win, or NO_TICK */
    uint32_t *touched;          /* the ids of the things that some play touches, rising */
    int touched_count;
    unsigned uses; /* as in struct outwit_result */
    double effort;
    struct text swamped_by, failure; /* as in struct outwit_result */
};

/* Of the options, it heeds the effort and the memory. */
struct quiet_game quiet_game_explore(const struct world *world,
                                     const struct outwit_options *options);

/* Fills in `touched`, from the flags of note_touches(). */
void quiet_game_list_touched(struct quiet_game *quiet, const bool *flags,
                             const struct world *start);

/* The fastest way from the start to a state. The world is the one that was explored. */
struct solution quiet_game_way_to(const struct quiet_game *quiet, const struct world *world,
                                  int state);
void quiet_game_free(struct quiet_game *quiet);

#endif
