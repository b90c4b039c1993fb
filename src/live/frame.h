/* Tells the composer what the live screen shows. It reads only the still, so any moment will do. */
#ifndef SCURRY_LIVE_FRAME_H
#define SCURRY_LIVE_FRAME_H

#include "live/workbench.h"

/* What the terminal has to say about a frame. */
struct frame {
    int columns, rows;
    enum detail detail;
    const char *link_note; /* may be NULL or empty */
};

void frame_draw(struct workbench *bench, struct canvas *canvas, struct frame frame);

#endif
