/* A soft patch of colour under each agent, its trail and the target, which gives them body. */
#ifndef SCURRY_VIEW_AURA_H
#define SCURRY_VIEW_AURA_H

#include "history/recorder.h"
#include "view/brush.h"

/* It changes only the ground of floor that is not lit. The recorder may be NULL. */
void auras_draw(const struct brush *brush, const struct world *world,
                const struct recorder *recorder);

#endif
