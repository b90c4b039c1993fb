/* The agents themselves: alone as a glyph, together as a count, and in a crowd as a density. */
#ifndef SCURRY_VIEW_HEADS_H
#define SCURRY_VIEW_HEADS_H

#include "sim/world.h"
#include "view/brush.h"

/* The glyphs of a crowd, from thin to dense. */
#define CROWD_GLYPHS ".:+*%"

/* The agents in one character of the stage. */
struct bin {
    int32_t count;
    int32_t last; /* the one to draw: its index times MAX_HERDS, plus its herd's */
};

/* Scenery and the agents that move over it are counted apart. */
struct agent_layer {
    struct bin *bins; /* one for each character of the stage */
    bool scenery;
    bool over_colour; /* the ground is an overlay's, on which a head would not show */
    int in_view, on_target;
    int occupied, densest;
};

void layer_count(struct agent_layer *layer, const struct camera *camera, const struct world *world);
bool layer_is_crowd(const struct agent_layer *layer, const struct camera *camera);
void layer_draw(const struct agent_layer *layer, const struct brush *brush,
                const struct world *world);

uint32_t head_glyph(struct agent agent);

#endif
