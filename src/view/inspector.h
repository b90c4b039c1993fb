/* The inspector: an agent's fields and the reason for its last move; for a user's rule, the lines
 * that ran too. */
#ifndef SCURRY_VIEW_INSPECTOR_H
#define SCURRY_VIEW_INSPECTOR_H

#include "view/picture.h"

struct inspection {
    const struct world *world;
    const struct probe *probe;     /* with no kind, the agent is yet to be chosen */
    const struct failure *failure; /* that its next turn ends in, or NULL */
    struct scale scale;
};

void inspector_draw(struct canvas *canvas, struct rect rect, struct view *view,
                    struct inspection inspection);

#endif
