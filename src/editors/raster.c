#include "editors/raster.h"

#include "base/bounds.h"
#include "base/memory.h"
#include "base/numbers.h"

/* In cells looked at: 32 times the largest map. */
enum { MOST_EFFORT = 1 << 29, MOST_SPANS = 1 << 24 };

/* In pixels. It puts left and top edges inside, however a shape is turned. */
static const double nudge = 1e-7;

bool raster_begin(struct raster *raster, struct box box, struct point cell, struct text *error)
{
    const double width = ceil((box.high.x - box.low.x) / cell.x - 1e-9),
                 height = ceil((box.high.y - box.low.y) / cell.y - 1e-9);
    raster_free(raster);
    if (!(width >= 1 && height >= 1 && width <= MAX_MAP_SIDE && height <= MAX_MAP_SIDE))
        return FAIL(error, "the map is %.0f by %.0f; the limit is %d by %d cells, from 1 by 1",
                    fmax(width, 0) + 0.0, fmax(height, 0) + 0.0, MAX_MAP_SIDE, MAX_MAP_SIDE);
    *raster = (struct raster){box.low, cell, (int)width, (int)height,
                              .covered = allocate((size_t)(width * height), 1)};
    return true;
}

void raster_free(struct raster *raster)
{
    free(raster->covered);
    free(raster->spans);
    intern_set_free(&raster->line_ends);
    *raster = (struct raster){0};
}

bool raster_has_room(const struct raster *raster, struct text *error)
{
    return raster->effort <= MOST_EFFORT ||
           FAIL(error, "its shapes are too many and too large; draw the walls as tiles");
}

static bool spend(struct raster *raster, int64_t effort)
{
    raster->effort += raster->span_count < MOST_SPANS ? effort : MOST_EFFORT;
    return raster->effort <= MOST_EFFORT && !task_abandoned();
}

struct position raster_position(const struct raster *raster, struct point point)
{
    return (struct position){(point.x - raster->origin.x) / raster->cell.x,
                             (point.y - raster->origin.y) / raster->cell.y};
}

/* To between 0 and `most`. */
static int clamped(double value, int most)
{
    return value > 0 ? (value < most ? (int)value : most) : 0;
}

/* The first column and row whose centres are at or past a point. */
static struct cell cell_from(const struct raster *raster, struct point point)
{
    const struct position at = raster_position(raster, point);
    return (struct cell){clamped(ceil(at.x - 0.5), raster->width),
                         clamped(ceil(at.y - 0.5), raster->height)};
}

static struct point centre_of(const struct raster *raster, int x, int y)
{
    return (struct point){raster->origin.x + (x + 0.5) * raster->cell.x + nudge,
                          raster->origin.y + (y + 0.5) * raster->cell.y + nudge};
}

static void add_span(struct raster *raster, int y, int left, int end)
{
    if (left >= end)
        return;
    struct span *last = raster->span_count > 0 ? &raster->spans[raster->span_count - 1] : NULL;
    if (last && last->y == y && last->end == left)
        last->end = end;
    else
        *GROW_TO(raster->spans, raster->span_capacity, raster->span_count++) =
            (struct span){y, left, end};
}

int raster_cover(struct raster *raster)
{
    int count = 0;
    for (int i = 0; i < raster->span_count; i++) {
        const struct span span = raster->spans[i];
        uint8_t *row = raster->covered + (size_t)span.y * raster->width;
        for (int x = span.left; x < span.end; x++) {
            count += !row[x];
            row[x] = 1;
        }
    }
    raster->span_count = 0;
    return count;
}

/* A point of its box, from 0,0 at one corner to 1,1 at the other. */
static struct point point_of(const struct shape *shape, double across, double down)
{
    return transform_point(shape->transform,
                           (struct point){shape->corner.x + across * shape->size.x,
                                          shape->corner.y + down * shape->size.y});
}

struct point shape_centre(const struct shape *shape)
{
    return point_of(shape, 0.5, 0.5);
}

struct box shape_box(const struct shape *shape)
{
    struct box box = NO_BOX;
    /* A loop here crashes gcc 12 for aarch64. */
    box_add(&box, point_of(shape, 0, 0));
    box_add(&box, point_of(shape, 1, 0));
    box_add(&box, point_of(shape, 0, 1));
    box_add(&box, point_of(shape, 1, 1));
    return box;
}

/* Every cell that the line passes through, so that it leaves no gap even at a corner. */
static void trace_line(struct raster *raster, struct point from, struct point to)
{
    const struct position a = raster_position(raster, from.y <= to.y ? from : to),
                          b = raster_position(raster, from.y <= to.y ? to : from);
    const double slope = b.y > a.y ? (b.x - a.x) / (b.y - a.y) : 0;
    for (int y = clamped(a.y, raster->height); y < clamped(floor(b.y) + 1, raster->height); y++) {
        const double upper = y > a.y ? a.x + (y - a.y) * slope : a.x,
                     lower = y + 1 <= b.y ? a.x + (y + 1 - a.y) * slope : b.x;
        const int left = clamped(fmin(upper, lower), raster->width),
                  end = clamped(floor(fmax(upper, lower)) + 1, raster->width);
        if (!spend(raster, 8 + end - left))
            return;
        add_span(raster, y, left, end);
    }
}

static struct point vertex(const struct shape *shape, int index)
{
    return transform_point(shape->transform, shape->points.items[index % shape->points.count]);
}

/* A hair short of its ends, and to one side (1 or -1) or none, so that grid lines decide nothing.
 */
static void trace_edge(struct raster *raster, const struct shape *shape, int index, double side)
{
    const struct point a = vertex(shape, index), b = vertex(shape, index + 1);
    const struct point along = {(b.x - a.x) * 1e-6, (b.y - a.y) * 1e-6},
                       aside = {-along.y * side / 100, along.x * side / 100};
    trace_line(raster, (struct point){a.x + along.x + aside.x, a.y + along.y + aside.y},
               (struct point){b.x - along.x + aside.x, b.y - along.y + aside.y});
}

/* A free end leaves alone a cell that it only touches, such as a doorway. A corner takes its cell.
 */
static void trace_polyline(struct raster *raster, const struct shape *shape)
{
    for (int i = 0, last = shape->points.count - 1; i <= last; i++) {
        const struct point point = vertex(shape, i);
        const struct position at = raster_position(raster, point);
        const struct cell cell = {clamped(at.x + 1, raster->width + 1),
                                  clamped(at.y + 1, raster->height + 1)};
        const int known = raster->line_ends.count;
        if ((i > 0 && i < last) || intern(&raster->line_ends, &cell, sizeof cell) < known)
            trace_line(raster, point, point);
        if (i < last)
            trace_edge(raster, shape, i, 0);
    }
}

/* Each edge marks where it crosses a row, and a cell is inside after an odd number of marks. */
static void trace_polygon(struct raster *raster, const struct shape *shape, struct cell low,
                          struct cell high, bool is_wall)
{
    const int width = high.x - low.x + 1;
    uint8_t *crossed = allocate(width, high.y - low.y + 1);
    double perimeter = 0, area = 0;
    for (int i = 0; i < shape->points.count; i++) {
        const struct point a = vertex(shape, i), b = vertex(shape, i + 1);
        const int top = max_int(cell_from(raster, (struct point){0, fmin(a.y, b.y) - nudge}).y,
                                low.y),
                  bottom = min_int(cell_from(raster, (struct point){0, fmax(a.y, b.y) - nudge}).y,
                                   high.y);
        perimeter += hypot((b.x - a.x) / raster->cell.x, (b.y - a.y) / raster->cell.y);
        area += (a.x * b.y - b.x * a.y) / (2 * raster->cell.x * raster->cell.y);
        if (!spend(raster, 4 * (int64_t)max_int(bottom - top, 1)))
            break;
        for (int y = top; y < bottom; y++) {
            const double x = a.x + (centre_of(raster, 0, y).y - a.y) * (b.x - a.x) / (b.y - a.y);
            const int column =
                clamp_int(cell_from(raster, (struct point){x - nudge, 0}).x, low.x, high.x);
            crossed[(y - low.y) * width + column - low.x] ^= 1;
        }
    }

    bool holds_any = false;
    for (int y = low.y; y < high.y; y++)
        for (int x = low.x, inside = 0; x < high.x; x++) {
            inside ^= crossed[(y - low.y) * width + x - low.x];
            holds_any |= inside;
            add_span(raster, y, x, x + inside);
        }
    free(crossed);
    /* A strip one cell wide has about half as many cells as its outline is long. */
    const bool is_thin = fabs(area) < perimeter / 2 - 2 || (!holds_any && perimeter >= 4);
    for (int i = 0; is_wall && is_thin && i < shape->points.count; i++)
        trace_edge(raster, shape, i, copysign(1, area));
}

/* The point is in the shape's own pixels. */
static bool holds(const struct shape *shape, struct point point)
{
    const double x = point.x - shape->corner.x, y = point.y - shape->corner.y;
    const struct point size = shape->size;
    if (shape->kind == RECTANGLE)
        return x >= 0 && y >= 0 && x < size.x && y < size.y;
    /* A capsule is a circle that was drawn out along its longer side. */
    const struct point round =
        shape->kind == ELLIPSE ? size : (struct point){fmin(size.x, size.y), fmin(size.x, size.y)};
    const double across = fabs(2 * x - size.x) - (size.x - round.x),
                 down = fabs(2 * y - size.y) - (size.y - round.y);
    return round.x > 0 && round.y > 0 &&
           hypot(fmax(across, 0) / round.x, fmax(down, 0) / round.y) <= 1;
}

/* Along a box that is under one cell thick and at least two long. */
static void trace_middle(struct raster *raster, const struct shape *shape)
{
    const struct point step = transform_step(shape->transform, (struct point){shape->size.x, 0}),
                       drop = transform_step(shape->transform, (struct point){0, shape->size.y});
    const double across = hypot(step.x / raster->cell.x, step.y / raster->cell.y),
                 down = hypot(drop.x / raster->cell.x, drop.y / raster->cell.y);
    const double length = fmax(across, down), first = (0.5 - nudge) / length,
                 last = 1 - (0.5 + nudge) / length;
    if (fmin(across, down) >= 1 || length < 2 - nudge)
        return;
    if (across > down)
        trace_line(raster, point_of(shape, first, 0.5), point_of(shape, last, 0.5));
    else
        trace_line(raster, point_of(shape, 0.5, first), point_of(shape, 0.5, last));
}

static void trace_shape(struct raster *raster, const struct shape *shape, bool is_wall)
{
    const struct box box = shape_box(shape);
    const struct cell low = cell_from(raster, (struct point){box.low.x - 1, box.low.y - 1}),
                      high = cell_from(raster, (struct point){box.high.x + 1, box.high.y + 1});
    if (shape->kind == POLYLINE && is_wall)
        trace_polyline(raster, shape);
    if (shape->kind == POINT || shape->kind == POLYLINE || transform_area(shape->transform) == 0 ||
        !spend(raster, 1 + (int64_t)(high.x - low.x) * (high.y - low.y)))
        return;
    if (shape->kind == POLYGON) {
        trace_polygon(raster, shape, low, high, is_wall);
        return;
    }
    const struct transform inverse = transform_inverse(shape->transform);
    const struct point origin = shape->transform.origin;
    for (int y = low.y; y < high.y; y++)
        for (int x = low.x; x < high.x; x++) {
            const struct point centre = centre_of(raster, x, y);
            if (holds(shape, transform_step(inverse, (struct point){centre.x - origin.x,
                                                                    centre.y - origin.y})))
                add_span(raster, y, x, x + 1);
        }
    if (is_wall)
        trace_middle(raster, shape);
}

void raster_trace_object(struct raster *raster, const struct object *object, bool is_wall)
{
    if (object->body.count == 0)
        trace_shape(raster, &object->shape, is_wall);
    for (int i = 0; i < object->body.count; i++)
        trace_shape(raster, &object->body.items[i], object->body.items[i].kind == POLYLINE);
}

struct box layer_cell_box(const struct layer *layer, const struct placed *at)
{
    const struct point low = {layer->offset.x + at->x * layer->cell.x,
                              layer->offset.y + at->y * layer->cell.y};
    return (struct box){low, {low.x + layer->cell.x, low.y + layer->cell.y}};
}

void raster_trace_cell(struct raster *raster, const struct layer *layer, const struct placed *at)
{
    const struct box box = layer_cell_box(layer, at);
    const struct cell low = cell_from(raster, box.low), high = cell_from(raster, box.high);
    for (int y = low.y; y < high.y; y++)
        add_span(raster, y, low.x, high.x);
}

int raster_cover_tiles(struct raster *raster, const struct layer *layer)
{
    int count = 0;
    for (struct placed at = {0}; layer_next_cell(layer, &at);)
        if (at.item->id) {
            raster_trace_cell(raster, layer, &at);
            count += raster_cover(raster);
        }
    return count;
}

/* Its picture stands on the bottom left corner of its cell, flipped as its id says. */
static struct transform picture_of(const struct item *item, struct box cell)
{
    const bool mirrored = item->id >> 31 & 1, upended = item->id >> 30 & 1,
               transposed = item->id >> 29 & 1;
    const struct tile *tile = item->tile;
    const struct point size = transposed ? (struct point){tile->size.y, tile->size.x} : tile->size;
    const struct transform flip = {{mirrored ? -1 : 1, 0},
                                   {0, upended ? -1 : 1},
                                   {cell.low.x + tile->offset.x + (mirrored ? size.x : 0),
                                    cell.high.y + tile->offset.y - (upended ? 0 : size.y)}};
    return transposed ? transform_within(flip, (struct transform){{0, 1}, {1, 0}, {0, 0}}) : flip;
}

void raster_trace_wall_tile(struct raster *raster, const struct layer *layer,
                            const struct placed *at)
{
    const struct tile *tile = at->item->tile;
    if (!tile || tile->shapes.count == 0)
        raster_trace_cell(raster, layer, at);
    for (int i = 0; tile && i < tile->shapes.count && spend(raster, 16); i++) {
        struct shape shape = tile->shapes.items[i];
        shape.transform =
            transform_within(picture_of(at->item, layer_cell_box(layer, at)), shape.transform);
        trace_shape(raster, &shape, true);
        const struct point centre = shape_centre(&shape);
        if (shape.kind != POLYLINE && shape.size.x < 2 * layer->cell.x &&
            shape.size.y < 2 * layer->cell.y)
            trace_line(raster, centre, centre); /* a small trunk still stops a cell */
    }
}
