/* An analysis as a still picture, as large as suits the output. */
#ifndef SCURRY_CLI_FIGURE_H
#define SCURRY_CLI_FIGURE_H

#include "cli/request.h"
#include "view/overlay.h"

struct figure {
    struct canvas canvas;
    struct pen legend; /* on a row under the picture */
};

/* The target may be NULL. */
void figure_draw(struct figure *figure, const struct request *request, const struct map *map,
                 const struct overlay *overlay, const struct cell *target);

/* Also frees it. */
void figure_print(struct figure *figure, const struct request *request);

#endif
