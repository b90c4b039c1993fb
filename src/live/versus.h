/* Side by side: the second world of the demo that was named, kept at the same tick as the first. */
#ifndef SCURRY_LIVE_VERSUS_H
#define SCURRY_LIVE_VERSUS_H

#include "live/actions.h"

/* Makes the slot that is showing the first of two. The words must outlive the workbench. */
bool versus_open(struct workbench *bench, const char *const *words, int count, struct text *error);

/* Whether the slot has a second world that is yet to catch up. */
bool versus_lags(const struct slot *slot);

/* Catches up, until about the deadline. The slot's history must stand at a whole tick. */
void versus_follow(struct workbench *bench, struct slot *slot, double deadline);

extern const struct job_type divergence_job;

#endif
