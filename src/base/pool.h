/* Spreads a loop over threads, which are started only when a loop is long enough to gain. */
#ifndef SCURRY_BASE_POOL_H
#define SCURRY_BASE_POOL_H

#include <pthread.h>
#include <stdbool.h>

/* Works on items first to end - 1. */
typedef void range_function(void *context, int first, int end);

/* The most threads to use, the caller's included; 0, the default, is one for each core. */
void pool_set_threads(int threads);
int pool_threads(void);

/*
 * Covers items 0 to count - 1 with ranges that begin at multiples of `grain`, and returns when
 * all are done. A loop inside another one runs on its caller's thread. It is false if the
 * caller's task was abandoned with some left undone.
 */
bool pool_for(int count, int grain, range_function *work, void *context);

/*
 * Which thread this is, below MAX_THREADS; 0 for any that the pool did not start. No two ranges
 * that run at once have the same, so it can index whatever each thread needs its own of.
 */
int pool_thread(void);

/* Starts a thread that leaves requests from outside, such as Ctrl-C, to the main one. */
bool thread_start(pthread_t *thread, void *(*run)(void *), void *context);

/* How many threads have been started so far. */
int pool_started(void);

#endif
