/* What outwit's answers are held to. It shares nothing with the search but the simulation. */
#ifndef SCURRY_TESTS_WAYS_H
#define SCURRY_TESTS_WAYS_H

#include "search/outwit.h"
#include "worlds.h"

/*
 * The tick at which the fastest way ends, or NO_TICK, by a breadth-first search over whole copies
 * of a world that is on a beat. With `timed`, states of different ticks are never taken for one.
 */
int plain_way(struct world *world, const struct outwit_options *options, bool timed);

/* Whether the way is lawful, ends as it says, and meets no catch as inputs to the run. */
bool way_replays(struct history *run, const struct outwit_options *options,
                 const struct outwit_result *result);

struct way_tally {
    int clear, tricks, none, wrong;
};

/*
 * Sets outwit against both of those, when it is left to finish and when it is cut short, and its
 * time to spare against a plain search too. It destroys the run.
 */
void compare_way(struct history *run, struct outwit_options options, bool timed,
                 struct way_tally *tally);

/* The same on seeded small levels, with one to three enemies. */
struct way_tally compare_ways(const char *demo, const char *values, struct outwit_options options,
                              int beat, bool timed, int levels);

/* As start_run(), with a goal and a beat. */
struct history *start_way(const char *demo, struct map map, const char *values, struct cell goal,
                          int beat);

#endif
