/* A style in red, green and blue, for files that have no terminal's palette behind them. */
#ifndef SCURRY_VIEW_PAINT_H
#define SCURRY_VIEW_PAINT_H

#include "view/canvas.h"

struct paint {
    struct rgb ink, ground;
    bool bold;
};

/* The dots that stand for light melt into the lit ground, but stay in the text. */
static inline struct paint paint_of(struct style style)
{
    const struct rgb ground = style_ground_rgb(style);
    return (struct paint){style.emphasis & SHADING ? ground : palette_rgb(style.ink), ground,
                          style.emphasis & BOLD};
}

/* As 0xRRGGBB. */
static inline uint32_t rgb_packed(struct rgb rgb)
{
    return (uint32_t)rgb.red << 16 | (uint32_t)rgb.green << 8 | rgb.blue;
}

#endif
