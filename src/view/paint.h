/* A style in red, green and blue, for files that have no terminal's palette behind them. */
#ifndef SCURRY_VIEW_PAINT_H
#define SCURRY_VIEW_PAINT_H

#include "view/canvas.h"

struct paint {
    struct rgb ink, ground;
    bool bold;
};

static inline struct paint paint_of(struct style style)
{
    return (struct paint){palette_rgb(style.ink), style_ground_rgb(style), style.emphasis & BOLD};
}

/* As 0xRRGGBB. */
static inline uint32_t rgb_packed(struct rgb rgb)
{
    return (uint32_t)rgb.red << 16 | (uint32_t)rgb.green << 8 | rgb.blue;
}

#endif
