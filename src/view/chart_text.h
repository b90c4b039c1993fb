/* The axes and lines of a chart in characters, which the live plot uses too. */
#ifndef SCURRY_VIEW_CHART_TEXT_H
#define SCURRY_VIEW_CHART_TEXT_H

#include "view/chart.h"

/* One for each line, so that a chart can be read without colour. */
extern const char chart_glyphs[MAX_CHART_LINES + 1];
enum { COLUMNS_PER_GLYPH = 6 }; /* along a line with many points */

struct axes {
    struct canvas *canvas;
    struct chart_scale across, up;
};

/* What they must hold. */
struct axes_ranges {
    struct chart_range across, up;
    struct strings names; /* as a chart's categories */
    const char *suffix;   /* of the numbers across */
};

/* They and their numbers fill the rectangle, which needs four rows. */
struct axes axes_draw(struct canvas *canvas, struct rect rect, const struct axes_ranges *ranges);

/* Adds a second scale on the right, and returns the axes that go by it. */
struct axes axes_draw_right(struct axes axes, struct chart_range range, int right);

/* It is in braille if the canvas allows, and is left out if a y is NAN. */
void axes_join(const struct axes *axes, double from_x, double from_y, double x, double y,
               uint8_t ink);
void axes_point(const struct axes *axes, double x, double y, char glyph, uint8_t ink);

#endif
