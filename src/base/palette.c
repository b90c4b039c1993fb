#include "base/palette.h"

#include <limits.h>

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
        const struct rgb other = palette_rgb((uint8_t)colour);
        const int red = other.red - rgb.red, green = other.green - rgb.green,
                  blue = other.blue - rgb.blue;
        if (red * red + green * green + blue * blue < least) {
            least = red * red + green * green + blue * blue;
            nearest = colour;
        }
    }
    return (uint8_t)nearest;
}

uint8_t palette_dimmed(uint8_t colour, int percent)
{
    const struct rgb rgb = palette_rgb(colour);
    return palette_nearest((struct rgb){(uint8_t)(rgb.red * percent / 100),
                                        (uint8_t)(rgb.green * percent / 100),
                                        (uint8_t)(rgb.blue * percent / 100)});
}
