/* Draws a world. It only reads the world, and knows behaviours only by their tables. */
#ifndef SCURRY_VIEW_PICTURE_H
#define SCURRY_VIEW_PICTURE_H

#include "files/log.h"
#include "history/recorder.h"
#include "search/solution.h"
#include "sim/sketch.h"
#include "view/brush.h"
#include "view/terrain.h"

/* What to draw. All but the world may be left out. */
struct picture {
    const struct world *world;
    const struct recorder *recorder;
    const struct world *first_tick; /* has the cones to show at tick 0 */
    const struct overlay *overlay;
    const struct log *ghosts;
    struct agent selected;
    const struct decision *decision; /* its last, if it follows a user's rule */
    const struct cell *cursor;       /* when it is off the target */
    const struct solution *way;      /* that the player might take from here */

    bool detailed;      /* whether to show all that agents sense */
    enum detail detail; /* less of it saves bytes on a slow link */
};

/* The camera, and room to work in. Starts zeroed. */
struct view {
    struct camera camera;
    int densest; /* if the last picture showed a crowd, the most agents in one character; else 0 */

    bool has_paths, has_cones; /* the last picture had, so the legend names them */
    int source_top;   /* the line that the inspector is scrolled to; 0 to follow the decision */
    int source_first; /* the first line that it showed */

    struct terrain terrain;
    struct sketch sketch;
    struct bin *bins;
    int bin_capacity;
};

/* The camera must have been aimed. */
void picture_draw(struct view *view, struct canvas *canvas, const struct picture *picture);

/* Some of its parts, which other pictures need too. */
void picture_badge(const struct brush *brush, struct cell cell, struct style style,
                   const char *label);
void picture_pins(const struct brush *brush, const struct overlay *overlay);
void picture_target(const struct brush *brush, struct cell target, int arrived);

void view_free(struct view *view);

#endif
