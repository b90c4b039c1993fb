/* xterm's 256 colours: 16 that the user's theme sets, a cube of 6 by 6 by 6, and then greys. */
#ifndef SCURRY_BASE_PALETTE_H
#define SCURRY_BASE_PALETTE_H

#include <stdbool.h>
#include <stdint.h>

enum { FIRST_HUE = 16, FIRST_GREY = 232 };

struct rgb {
    uint8_t red, green, blue;
};

static inline bool rgb_equal(struct rgb a, struct rgb b)
{
    return a.red == b.red && a.green == b.green && a.blue == b.blue;
}

/* The square of the distance between two colours. */
int rgb_distance(struct rgb a, struct rgb b);

/* So many percent of the way from one to the other. */
struct rgb rgb_mix(struct rgb from, struct rgb to, int percent);

struct rgb palette_rgb(uint8_t colour);

/* The nearest that no theme changes. */
uint8_t palette_nearest(struct rgb rgb);

static inline uint8_t palette_fixed(uint8_t colour)
{
    return colour < FIRST_HUE ? palette_nearest(palette_rgb(colour)) : colour;
}

/* The nearest to so many percent of its brightness. */
uint8_t palette_dimmed(uint8_t colour, int percent);

/* For a trail, from 0, which is a little dimmer than the colour, to 2. */
static inline uint8_t palette_shade(uint8_t colour, int shade)
{
    return palette_dimmed(colour, 70 - 17 * shade);
}

#endif
