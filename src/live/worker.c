#include "live/worker.h"

#include "base/clock.h"
#include "base/pool.h"
#include "live/work.h"

static void *serve(void *context)
{
    const double slice = 0.025;
    struct worker *worker = context;
    struct queue *queue = &worker->bench->queue;
    queue_lock(queue);
    while (!worker->dismissed) {
        if (!worker->busy) {
            pthread_cond_wait(&worker->called, &queue->lock);
            continue;
        }
        work_until(worker->bench, clock_now() + slice);
        worker->busy = false;
        worker->on_rest();
    }
    queue_unlock(queue);
    return NULL;
}

bool worker_start(struct worker *worker, struct workbench *bench, void (*on_rest)(void))
{
    *worker = (struct worker){bench, on_rest, .called = PTHREAD_COND_INITIALIZER};
    return thread_start(&worker->thread, serve, worker);
}

void worker_call(struct worker *worker)
{
    worker->busy = true;
    pthread_cond_signal(&worker->called);
}

void worker_dismiss(struct worker *worker)
{
    worker->dismissed = true;
    pthread_cond_signal(&worker->called);
    queue_unlock(&worker->bench->queue);
    pthread_join(worker->thread, NULL);
    queue_lock(&worker->bench->queue);
}
