/* What outwit's answers are held to. It shares nothing with the search but the simulation. */
#ifndef SCURRY_TESTS_WAYS_H
#define SCURRY_TESTS_WAYS_H

#include "analysis/outwit.h"
#include "worlds.h"

enum { NO_WAY = -1 };

/*
 * The tick at which the fastest way ends, or NO_WAY, by a breadth-first search over whole copies
 * of a world that is on a beat. With `timed`, states of different ticks are never taken for one.
 */
int plain_way(struct world *world, const struct quest *quest, bool timed);

/* Whether the way is lawful, ends as it says, and meets no catch as inputs to the run. */
bool way_replays(struct history *run, const struct quest *quest, const struct way *way);

struct way_tally {
    int clear, tricks, none, wrong;
};

/* Sets outwit against both of those on seeded small levels, with one to three enemies. */
struct way_tally compare_ways(const char *demo, const char *values, struct quest quest, bool timed,
                              int levels);

#endif
