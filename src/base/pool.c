#include "base/pool.h"

#include "base/clock.h"
#include "base/cpu.h"
#include "base/numbers.h"
#include "base/task.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>

enum { THREAD_STACK_BYTES = 2 << 20 };

struct loop {
    range_function *work;
    void *context;
    int count, grain;
    struct task *task;
    atomic_int next;
};

static struct {
    pthread_mutex_t lock;
    pthread_cond_t invited, finished;
    struct loop *loop;
    atomic_int vacancies; /* how many more workers may join the loop */
    atomic_int busy;
    int started;
    int numbered;
    int limit;
} pool = {
    .lock = PTHREAD_MUTEX_INITIALIZER,
    .invited = PTHREAD_COND_INITIALIZER,
    .finished = PTHREAD_COND_INITIALIZER,
};

static _Thread_local bool inside_loop;
static _Thread_local int thread_number;

int pool_thread(void)
{
    return thread_number;
}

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
    for (int first;
         !task_abandoned() && (first = atomic_fetch_add(&loop->next, loop->grain)) < loop->count;)
        loop->work(loop->context, first, min_int(first + loop->grain, loop->count));
}

/*
 * Waits a moment, without the lock, for a count to be zero or not. Going to sleep and being woken
 * takes a good part of a tick, and the wait is mostly shorter than that.
 */
static void spin_briefly(const atomic_int *count, bool until_zero)
{
    const double moment = 0.0003, end = clock_now() + moment;
    pthread_mutex_unlock(&pool.lock);
    while ((*count == 0) != until_zero && clock_now() < end)
        sched_yield();
    pthread_mutex_lock(&pool.lock);
}

static void *run_worker(void *unused)
{
    inside_loop = true;
    pthread_mutex_lock(&pool.lock);
    thread_number = ++pool.numbered;
    for (;;) {
        spin_briefly(&pool.vacancies, false);
        while (pool.vacancies == 0)
            pthread_cond_wait(&pool.invited, &pool.lock);
        struct loop *loop = pool.loop;
        pool.vacancies--;
        pool.busy++;
        pthread_mutex_unlock(&pool.lock);
        task_adopt(loop->task);
        take_ranges(loop);
        pthread_mutex_lock(&pool.lock);
        if (--pool.busy == 0)
            pthread_cond_signal(&pool.finished);
    }
    return unused;
}

bool thread_start(pthread_t *thread, void *(*run)(void *), void *context)
{
    /* A fault stays with the thread that made it. */
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    sigset_t requests, before;
    sigfillset(&requests);
    for (int i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&requests, faults[i]);
    pthread_sigmask(SIG_BLOCK, &requests, &before);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    const bool started = pthread_create(thread, &attributes, run, context) == 0;
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

static void share_ranges(struct loop *loop, int helpers)
{
    /* A thread that the system refuses only makes the loop slower. */
    for (pthread_t thread; pool.started < helpers && thread_start(&thread, run_worker, NULL);
         pool.started++)
        pthread_detach(thread);

    pthread_mutex_lock(&pool.lock);
    pool.loop = loop;
    pool.vacancies = helpers;
    pthread_cond_broadcast(&pool.invited);
    pthread_mutex_unlock(&pool.lock);

    inside_loop = true;
    take_ranges(loop);
    inside_loop = false;

    pthread_mutex_lock(&pool.lock);
    pool.vacancies = 0;
    spin_briefly(&pool.busy, true);
    while (pool.busy > 0)
        pthread_cond_wait(&pool.finished, &pool.lock);
    pool.loop = NULL;
    pthread_mutex_unlock(&pool.lock);
}

bool pool_for(int count, int grain, range_function *work, void *context)
{
    const int helpers =
        inside_loop || count < 2 * grain ? 0 : min_int(pool_threads(), count / grain) - 1;
    struct loop loop = {work, context, count, grain, .task = task_current()};
    if (helpers > 0)
        share_ranges(&loop, helpers);
    else
        take_ranges(&loop);
    return loop.next >= count;
}
