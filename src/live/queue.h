/* The jobs that are waiting, what the worker is doing, and the lock on the whole workbench. */
#ifndef SCURRY_LIVE_QUEUE_H
#define SCURRY_LIVE_QUEUE_H

#include "base/task.h"
#include "live/job.h"

#include <pthread.h>

struct queue {
    pthread_mutex_t lock;
    struct job *jobs; /* waiting, oldest first */
    int count, capacity;

    struct task task;
    struct job running; /* the one last taken from the queue; its type is NULL once that is done */
    enum activity { IDLE, TICKING, SEEKING, ANALYSING, IN_JOB } doing;
    atomic_bool unlocked; /* a job is in its work stage */
    bool unfinished;      /* the last slice left work that the user is waiting for */
    double since;         /* when that work began; 0 if there is none */
    double published;     /* when a seek last showed how far it has got */
    int seek_start;       /* the tick that the seek replays from */
    double hurry_after;   /* from then on, work that can be abandoned is; 0 for never */
    bool giving_up;       /* every seek is to stop at the tick that is showing */
};

/* The caller then holds the lock. */
void queue_init(struct queue *queue);
void queue_free(struct queue *queue);

/* Nothing happens if this thread already holds the lock, or does not. */
void queue_lock(struct queue *queue);
void queue_unlock(struct queue *queue);

void queue_add(struct queue *queue, struct job job);
struct job queue_take(struct queue *queue, int index);
bool queue_is_empty(const struct queue *queue);    /* and no job is running */
bool queue_is_yielding(const struct queue *queue); /* it is on ticks, or an optional job */
bool queue_has(const struct queue *queue, const struct job_type *type);

/* Abandons the work in hand unless it ends very soon. A job that is not replaceable is spared. */
void queue_interrupt(struct queue *queue);

#endif
