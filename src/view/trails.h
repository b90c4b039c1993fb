/* What the recorder has kept: trails, tails and the ripples of events. */
#ifndef SCURRY_VIEW_TRAILS_H
#define SCURRY_VIEW_TRAILS_H

#include "history/recorder.h"
#include "view/brush.h"

/* How many ticks of a herd's trails are drawn. */
int trail_ticks(const struct herd *herd);

void trails_draw(const struct brush *brush, const struct world *world,
                 const struct recorder *recorder, enum detail detail);
void ripples_draw(const struct brush *brush, const struct world *world,
                  const struct recorder *recorder);

#endif
