#include "base/pool.h"

#include "base/clock.h"
#include "base/cpu.h"
#include "base/numbers.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>

enum { WORKER_STACK_BYTES = 1 << 20 };

struct loop {
    range_function *work;
    void *context;
    int count, grain;
    atomic_int next;
};

static struct {
    pthread_mutex_t lock;
    pthread_cond_t invited, finished;
    struct loop *loop;
    atomic_int seats; /* how many more workers may join the loop */
    atomic_int busy;
    int started;
    int limit;
} pool = {
    .lock = PTHREAD_MUTEX_INITIALIZER,
    .invited = PTHREAD_COND_INITIALIZER,
    .finished = PTHREAD_COND_INITIALIZER,
};

static _Thread_local bool inside_loop;

void pool_set_threads(int threads)
{
    pool.limit = threads;
}

int pool_threads(void)
{
    if (pool.limit == 0)
        pool.limit = cpu_count();
    return pool.limit;
}

int pool_started(void)
{
    return pool.started;
}

static void take_ranges(struct loop *loop)
{
    inside_loop = true;
    for (int first; (first = atomic_fetch_add(&loop->next, loop->grain)) < loop->count;)
        loop->work(loop->context, first, min_int(first + loop->grain, loop->count));
    inside_loop = false;
}

/*
 * Waits a moment, without the lock, for a count to be zero or not. Going to sleep and being woken
 * takes a good part of a tick, and the wait is mostly shorter than that.
 */
static void linger(const atomic_int *count, bool until_zero)
{
    const double moment = 0.0003, end = clock_now() + moment;
    pthread_mutex_unlock(&pool.lock);
    while ((*count == 0) != until_zero && clock_now() < end)
        sched_yield();
    pthread_mutex_lock(&pool.lock);
}

static void *serve(void *unused)
{
    pthread_mutex_lock(&pool.lock);
    for (;;) {
        linger(&pool.seats, false);
        while (pool.seats == 0)
            pthread_cond_wait(&pool.invited, &pool.lock);
        struct loop *loop = pool.loop;
        pool.seats--;
        pool.busy++;
        pthread_mutex_unlock(&pool.lock);
        take_ranges(loop);
        pthread_mutex_lock(&pool.lock);
        if (--pool.busy == 0)
            pthread_cond_signal(&pool.finished);
    }
    return unused;
}

/* A thread that the system refuses only makes the loop slower. */
static void start_workers(int wanted)
{
    /* Requests from outside go to the main thread; a fault stays with the thread that made it. */
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    sigset_t requests, before;
    sigfillset(&requests);
    for (int i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&requests, faults[i]);
    pthread_sigmask(SIG_BLOCK, &requests, &before);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
    pthread_t thread;
    while (pool.started < wanted && pthread_create(&thread, &attributes, serve, NULL) == 0)
        pool.started++;
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void pool_for(int count, int grain, range_function *work, void *context)
{
    const int helpers =
        inside_loop || count < 2 * grain ? 0 : min_int(pool_threads(), count / grain) - 1;
    if (helpers == 0) {
        if (count > 0)
            work(context, 0, count);
        return;
    }
    if (pool.started < helpers)
        start_workers(helpers);

    struct loop loop = {.work = work, .context = context, .count = count, .grain = grain};
    pthread_mutex_lock(&pool.lock);
    pool.loop = &loop;
    pool.seats = helpers;
    pthread_cond_broadcast(&pool.invited);
    pthread_mutex_unlock(&pool.lock);

    take_ranges(&loop);

    pthread_mutex_lock(&pool.lock);
    pool.seats = 0;
    linger(&pool.busy, true);
    while (pool.busy > 0)
        pthread_cond_wait(&pool.finished, &pool.lock);
    pool.loop = NULL;
    pthread_mutex_unlock(&pool.lock);
}
