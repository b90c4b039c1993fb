/* The parts of `make bench`. Each prints its method and its table. */
#ifndef SCURRY_TESTS_BENCH_H
#define SCURRY_TESTS_BENCH_H

#include "worlds.h"
#include <sys/resource.h>

void bench_ambient(void);
void bench_lua(void);
void bench_game(void);
void bench_outwit(void);
void bench_check(void);
void bench_keys(void);
void bench_link(void);
void bench_readers(void);
void bench_tmux(void);
void bench_cones(void);
void bench_speed(void);
void bench_scale(void);

enum { MOST_DEMOS = 9 };

/* One row of a table. The bar is a floor unless it begins with '<'. */
void print_result(const char *what, double value, const char *unit, const char *bar,
                  const char *detail);

/* The map named by $MAP, or else 512 by 512 cells of 32 by 32 rooms. */
struct map bench_map(void);

/* The least time that a call takes, over at least a few calls and about `seconds` in all. */
double best_time(void (*work)(void *context), void *context, double seconds);

/*
 * Seconds for each tick, always over the same ticks, as a world's numbers change while it runs. It
 * first moves the run on to a whole second, where a snapshot can be taken.
 */
double replay_time(struct history *run, int ticks);

/* Of the CPU: in an account, and so far for RUSAGE_SELF or RUSAGE_CHILDREN. */
double seconds_of(struct rusage usage);
double seconds_used(int who);

#endif
