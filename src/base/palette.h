/* xterm's 256 colours: 16 that the user's theme sets, a cube of 6 by 6 by 6, and then greys. */
#ifndef SCURRY_BASE_PALETTE_H
#define SCURRY_BASE_PALETTE_H

#include <stdint.h>

enum { FIRST_HUE = 16, FIRST_GREY = 232 };

struct rgb {
    uint8_t red, green, blue;
};

struct rgb palette_rgb(uint8_t colour);

/* The nearest that no theme changes. */
uint8_t palette_nearest(struct rgb rgb);

static inline uint8_t palette_fixed(uint8_t colour)
{
    return colour < FIRST_HUE ? palette_nearest(palette_rgb(colour)) : colour;
}

/* The nearest to so many percent of its brightness. */
uint8_t palette_dimmed(uint8_t colour, int percent);

#endif
