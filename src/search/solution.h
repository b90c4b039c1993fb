/* A player's moves, as the real simulation plays them. */
#ifndef SCURRY_SEARCH_SOLUTION_H
#define SCURRY_SEARCH_SOLUTION_H

#include "sim/game.h"
#include "sim/replay.h"

enum { NO_TICK = -1 };

/* What the player does on each beat, waits included. Starts zeroed. */
struct moves {
    uint8_t *items; /* each an index into what game_moves() lists */
    int count, capacity;
};

void moves_add(struct moves *moves, int move);
void moves_reverse(struct moves *moves);
struct moves moves_copy(const struct moves *moves);
void moves_free(struct moves *moves);

struct timed_move {
    int tick;
    enum move move;
    struct cell from, to; /* where the player is before and after it */
};

/* Starts zeroed. */
struct solution {
    struct timed_move *moves; /* one for each beat that is no wait */
    int count, capacity;
    struct inputs inputs; /* that make those moves in a run */
};

/*
 * Plays the moves in a world that is on a beat, and then waits until `last_tick`. It stops early at
 * a catch, and at a win unless `hiding`. It is false if a rule failed or the task was abandoned.
 */
bool solution_play(struct solution *solution, struct world *world, const struct moves *moves,
                   int last_tick, bool hiding);

/* How many beats the player waits before one of the moves, if it is free from `first_tick`. */
int solution_wait(const struct solution *solution, int index, int first_tick, int beat);

void solution_free(struct solution *solution);

/* The outcome for a player who may be trying to hide, and then has no use for a goal. */
enum outcome outcome_for(const struct world *world, bool hiding);

/* Steps up to a tick, or until the game is over. It is false as world_step() is. */
bool play_until(struct world *world, int tick, bool hiding);

#endif
