/* Fine marks at float positions on the map. They stay on the stage, and off the walls. */
#ifndef SCURRY_VIEW_BRUSH_H
#define SCURRY_VIEW_BRUSH_H

#include "sim/sketch.h"
#include "view/camera.h"

struct brush {
    struct canvas *canvas;
    const struct camera *camera;
    const struct map *map;
};

/* The spot at a character; one that shows nowhere if that is off the stage. */
struct spot *brush_at(const struct brush *brush, int column, int row);

/* The same for a place on the map. The second also shows nowhere if that is in a wall. */
struct spot *brush_over(const struct brush *brush, float x, float y);
struct spot *brush_spot(const struct brush *brush, float x, float y);

/* A dot in the upper or lower half of a character, or a braille dot. */
void brush_dot(const struct brush *brush, float x, float y, uint8_t ink);

/* A line from (x, y) along (dx, dy), one stroke thick. Lines that join end to end stay so. */
void brush_line(const struct brush *brush, float x, float y, float dx, float dy, uint8_t ink);

/* With `bracketed`, its sides are ( and ). */
void brush_ring(const struct brush *brush, float x, float y, float radius, uint8_t ink,
                bool bracketed);

/* Every character of a cell, wall or not; a glyph of 0 keeps those that are there. */
void brush_cell(const struct brush *brush, struct cell cell, uint32_t glyph, struct style style);

void brush_mark(const struct brush *brush, const struct mark *mark);

#endif
