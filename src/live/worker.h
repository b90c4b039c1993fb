/* The thread that does the workbench's work, a slice at a time. Its callers hold the lock. */
#ifndef SCURRY_LIVE_WORKER_H
#define SCURRY_LIVE_WORKER_H

#include "live/workbench.h"

struct worker {
    struct workbench *bench;
    void (*on_rest)(void); /* called after each slice */
    pthread_t thread;
    pthread_cond_t called;
    bool busy, dismissed;
};

bool worker_start(struct worker *worker, struct workbench *bench, void (*on_rest)(void));

/* Has it do one slice. */
void worker_call(struct worker *worker);

/* Waits for the slice in hand, and ends the thread. */
void worker_dismiss(struct worker *worker);

#endif
