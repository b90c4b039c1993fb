/* Moving, turning, scaling and skewing the plane. */
#ifndef SCURRY_EDITORS_TRANSFORM_H
#define SCURRY_EDITORS_TRANSFORM_H

#include <math.h>

struct point {
    double x, y;
};

struct transform {
    struct point across, down; /* where a step along each axis goes */
    struct point origin;
};

#define IDENTITY ((struct transform){{1, 0}, {0, 1}, {0, 0}})

static inline struct transform transform_scaling(struct point size)
{
    return (struct transform){{size.x, 0}, {0, size.y}, {0, 0}};
}

/* Exact at a right angle, even one that was saved to six digits. */
static inline struct point unit_at(double radians)
{
    const struct point unit = {cos(radians), sin(radians)};
    return fabs(unit.x * unit.y) < 1e-4 ? (struct point){round(unit.x), round(unit.y)} : unit;
}

static inline struct transform transform_turning(struct point across, struct point origin)
{
    return (struct transform){across, {-across.y, across.x}, origin};
}

static inline struct point transform_step(struct transform transform, struct point step)
{
    return (struct point){transform.across.x * step.x + transform.down.x * step.y,
                          transform.across.y * step.x + transform.down.y * step.y};
}

static inline struct point transform_point(struct transform transform, struct point point)
{
    const struct point step = transform_step(transform, point);
    return (struct point){transform.origin.x + step.x, transform.origin.y + step.y};
}

/* First the inner, then the outer. */
static inline struct transform transform_within(struct transform outer, struct transform inner)
{
    return (struct transform){transform_step(outer, inner.across),
                              transform_step(outer, inner.down),
                              transform_point(outer, inner.origin)};
}

/* What it makes of a unit square; negative if it mirrors. */
static inline double transform_area(struct transform transform)
{
    return transform.across.x * transform.down.y - transform.across.y * transform.down.x;
}

/* Of one whose area is not 0. */
static inline struct transform transform_inverse(struct transform transform)
{
    const double area = transform_area(transform);
    struct transform inverse = {{transform.down.y / area, -transform.across.y / area},
                                {-transform.down.x / area, transform.across.x / area},
                                {0, 0}};
    inverse.origin =
        transform_step(inverse, (struct point){-transform.origin.x, -transform.origin.y});
    return inverse;
}

struct box {
    struct point low, high;
};

#define NO_BOX ((struct box){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}})

static inline void box_add(struct box *box, struct point point)
{
    box->low = (struct point){fmin(box->low.x, point.x), fmin(box->low.y, point.y)};
    box->high = (struct point){fmax(box->high.x, point.x), fmax(box->high.y, point.y)};
}

static inline struct point box_centre(struct box box)
{
    return (struct point){(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2};
}

#endif
