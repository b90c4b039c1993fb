#include "base/palette.h"

#include <limits.h>

int rgb_distance(struct rgb a, struct rgb b)
{
    const int red = a.red - b.red, green = a.green - b.green, blue = a.blue - b.blue;
    return red * red + green * green + blue * blue;
}

static uint8_t mix(int from, int to, int percent)
{
    return (uint8_t)((from * (100 - percent) + to * percent) / 100);
}

struct rgb rgb_mix(struct rgb from, struct rgb to, int percent)
{
    return (struct rgb){mix(from.red, to.red, percent), mix(from.green, to.green, percent),
                        mix(from.blue, to.blue, percent)};
}

static uint8_t cube_level(int step)
{
    return (uint8_t)(step == 0 ? 0 : 55 + 40 * step);
}

struct rgb palette_rgb(uint8_t colour)
{
    enum { DARK_GREY = 8 };
    if (colour >= FIRST_GREY || colour == DARK_GREY) {
        const uint8_t grey = (uint8_t)(colour == DARK_GREY ? 127 : 8 + 10 * (colour - FIRST_GREY));
        return (struct rgb){grey, grey, grey};
    }
    if (colour >= FIRST_HUE) {
        const int place = colour - FIRST_HUE;
        return (struct rgb){cube_level(place / 36), cube_level(place / 6 % 6),
                            cube_level(place % 6)};
    }
    const uint8_t on = colour > DARK_GREY ? 255 : 205, off = colour > DARK_GREY ? 85 : 0;
    return (struct rgb){colour & 1 ? on : off, colour & 2 ? on : off, colour & 4 ? on : off};
}

uint8_t palette_nearest(struct rgb rgb)
{
    int nearest = FIRST_HUE, least = INT_MAX;
    for (int colour = FIRST_HUE; colour <= UINT8_MAX; colour++) {
        const int distance = rgb_distance(palette_rgb((uint8_t)colour), rgb);
        if (distance < least) {
            least = distance;
            nearest = colour;
        }
    }
    return (uint8_t)nearest;
}

uint8_t palette_dimmed(uint8_t colour, int percent)
{
    return palette_nearest(rgb_mix((struct rgb){0}, palette_rgb(colour), percent));
}
