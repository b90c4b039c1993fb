/* Tells the composer what the live screen shows. It reads no history, so it never waits. */
#ifndef SCURRY_LIVE_FRAME_H
#define SCURRY_LIVE_FRAME_H

#include "live/workbench.h"

/* What the terminal has to say about a frame. */
struct frame {
    int columns, rows;
    enum detail detail;
    const char *link_note; /* may be NULL or empty */
    bool recording_failed;
};

void frame_draw(struct workbench *bench, struct canvas *canvas, struct frame frame);

#endif
