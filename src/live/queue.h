/*
 * The queue of jobs. A key says what is wanted, and the job is done on a thread of its own, so that
 * the next key never waits. Whoever touches the workbench holds its lock; a job lets go of that
 * round anything long, and meanwhile touches only its own history.
 */
#ifndef SCURRY_LIVE_QUEUE_H
#define SCURRY_LIVE_QUEUE_H

#include "base/task.h"
#include "live/slot.h"

#include <pthread.h>

struct job;
struct workbench;

struct job_type {
    const char *label; /* for the status line */
    void (*run)(struct workbench *bench, const struct job *job);
    enum {
        AT_GOAL,     /* when the world has got to where it is bound */
        AT_ANY_TICK, /* it takes the place of a replay that is under way */
        FURTHER_ON,  /* it adds to a replay that is under way */
        AT_LAST,     /* when nothing else is waiting */
    } timing;
    bool optional; /* a newer one replaces it, even half done, and their amounts add up */
};

struct job {
    const struct job_type *type;
    struct slot *slot;
    int amount;
    int param;
    float value;
    struct cell cell;
    struct text path;
};

struct queue {
    pthread_mutex_t lock;
    struct job *jobs; /* waiting, oldest first */
    int count, capacity;

    struct task task;
    struct job running; /* its type is NULL between jobs */
    enum { IDLE, TICKING, SEEKING, ANALYSING, IN_JOB } doing;
    atomic_bool away;   /* a job is working without the lock */
    double since;       /* when the work that the user is waiting for began; 0 if there is none */
    double published;   /* when a replay last showed how far it has got */
    int seek_start;     /* the tick that it is replaying from */
    double hurry_after; /* from then on, whatever can be is given up; 0 for never */
    bool giving_up;     /* the replay that is under way */
};

/* The caller then holds the lock. */
void queue_init(struct queue *queue);
void queue_free(struct queue *queue);

/* Nothing happens if this thread already holds the lock, or does not. */
void queue_lock(struct queue *queue);
void queue_unlock(struct queue *queue);

/* Round the long part of a job. */
void queue_leave(struct queue *queue);
void queue_return(struct queue *queue);

void queue_add(struct queue *queue, struct job job);
struct job queue_take(struct queue *queue, int index);
bool queue_is_empty(const struct queue *queue); /* and no job is running */
bool queue_has(const struct queue *queue, const struct job_type *type);

/* Has the work in hand abandoned unless it ends very soon, or may not be. */
void queue_interrupt(struct queue *queue);

#endif
