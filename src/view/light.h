/* The light of a herd that shines. It adds up, lights the faces of walls and stops at them. */
#ifndef SCURRY_VIEW_LIGHT_H
#define SCURRY_VIEW_LIGHT_H

#include "history/recorder.h"
#include "view/brush.h"

/* `h` is the herd's index. The recorder may be NULL. */
void light_draw(const struct brush *brush, const struct world *world, int h,
                const struct recorder *recorder, enum detail detail);

/* Whether agents that share a character need no digits, as they are the brighter for it. */
bool light_tells_count(const struct herd *herd, const struct camera *camera);

#endif
