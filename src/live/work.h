/* What the live view does between keys: ticks, replays and analyses. */
#ifndef SCURRY_LIVE_WORK_H
#define SCURRY_LIVE_WORK_H

#include "live/workbench.h"

/* Runs the ticks and other work that are due, but returns soon after the deadline. */
void work_until(struct workbench *bench, double deadline);

/* When there will next be work; HUGE_VAL for never. */
double work_next_due(const struct workbench *bench);

#endif
