/* Plain marks in map coordinates, by which a behaviour shows what an agent senses. */
#ifndef SCURRY_SIM_SKETCH_H
#define SCURRY_SIM_SKETCH_H

#include "map/flood.h"

/* From the bottom of the picture up. */
enum mark_shape {
    MARK_CELL,  /* the ground of the cell at (x, y) */
    MARK_RING,  /* a dotted circle of `radius` around (x, y) */
    MARK_DOTS,  /* a dotted line from (x, y) to (to_x, to_y) */
    MARK_GLYPH, /* `glyph` at (x, y) */
    MARK_RAY,   /* a line of strokes from (x, y) to (to_x, to_y) */
    MARK_HEAD,  /* `glyph` in place of the agent's own, at (x, y) */
    MARK_SHAPES,
};

struct mark {
    enum mark_shape shape;
    uint8_t colour;
    float x, y;
    float to_x, to_y;
    float radius;
    char glyph;
};

struct sketch {
    bool detailed;       /* the user asked to see more, or is inspecting this agent */
    struct flood routes; /* for the behaviour to use, as the world may not be written to */
    bool unfinished;     /* the behaviour would draw more if it were asked again */
    struct mark *marks;
    int count, capacity;
};

void sketch_add(struct sketch *sketch, struct mark mark);
void sketch_free(struct sketch *sketch);

#endif
