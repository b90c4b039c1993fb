#include "live/queue.h"

#include "base/clock.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static _Thread_local bool holds_lock;

void queue_init(struct queue *queue)
{
    *queue = (struct queue){.lock = PTHREAD_MUTEX_INITIALIZER};
    holds_lock = false;
    queue_lock(queue);
}

void queue_free(struct queue *queue)
{
    queue_unlock(queue);
    free(queue->jobs);
    queue->jobs = NULL;
}

void queue_lock(struct queue *queue)
{
    if (!holds_lock)
        pthread_mutex_lock(&queue->lock);
    holds_lock = true;
}

void queue_unlock(struct queue *queue)
{
    if (holds_lock)
        pthread_mutex_unlock(&queue->lock);
    holds_lock = false;
}

static bool replaces(const struct job *newer, const struct job *older)
{
    return newer->type->replaceable && newer->type == older->type && newer->slot == older->slot;
}

void queue_add(struct queue *queue, struct job job)
{
    if (queue->count > 0 && replaces(&job, &queue->jobs[queue->count - 1])) {
        job.repeats = queue->jobs[--queue->count].repeats + 1;
    } else if (queue->count == 0 && replaces(&job, &queue->running)) {
        job.repeats = queue->running.repeats + 1;
        task_abandon(&queue->task, 0);
    }
    /* A seek is cut short by a job that replaces it, unless an older job needs it finished. */
    bool ends_seek = job.type->timing == REPLACES_SEEK;
    for (int i = 0; i < queue->count; i++)
        ends_seek &= queue->jobs[i].type->timing != AFTER_SEEK || queue->jobs[i].slot != job.slot;
    if ((queue_is_yielding(queue) && !job.type->optional) || queue->doing == ANALYSING ||
        (queue->doing == SEEKING && ends_seek))
        queue_interrupt(queue);
    queue->jobs = grow(queue->jobs, &queue->capacity, queue->count + 1, sizeof job);
    queue->jobs[queue->count++] = job;
    queue->since = queue->since > 0 ? queue->since : clock_now();
}

struct job queue_take(struct queue *queue, int index)
{
    const struct job job = queue->jobs[index];
    memmove(&queue->jobs[index], &queue->jobs[index + 1], sizeof job * (--queue->count - index));
    return job;
}

bool queue_is_empty(const struct queue *queue)
{
    return queue->count == 0 && !queue->running.type;
}

bool queue_is_yielding(const struct queue *queue)
{
    return queue->doing == TICKING || (queue->doing == IN_JOB && queue->running.type->optional);
}

bool queue_has(const struct queue *queue, const struct job_type *type)
{
    for (int i = 0; i < queue->count; i++)
        if (queue->jobs[i].type == type)
            return true;
    return false;
}

void queue_interrupt(struct queue *queue)
{
    const double grace = 0.04; /* most ticks end by themselves, and need not be done again */
    if (queue->doing != IN_JOB || queue->running.type->replaceable || queue->running.type->optional)
        task_abandon(&queue->task, grace);
}
