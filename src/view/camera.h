/* Which part of a map shows where. A cell is twice as many columns as rows, to look square. */
#ifndef SCURRY_VIEW_CAMERA_H
#define SCURRY_VIEW_CAMERA_H

#include "map/map.h"
#include "view/canvas.h"

/* Starts zeroed. */
struct camera {
    int zoom; /* steps in or out from the usual size */
    struct rect stage;
    int grow, shrink; /* a cell is grow / shrink rows; one of the two is 1 */
    int left, top;    /* the screen position of the map's corner */
};

/* A position on the screen, in characters and fractions of one. */
struct screen_point {
    float column, row;
};

/* As camera.zoom: as far out as it takes to show the whole map. */
enum { ZOOM_TO_FIT = -64 };

/* Sizes the map for the stage, and scrolls no more than it takes to keep the focus well in view. */
void camera_aim(struct camera *camera, const struct map *map, struct rect stage, struct cell focus);

struct screen_point camera_point(const struct camera *camera, float x, float y);

/* The cell at a character's centre, which may be off the map. */
struct cell camera_cell(const struct camera *camera, int column, int row);

/* The characters that show a cell: at least one. */
struct rect camera_cell_rect(const struct camera *camera, struct cell cell);

/* The characters that show the map, and the cells that they show. */
struct rect camera_map_rect(const struct camera *camera, const struct map *map);
struct rect camera_cells_in_view(const struct camera *camera, const struct map *map, int margin);

static inline float camera_rows_per_cell(const struct camera *camera)
{
    return (float)camera->grow / (float)camera->shrink;
}

/* Tips the exact centre of a cell, where chasers rest, into the character up and to the left. */
static inline float camera_tip(float coordinate)
{
    return coordinate - (float)(int)coordinate == 0.5F ? coordinate - 0.01F : coordinate;
}

#endif
