/* Unsaved edits are kept as scenes under $XDG_STATE_HOME/scurry. */
#ifndef SCURRY_LIVE_RESCUE_H
#define SCURRY_LIVE_RESCUE_H

#include "live/slot.h"

/* Saves the whole history under a new name. *outcome is its path, or else the error. */
bool rescue_slot(struct slot *slot, struct text *outcome);

/* Whether rescue_slot() can be expected to work. */
bool rescue_possible(struct text *error);

/* Leaves word of a rescued scene for the next start, which takes it. It is empty if none. */
void rescue_leave_word(const char *path);
struct text rescue_take_word(void);

#endif
