/* Of two ways that are as fast, one that waits is easier to follow than one that paces. */
#ifndef SCURRY_SEARCH_POLISH_H
#define SCURRY_SEARCH_POLISH_H

#include "search/problem.h"

/* Turns short rounds that serve no purpose into waits. Returns whether it found any. */
bool polish(struct problem *problem, struct way *way);

#endif
