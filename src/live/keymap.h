/* Every key, declared once: for acting on it, for the help and for the hints. */
#ifndef SCURRY_LIVE_KEYMAP_H
#define SCURRY_LIVE_KEYMAP_H

#include "live/actions.h"

enum { MOST_KEYS_IN_ROW = 16 };

/* A table of these ends with a row that has no keys, and names no key twice. */
struct binding {
    int keys[MOST_KEYS_IN_ROW + 1]; /* ends with NO_KEY */
    action *act;
    const char *label, *help;       /* a row without them is covered by the one before */
    const char *hint, *paused_hint; /* for the foot of the screen, where they earn a place */
    const struct job_type *job;     /* in place of an action that would only ask for it */
    const char *heading;            /* of the group that it begins, in the help */
};

/* While a mode is on, it sees each key before those below it do. */
struct mode {
    bool (*is_on)(const struct workbench *bench);
    const struct binding *bindings;
    /* Gets the keys that the table does not name, and says if that used them up. It may be NULL. */
    bool (*otherwise)(struct workbench *bench, struct key key);
};

/* From the top down. The last has no is_on(), and its table is the keymap. */
extern const struct mode modes[];
extern const struct binding keymap[];

/* A label or a hint as it is shown: # stands for the number of demos. */
struct text binding_text(const char *text, int demos);

void keymap_press(struct workbench *bench, struct key key);

#endif
