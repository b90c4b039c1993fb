#include "editors/raster.h"

#include "base/bounds.h"
#include "base/memory.h"
#include "base/task.h"

#include <math.h>

static bool is_placed(const void *context, const struct layer *layer, uint32_t id)
{
    (void)context;
    (void)layer;
    return id != 0;
}

const struct tile_test any_tile = {is_placed, NULL};

bool raster_begin(struct raster *raster, const struct document *document, struct point origin,
                  struct point cell)
{
    const double width = ceil(document->size.x / cell.x), height = ceil(document->size.y / cell.y);
    if (width < 1 || height < 1 || width > MAX_MAP_SIDE || height > MAX_MAP_SIDE)
        return FAIL(document->error,
                    "the map is %.0f by %.0f; the limit is %d by %d cells, from 1 by 1", width,
                    height, MAX_MAP_SIDE, MAX_MAP_SIDE);
    *raster = (struct raster){
        origin, cell, (int)width, (int)height, allocate((size_t)(width * height), 1), 0};
    return true;
}

/* The first column or row whose centre is at or past a place. */
static int column_from(const struct raster *raster, double x)
{
    return (int)fmin(fmax(ceil((x - raster->origin.x) / raster->cell.x - 0.5), 0), raster->width);
}

static int row_from(const struct raster *raster, double y)
{
    return (int)fmin(fmax(ceil((y - raster->origin.y) / raster->cell.y - 0.5), 0), raster->height);
}

static void cover_tile(struct raster *raster, const struct layer *layer, int column, int row)
{
    const double left = layer->offset.x + column * layer->cell.x,
                 top = layer->offset.y + row * layer->cell.y;
    const int first = column_from(raster, left), end = column_from(raster, left + layer->cell.x);
    const int bottom = row_from(raster, top + layer->cell.y);
    for (int y = row_from(raster, top); y < bottom; y++)
        for (int x = first; x < end; x++)
            raster->covered[y * raster->width + x] = 1;
}

int64_t raster_tiles(struct raster *raster, const struct layer *layer, struct tile_test test)
{
    int64_t count = 0;
    uint32_t last = 0;
    bool passes = layer->patch_count > 0 && test.passes(test.context, layer, last);
    for (int i = 0; i < layer->patch_count; i++) {
        const struct patch *patch = &layer->patches[i];
        for (int y = 0; y < patch->height && !task_abandoned(); y++)
            for (int x = 0; x < patch->width; x++) {
                const uint32_t id = patch->cells[y * patch->width + x];
                if (id != last)
                    passes = test.passes(test.context, layer, id);
                last = id;
                count += passes;
                if (passes && raster)
                    cover_tile(raster, layer, patch->x + x, patch->y + y);
            }
    }
    return count;
}

/* The cosine and sine, exact at right angles. */
static struct point turn_of(const struct object *object)
{
    const double radians = fmod(object->degrees, 360) * M_PI / 180;
    const struct point turn = {cos(radians), sin(radians)};
    return fmod(object->degrees, 90) == 0 ? (struct point){round(turn.x), round(turn.y)} : turn;
}

static struct point turned(struct point point, struct point turn)
{
    return (struct point){point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x};
}

static struct point centre_of(const struct object *object)
{
    const struct point centre = turned((struct point){object->corner.x + object->size.x / 2,
                                                      object->corner.y + object->size.y / 2},
                                       turn_of(object));
    return (struct point){object->origin.x + centre.x, object->origin.y + centre.y};
}

/* The point is from the object's origin, before turning. */
static bool holds(const struct object *object, struct point point)
{
    const double x = point.x - object->corner.x, y = point.y - object->corner.y;
    if (object->shape == RECTANGLE)
        return x >= 0 && y >= 0 && x < object->size.x && y < object->size.y;
    if (object->shape == ELLIPSE) {
        const double across = 2 * x / object->size.x - 1, down = 2 * y / object->size.y - 1;
        return across * across + down * down <= 1;
    }
    bool inside = false;
    for (int i = 0; i < object->point_count; i++) {
        const struct point a = object->points[i], b = object->points[(i + 1) % object->point_count];
        inside ^= (a.y > point.y) != (b.y > point.y) &&
                  point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y);
    }
    return inside;
}

int raster_object(struct raster *raster, const struct object *object)
{
    enum { MOST_EFFORT = 1 << 29 };
    const double nudge = 1e-7; /* so that left and top edges are inside, however it is turned */
    const struct point turn = turn_of(object), centre = centre_of(object);
    const double across = (fabs(object->size.x * turn.x) + fabs(object->size.y * turn.y)) / 2 + 1,
                 down = (fabs(object->size.x * turn.y) + fabs(object->size.y * turn.x)) / 2 + 1;
    const int left = column_from(raster, centre.x - across),
              right = column_from(raster, centre.x + across);
    const int top = row_from(raster, centre.y - down), bottom = row_from(raster, centre.y + down);
    raster->effort += (int64_t)(right - left) * (bottom - top) * (1 + object->point_count);
    if (raster->effort > MOST_EFFORT)
        return -1;
    int count = 0;
    for (int y = top; y < bottom && !task_abandoned(); y++)
        for (int x = left; x < right; x++) {
            const struct point from = {
                raster->origin.x + (x + 0.5) * raster->cell.x - object->origin.x + nudge,
                raster->origin.y + (y + 0.5) * raster->cell.y - object->origin.y + nudge};
            if (holds(object, turned(from, (struct point){turn.x, -turn.y}))) {
                raster->covered[y * raster->width + x] = 1;
                count++;
            }
        }
    return count;
}

struct cell raster_place(const struct raster *raster, const struct object *object)
{
    const struct point centre = centre_of(object);
    const double x = floor((centre.x - raster->origin.x) / raster->cell.x),
                 y = floor((centre.y - raster->origin.y) / raster->cell.y);
    return (struct cell){(int)fmin(fmax(x, -1), raster->width),
                         (int)fmin(fmax(y, -1), raster->height)};
}
