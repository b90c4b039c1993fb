/* For every cell as target, how many starts have a route to it. */
#ifndef SCURRY_ANALYSIS_CONNECTED_H
#define SCURRY_ANALYSIS_CONNECTED_H

#include "analysis/tracer.h"

/*
 * Fills in `connected` for each open cell, and `settled` with whether its whole region lies within
 * the options's insight, so that every chaser with a route arrives. Unless `region` is NULL, it
 * gets a number that two cells share if there is a route between them.
 */
void connected_count(const struct trace_options *options, const uint8_t *starts, int32_t *connected,
                     uint8_t *settled, int32_t *region);

/* How many pairs of a start and a target there are within the options's reach, route or no route.
 */
int64_t connected_or_not(const struct trace_options *options, const uint8_t *starts);

#endif
