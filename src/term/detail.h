/* Chooses the most detail that leaves room, under a cap on bytes, for agents to move smoothly. */
#ifndef SCURRY_TERM_DETAIL_H
#define SCURRY_TERM_DETAIL_H

#include "view/canvas.h"

#include <stddef.h>

/* Starts zeroed. A load is the share of the cap that smooth movement would take. */
struct detail_chooser {
    enum detail detail;
    int frames; /* since the last verdict, as are the next two */
    size_t bytes, largest;
    double load_before_shedding; /* until the next verdict; else 0 */
    struct saving {
        double factor, when; /* how many times more the level above cost, when it was left */
    } savings[DETAIL_LEVELS];
};

/* Takes the size of a frame that is going out. The cap is in bytes a second, or HUGE_VAL. */
void detail_note_frame(struct detail_chooser *chooser, size_t bytes, double cap,
                       double most_frames_per_second, double now);

#endif
