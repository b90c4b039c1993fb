/* What lies between the program and the user's terminal. */
#ifndef SCURRY_TERM_SESSION_H
#define SCURRY_TERM_SESSION_H

#include <stdbool.h>

/* Under tmux or screen on this machine. TERM is no guide, as SSH passes it on from the other. */
bool session_is_multiplexed(void);

/* Whether the user has come in by SSH. */
bool session_is_remote(void);

/* Asks tmux about the terminal that is attached. False if there is none, or tmux is before 3.2. */
bool session_tmux_colours(bool *has_true_colour);

#endif
