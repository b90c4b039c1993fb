/* Laying tiles and objects on the map's grid. A thing covers the cells whose centres it holds. */
#ifndef SCURRY_EDITORS_RASTER_H
#define SCURRY_EDITORS_RASTER_H

#include "editors/document.h"

struct raster {
    struct point origin, cell;
    int width, height;
    uint8_t *covered;
    int64_t effort; /* spent on objects */
};

/* A question about a layer's cell, which may be empty. */
struct tile_test {
    bool (*passes)(const void *context, const struct layer *layer, uint32_t id);
    const void *context;
};

extern const struct tile_test any_tile;

/* Makes `covered`, for the caller to free, unless the size is beyond the limit. */
bool raster_begin(struct raster *raster, const struct document *document, struct point origin,
                  struct point cell);

/* Returns how many of the layer's cells pass. With no raster, it only counts. */
int64_t raster_tiles(struct raster *raster, const struct layer *layer, struct tile_test test);

/* Returns how many cells it covers, or -1 if the objects so far have been too much work. */
int raster_object(struct raster *raster, const struct object *object);

/* The cell under its centre, which may be off the map. */
struct cell raster_place(const struct raster *raster, const struct object *object);

#endif
