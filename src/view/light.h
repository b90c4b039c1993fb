/* The light of a herd that shines. It adds up, lights the faces of walls and stops at them. */
#ifndef SCURRY_VIEW_LIGHT_H
#define SCURRY_VIEW_LIGHT_H

#include "sim/world.h"
#include "view/brush.h"

void light_draw(const struct brush *brush, const struct herd *herd, enum detail detail);

#endif
