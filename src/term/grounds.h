/*
 * ncurses is told of 256 colours even where the terminal has more. So each ground gets a number
 * to go by, which the output filter turns back into the colour.
 */
#ifndef SCURRY_TERM_GROUNDS_H
#define SCURRY_TERM_GROUNDS_H

#include "view/canvas.h"

/* Numbers start from FIRST_HUE, as terminals spell the lower ones in other ways. */
enum { MOST_GROUNDS = UINT8_MAX + 1 - FIRST_HUE };

/* Starts zeroed. */
struct grounds {
    struct ground {
        struct rgb rgb;
        uint8_t in_palette; /* its number there, which is shorter to send; or 0 */
    } known[MOST_GROUNDS];
    int count, latest;
    int frames_full;
};

/* When the numbers have run out, that of the nearest ground. */
uint8_t grounds_number(struct grounds *grounds, struct style style);

/* Call it before each frame. True if all the numbers were taken back, so that all must be drawn. */
bool grounds_renew(struct grounds *grounds);

#endif
