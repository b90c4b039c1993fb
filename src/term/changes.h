/*
 * The spots that differ from the last frame's, in batches of one style. A move of the cursor is
 * shorter than a change of colour, so a frame is smaller if it is sent a colour at a time.
 */
#ifndef SCURRY_TERM_CHANGES_H
#define SCURRY_TERM_CHANGES_H

#include "view/canvas.h"

struct change {
    int index;      /* of the spot */
    uint32_t batch; /* the ground, the weight and the ink */
};

/* Starts zeroed. */
struct changes {
    struct change *items;
    int count, capacity;
};

/* Lists those from `first` to before `end`, by batch and then in reading order. */
void changes_list(struct changes *changes, const struct spot *was, const struct spot *now,
                  int first, int end);

#endif
