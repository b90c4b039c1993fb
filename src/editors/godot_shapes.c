/* Collision shapes and paths, in the world's pixels. */
#include "editors/godot.h"

#include <string.h>

static void add_centred(struct shapes *shapes, const struct godot_node *node, struct shape shape)
{
    shape.transform = node->world;
    shape.corner = (struct point){-shape.size.x / 2, -shape.size.y / 2};
    if (shape.size.x > 0 && shape.size.y > 0)
        shapes_add(shapes, shape);
}

static void add_segment(struct shapes *shapes, const struct godot_node *node, struct point a,
                        struct point b)
{
    struct shape line = {POLYLINE, .transform = node->world};
    points_add(&line.points, a);
    points_add(&line.points, b);
    shape_fit_box(&line);
    shapes_add(shapes, line);
}

/* A hollow one is only its edges, as round a whole level. */
static void add_polygon(struct shapes *shapes, const struct godot_node *node,
                        struct godot_value corners, bool is_hollow)
{
    struct shape shape = {is_hollow ? POLYLINE : POLYGON, .transform = node->world};
    const char *cursor = call_arguments(corners.node);
    for (struct point point; arguments_take_point(&cursor, &point);)
        points_add(&shape.points, point);
    if (shape.points.count == 0)
        return;
    if (is_hollow)
        points_add(&shape.points, shape.points.items[0]);
    shape_fit_box(&shape);
    shapes_add(shapes, shape);
}

/* All that is behind a line, as a rectangle larger than any level. */
static void add_boundary(struct shapes *shapes, const struct godot_node *node, struct point normal,
                         double distance)
{
    const double far = 1 << 22;
    const struct transform turned = transform_turning(normal, (struct point){0});
    shapes_add(shapes, (struct shape){RECTANGLE,
                                      transform_within(node->world, turned),
                                      {distance - far, -far},
                                      .size = {far, 2 * far}});
}

/* Whatever is not set has the default of the resource's own version. */
static void add_resource(struct shapes *shapes, const struct godot_node *node,
                         struct godot_value resource)
{
    const char *type = resource_type(resource);
    const bool is_godot3 = resource.file->format == 2;
    const double width = 2 * value_number(resource_get(resource, "radius"), 10);
    if (strcmp(type, "RectangleShape2D") == 0) {
        const struct point half =
            value_point(resource_get(resource, "extents"), (struct point){10, 10});
        const struct point size =
            value_point(resource_get(resource, "size"), (struct point){2 * half.x, 2 * half.y});
        add_centred(shapes, node, (struct shape){RECTANGLE, .size = size});
    } else if (strcmp(type, "CircleShape2D") == 0) {
        add_centred(shapes, node, (struct shape){ELLIPSE, .size = {width, width}});
    } else if (strcmp(type, "CapsuleShape2D") == 0) {
        const double height = value_number(resource_get(resource, "height"), is_godot3 ? 20 : 30);
        const double length = is_godot3 ? height + width : fmax(height, width);
        add_centred(shapes, node, (struct shape){CAPSULE, .size = {width, length}});
    } else if (strcmp(type, "ConvexPolygonShape2D") == 0) {
        add_polygon(shapes, node, resource_get(resource, "points"), false);
    } else if (strcmp(type, "SegmentShape2D") == 0) {
        add_segment(shapes, node, value_point(resource_get(resource, "a"), (struct point){0}),
                    value_point(resource_get(resource, "b"), (struct point){0, 10}));
    } else if (strcmp(type, "ConcavePolygonShape2D") == 0) {
        const char *cursor = call_arguments(resource_get(resource, "segments").node);
        for (struct point a, b;
             arguments_take_point(&cursor, &a) && arguments_take_point(&cursor, &b);)
            add_segment(shapes, node, a, b);
    } else if (strcmp(type, "WorldBoundaryShape2D") == 0 || strcmp(type, "LineShape2D") == 0) {
        add_boundary(shapes, node,
                     value_point(resource_get(resource, "normal"), (struct point){0, -1}),
                     value_number(resource_get(resource, is_godot3 ? "d" : "distance"), 0));
    }
}

bool godot_read_shapes(struct godot_project *project, const struct godot_node *body,
                       struct shapes *shapes)
{
    enum { SEGMENTS = 1 };
    for (const struct godot_node *node = body->first; node; node = node->next) {
        struct godot_value resource = {0};
        if (value_flag(godot_get(node, "disabled"), false) || transform_area(node->world) == 0)
            continue;
        if (godot_is(node, "CollisionPolygon2D"))
            add_polygon(shapes, node, godot_get(node, "polygon"),
                        value_number(godot_get(node, "build_mode"), 0) == SEGMENTS);
        if (godot_is(node, "CollisionShape2D") &&
            !project_follow(project, godot_get(node, "shape"), &resource))
            return false;
        if (!project_spend(project, section_weight(resource.node)))
            return false;
        if (resource.node)
            add_resource(shapes, node, resource);
    }
    return true;
}

bool godot_read_path(struct godot_project *project, const struct godot_node *path,
                     struct points *points)
{
    struct godot_value curve;
    if (!project_follow(project, godot_get(path, "curve"), &curve))
        return false;
    const char *cursor = call_arguments(node_child(resource_get(curve, "_data").node, "points"));
    int count = 0;
    for (struct point point; arguments_take_point(&cursor, &point);)
        if (++count % 3 == 0) /* each follows its two handles */
            points_add(points, transform_point(path->world, point));
    return project_spend(project, count + section_weight(curve.node));
}
