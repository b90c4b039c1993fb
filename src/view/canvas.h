/* A screen's worth of coloured glyphs, with no terminal behind it. Drawing off it does nothing. */
#ifndef SCURRY_VIEW_CANVAS_H
#define SCURRY_VIEW_CANVAS_H

#include "base/palette.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum emphasis {
    BOLD = 1,
    STANDOUT = 2, /* its ground carries meaning: reverse video where grounds are not painted */
    SHADING = 4,  /* its glyph stands in for a true ground, and is left out where that shows */
    SOLID = 8,    /* a wall, which a crowd does not hide */
};

/* The ink and the ground are from the palette, and are all that 256 colours need. */
struct style {
    uint8_t ink, ground, emphasis;
    struct rgb true_ground; /* takes the ground's place in 24-bit colour, unless it is black */
};

struct spot {
    uint32_t glyph; /* a code point, one column wide */
    struct style style;
};

struct rect {
    int left, top, width, height;
};

/* How much is drawn around the agents. Each level changes fewer characters than the last. */
enum detail {
    DETAIL_FULL,
    DETAIL_FEW_SHADES, /* light in two shades, and trails half as long in one */
    DETAIL_NO_TRAILS,  /* light in one shade, and no trails or ripples */
    DETAIL_AGENTS,     /* no light, and senses only where they are asked for */
    DETAIL_LEVELS
};

/* Starts zeroed. */
struct canvas {
    int width, height;
    bool unicode;
    struct spot *spots;
    struct spot nowhere;
};

enum { GROUND_VOID = 232, GROUND_FLOOR = 233, GROUND_PANEL = 234, GROUND_BAR = 236 };
#define TRUE_FLOOR                                                                                 \
    {                                                                                              \
        10, 13, 23                                                                                 \
    }
enum {
    INK_BLACK = 16,
    INK_BRIGHT = 231,
    INK_TEXT = 252,
    INK_DIM = 246,
    INK_WALL = 60,
    INK_KEY = 81,
    INK_ACCENT = 220,
    INK_ALARM = 203,
    INK_GOAL = 41,
};

/* Sets the size and blanks every spot. */
void canvas_reset(struct canvas *canvas, int width, int height);
void canvas_free(struct canvas *canvas);
void canvas_fill(struct canvas *canvas, struct rect rect, uint8_t ground);

/* As plain text, without blanks at the ends of lines. */
void canvas_print(const struct canvas *canvas, FILE *stream);

static inline bool rect_contains(struct rect rect, int column, int row)
{
    return column >= rect.left && column < rect.left + rect.width && row >= rect.top &&
           row < rect.top + rect.height;
}

static inline struct spot *canvas_at(struct canvas *canvas, int column, int row)
{
    if (!rect_contains((struct rect){0, 0, canvas->width, canvas->height}, column, row))
        return &canvas->nowhere;
    return &canvas->spots[row * canvas->width + column];
}

/* Changes the glyph, and keeps the ground. */
static inline void spot_ink(struct spot *spot, uint32_t glyph, uint8_t ink, uint8_t emphasis)
{
    *spot = (struct spot){glyph, {ink, spot->style.ground, emphasis, spot->style.true_ground}};
}

/* The ground and the glyph as 24-bit colour shows them. The ink is palette_rgb(style.ink). */
static inline struct rgb style_ground_rgb(struct style style)
{
    return rgb_equal(style.true_ground, (struct rgb){0}) ? palette_rgb(style.ground)
                                                         : style.true_ground;
}

static inline uint32_t spot_true_glyph(struct spot spot)
{
    return spot.style.emphasis & SHADING ? ' ' : spot.glyph;
}

/* Adds one of a character's 2 by 4 braille dots, in place of any glyph that is not braille. */
void spot_add_dot(struct spot *spot, int across, int down, uint8_t ink);

#endif
