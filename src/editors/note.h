/* The one note on a level: what was taken for what, and what had to be made up. */
#ifndef SCURRY_EDITORS_NOTE_H
#define SCURRY_EDITORS_NOTE_H

#include "base/text.h"
#include "editors/options.h"

/* Starts zeroed. What was not found is left empty. */
struct note {
    struct text walls, player, enemies, goal;
    struct text likely_goal; /* a selector for what may be one */
    struct text remarks;     /* each after a semicolon */
    int left_out;
};

/* Only the first few are named. */
void note_left_out(struct note *note, const char *name, double x, double y, const char *where);

struct text note_text(const struct note *note, const struct level_options *options);

/* Adds a remark on what is made up for want of those roles. */
void note_missing(struct text *text, unsigned roles, const struct level_options *options);

#endif
