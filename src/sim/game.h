/*
 * The one definition of the player's moves, a catch and a win. A run, the analyses, outwit and
 * --play all ask it.
 */
#ifndef SCURRY_SIM_GAME_H
#define SCURRY_SIM_GAME_H

#include "sim/input.h"

/* The first four are in the order of the directions. A game's actions follow the last. */
enum move {
    MOVE_EAST,
    MOVE_SOUTH,
    MOVE_WEST,
    MOVE_NORTH,
    MOVE_WAIT,
    MOVE_SOUTH_EAST,
    MOVE_SOUTH_WEST,
    MOVE_NORTH_WEST,
    MOVE_NORTH_EAST,
    MOVE_FIRST_ACTION
};

enum { MAX_ACTIONS = 16, MAX_MOVES = MOVE_FIRST_ACTION + MAX_ACTIONS };

/* Lists what the player may try on a beat, waiting included. Returns how many. */
int game_moves(const struct demo *demo, enum move moves[static MAX_MOVES]);

/* "east", "north-west", "wait" or an action's name. */
const char *game_move_name(const struct demo *demo, enum move move);

/* The step that a move asks for; none for a wait or an action. */
struct cell move_step(enum move move);

/* The ticks between the moves of a player who makes so many cells a second. */
int beat_of_pace(double pace);

/* The first tick, from the present one on, at which the player may move. */
int game_next_beat(const struct world *world);

/* The input that makes a move now. It is false for a wait, and for a step into a wall. */
bool game_input_for(const struct world *world, enum move move, struct input *input);

/* Makes the move now. It is false if a rule failed, as world_step() is. */
bool game_play(struct world *world, enum move move);

/* Whether an agent shares the player's cell, or has a body that covers the centre of it. */
bool game_touches(const struct herd *herd, int agent);

/* For a rule that calls catch(). It holds until the next step begins. */
void game_declare_catch(struct world *world, const struct herd *herd, uint32_t id,
                        const char *reason);

/* The catch that a rule has declared, or else the first agent that touches the player. */
struct catch game_catch(const struct world *world);

/* As "guard 3: seen". */
struct text game_describe_catch(const struct catch *catch);

enum outcome { PLAYING, CAUGHT, WON };

/* To be asked after every step and every move. A catch on the goal is no win. */
enum outcome game_outcome(const struct world *world);

/* Starts world->tally, with whoever catches the player already. A rewind takes nothing back. */
void game_begin_tally(struct world *world);

/* For after anything has moved. It does nothing in a world that keeps no tally. */
void game_update_tally(struct world *world);

#endif
