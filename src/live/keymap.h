/* Every key, declared once: for acting on it, for the help and for the hints. */
#ifndef SCURRY_LIVE_KEYMAP_H
#define SCURRY_LIVE_KEYMAP_H

#include "live/actions.h"

enum { MOST_KEYS_IN_ROW = 16 };

struct binding {
    int keys[MOST_KEYS_IN_ROW + 1]; /* ends with NO_KEY */
    action *act;
    const char *label, *help;       /* a row without them is covered by the one before */
    const char *hint, *paused_hint; /* for the foot of the screen, where they earn a place */
};

/* Ends with a row whose action is NULL. */
extern const struct binding keymap[];

/* A label or a hint as it is shown: # stands for the number of demos. */
struct text binding_text(const char *text);

/* Hands a key to the prompt or the tuner if one is open, and else to its binding. */
void keymap_press(struct workbench *bench, struct key key);

#endif
