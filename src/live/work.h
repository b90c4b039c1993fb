/* What the live view does between keys, in slices: jobs first, then seeks, ticks and analyses. */
#ifndef SCURRY_LIVE_WORK_H
#define SCURRY_LIVE_WORK_H

#include "live/workbench.h"

/* Does the work that is due. It returns soon after the deadline, unless one piece of it is long. */
void work_until(struct workbench *bench, double deadline);

/* When there will next be work; HUGE_VAL for never. */
double work_next_due(const struct workbench *bench);

/* What has been keeping the user waiting, and how far it has got; empty if nothing has. */
struct text work_progress(const struct workbench *bench, double now);

/* Drops the requests that are waiting, and stays at the tick that is showing. */
void work_give_up(struct workbench *bench);

/* Gives long work a moment more, and then abandons it. Edits and saves are still made. */
void work_hurry(struct workbench *bench);

#endif
