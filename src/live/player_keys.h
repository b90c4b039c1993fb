/* The keys that make the player's moves, in --play and in a game. */
#ifndef SCURRY_LIVE_PLAYER_KEYS_H
#define SCURRY_LIVE_PLAYER_KEYS_H

#include "live/actions.h"

/* Whether keys move the player, and not the cursor. --play goes on while an agent is followed. */
bool player_has_keys(const struct workbench *bench);

/* Takes the key if it is a step's or an action's. */
bool press_player_key(struct workbench *bench, struct key key);

/* The key that the game asks for, if it can have that, and else a spare one. */
char action_key(const struct game *game, int index);

#endif
