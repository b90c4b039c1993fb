/* What the player may do on a beat. */
#ifndef SCURRY_SIM_MOVE_H
#define SCURRY_SIM_MOVE_H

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

#endif
