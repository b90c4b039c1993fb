/* Laying tiles and objects on the map's grid. A thing covers the cells whose centres it holds. */
#ifndef SCURRY_EDITORS_RASTER_H
#define SCURRY_EDITORS_RASTER_H

#include "base/intern.h"
#include "base/task.h"
#include "editors/document.h"

/* The cells of a row from `left` up to `end`. */
struct span {
    int y, left, end;
};

struct raster {
    struct point origin, cell;
    int width, height;
    uint8_t *covered;
    struct span *spans; /* what has been traced; they may overlap */
    int span_count, span_capacity;
    struct intern_set line_ends; /* the cells in which polylines have ended */
    int64_t effort;              /* spent on shapes */
};

/* A walk over a layer's cells. It starts zeroed. */
struct placed {
    struct item *item;
    int x, y;
    int patch, next;
};

static inline bool layer_next_cell(const struct layer *layer, struct placed *at)
{
    if (at->patch < layer->patch_count &&
        at->next == layer->patches[at->patch].width * layer->patches[at->patch].height)
        *at = (struct placed){.patch = at->patch + 1};
    if (at->patch == layer->patch_count)
        return false;
    const struct patch *patch = &layer->patches[at->patch];
    const bool begins_row = at->next == 0 || at->x + 1 == patch->x + patch->width;
    at->y = at->next == 0 ? patch->y : at->y + begins_row;
    at->x = begins_row ? patch->x : at->x + 1;
    at->item = &layer->items[patch->cells[at->next++]];
    return !begins_row || !task_abandoned();
}

/* Starts afresh, over the box, unless that is beyond the limit. The raster starts zeroed. */
bool raster_begin(struct raster *raster, struct box box, struct point cell, struct text *error);
void raster_free(struct raster *raster);

/* Each adds spans. A wall that is too thin to hold centres takes the cells along its middle. */
void raster_trace_cell(struct raster *raster, const struct layer *layer, const struct placed *at);
void raster_trace_wall_tile(struct raster *raster, const struct layer *layer,
                            const struct placed *at);
void raster_trace_object(struct raster *raster, const struct object *object, bool is_wall);

/* Covers the spans and forgets them. Returns how many of their cells were not covered before. */
int raster_cover(struct raster *raster);

/* Covers every cell that has a tile, and counts likewise. */
int raster_cover_tiles(struct raster *raster, const struct layer *layer);

/* Once it is false, shapes are no longer traced. */
bool raster_has_room(const struct raster *raster, struct text *error);

/* In cells. It may be off the map. */
struct position raster_position(const struct raster *raster, struct point point);

/* In the level's pixels. */
struct point shape_centre(const struct shape *shape);
struct box shape_box(const struct shape *shape);
struct box layer_cell_box(const struct layer *layer, const struct placed *at);

#endif
