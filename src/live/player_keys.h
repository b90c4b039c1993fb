/* The keys that make the player's moves, in --play and in a game. */
#ifndef SCURRY_LIVE_PLAYER_KEYS_H
#define SCURRY_LIVE_PLAYER_KEYS_H

#include "live/actions.h"

/* Takes the key if it is a step's or an action's. */
bool press_player_key(struct workbench *bench, struct key key);

/* The key that the game asks for, if it can have that, and else a spare one. */
char action_key(const struct game *game, int index);

#endif
