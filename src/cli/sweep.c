/*
 * scurry sweep DEMO [MAP], and outwit with --vary or --seeds: runs on every thread, whose samples
 * reach the results in order.
 */
#include "cli/sweep_plot.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/pool.h"
#include "base/printable.h"
#include "cli/outwit.h"
#include "cli/progress.h"
#include "sim/game.h"
#include "sim/spawn.h"

#include <pthread.h>
#include <stdlib.h>

/* These bound how far a thread may get ahead of the run that is next to be written. */
enum { MOST_RUNS_AHEAD = 1024, MOST_SAMPLES_HELD = 16384 };

/* The samples of a run that are still to be written. */
struct held_samples {
    struct totals *samples;
    int count, capacity;
    bool whole; /* its run reached the last tick */
};

struct sweep {
    const struct request *request;
    struct sweep_axes axes;
    int first, end; /* the runs of this shard */
    int window;     /* how many may be begun and not yet written */

    pthread_mutex_t lock; /* of all below, and of the output */
    pthread_cond_t advanced;
    struct results results;
    int next_to_run, next_to_write;
    struct held_samples *ended; /* a finished run's, at its number modulo the window */
    double runs_done;
    struct progress progress;
    int noticed;
    const char *notice;
    bool stopped;     /* by a signal, or by output that failed */
    int first_failed; /* the earliest run whose rule failed, or else `end` */
    struct text failure;
};

static void count_work(struct sweep *sweep, double runs)
{
    pthread_mutex_lock(&sweep->lock);
    sweep->runs_done += runs;
    progress_update(&sweep->progress, sweep->runs_done / (sweep->end - sweep->first));
    pthread_mutex_unlock(&sweep->lock);
}

static void write_batch(struct sweep *sweep, struct held_samples *batch)
{
    if (sweep->progress.shares_screen && sweep->results.prints_csv && batch->count > 0)
        progress_clear(&sweep->progress);
    for (int i = 0; i < batch->count; i++)
        results_add(&sweep->results, sweep->next_to_write, &batch->samples[i]);
    batch->count = 0;
}

/* Writes runs in order. One that was cut short is written as far as it got, and is the last. */
static void write_ended_runs(struct sweep *sweep)
{
    for (;; sweep->next_to_write++) {
        struct held_samples *batch = &sweep->ended[sweep->next_to_write % sweep->window];
        write_batch(sweep, batch);
        if (!batch->whole)
            break;
        results_end_run(&sweep->results, sweep->next_to_write,
                        sweep->next_to_write == sweep->end - 1);
        free(batch->samples);
        *batch = (struct held_samples){0};
    }
    sweep->stopped = fflush(stdout) != 0 || ferror(stdout) || interrupted();
    pthread_cond_broadcast(&sweep->advanced);
}

/*
 * Writes what a run has so far, if its turn has come; with a full batch it waits for that. It is
 * false if the turn will never come.
 */
static bool offer_batch(struct sweep *sweep, int run, struct held_samples *batch)
{
    pthread_mutex_lock(&sweep->lock);
    while (batch->count == MOST_SAMPLES_HELD && sweep->next_to_write != run && !sweep->stopped &&
           run < sweep->first_failed)
        pthread_cond_wait(&sweep->advanced, &sweep->lock);
    if (sweep->next_to_write == run) {
        write_batch(sweep, batch);
        write_ended_runs(sweep);
    }
    const bool wanted = !sweep->stopped && run < sweep->first_failed;
    pthread_mutex_unlock(&sweep->lock);
    return wanted;
}

static struct held_samples search_run(struct sweep *sweep, int run, const char **notice,
                                      struct text *failure)
{
    const struct resolved_setup setup = axes_setup(&sweep->axes, run);
    struct world *world = world_create(&setup, failure);
    struct totals *sample = allocate(1, sizeof *sample);
    const bool made = world && outwit_sample(sweep->request, world, sample, notice, failure);
    world_destroy(world);
    count_work(sweep, 1);
    return (struct held_samples){sample, made, 1, made};
}

static struct held_samples simulate_run(struct sweep *sweep, int run, const char **notice,
                                        struct text *failure)
{
    enum { TICKS_PER_REPORT = 512 };
    const int ticks = sweep->request->ticks;
    const struct resolved_setup setup = axes_setup(&sweep->axes, run);
    struct held_samples batch = {0};
    struct world *world = world_create(&setup, failure);
    if (!world)
        return batch;
    if (sweep->request->run.catches)
        game_begin_tally(world);
    struct replay replay = replay_begin(world, axes_path(&sweep->axes, run));
    for (;;) {
        if (results_want(&sweep->results, world->tick)) {
            batch.samples =
                grow(batch.samples, &batch.capacity, batch.count + 1, sizeof *batch.samples);
            batch.samples[batch.count++] = results_sample(&sweep->results, world);
        }
        batch.whole = world->tick == ticks;
        const bool reporting = world->tick % TICKS_PER_REPORT == TICKS_PER_REPORT - 1;
        if (batch.whole || interrupted() ||
            ((reporting || batch.count == MOST_SAMPLES_HELD) && !offer_batch(sweep, run, &batch)) ||
            !replay_step(&replay))
            break;
        if (reporting)
            count_work(sweep, (double)TICKS_PER_REPORT / (ticks + 1));
    }
    count_work(sweep, (ticks % TICKS_PER_REPORT + 1.0) / (ticks + 1));
    *notice = world_notice(world);
    *failure = world->failure.cause;
    world_destroy(world);
    return batch;
}

/* The pool calls this once on each thread, which then takes the next run whenever it is free. */
static void take_runs(void *context, int first_worker, int end_worker)
{
    struct sweep *sweep = context;
    (void)first_worker;
    (void)end_worker;
    pthread_mutex_lock(&sweep->lock);
    while (!sweep->stopped && sweep->next_to_run < sweep->first_failed) {
        if (sweep->next_to_run - sweep->next_to_write == sweep->window) {
            pthread_cond_wait(&sweep->advanced, &sweep->lock);
            continue;
        }
        const int run = sweep->next_to_run++;
        const char *notice = NULL;
        struct text failure = {0};
        pthread_mutex_unlock(&sweep->lock);
        const struct held_samples batch =
            (sweep->results.searches ? search_run : simulate_run)(sweep, run, &notice, &failure);
        pthread_mutex_lock(&sweep->lock);
        sweep->ended[run % sweep->window] = batch;
        sweep->noticed += notice != NULL;
        sweep->notice = notice ? notice : sweep->notice;
        if (failure.chars[0] && run < sweep->first_failed) {
            sweep->first_failed = run;
            sweep->failure = failure;
        }
        write_ended_runs(sweep);
    }
    pthread_mutex_unlock(&sweep->lock);
}

/* The first run after so many shards. With --summary, no combination is split between two. */
static int shard_boundary(const struct sweep *sweep, int shards)
{
    const int unit = sweep->results.summarises ? sweep->axes.seeds : 1;
    return (int)((int64_t)(sweep->axes.run_count / unit) * shards /
                 sweep->request->sweep.shard.count) *
           unit;
}

/* It is false, with the sweep's failure set, if a rule failed or the plot could not be saved. */
static bool run_shard(struct sweep *sweep)
{
    const struct request *request = sweep->request;
    sweep->next_to_run = sweep->next_to_write = sweep->first =
        shard_boundary(sweep, request->sweep.shard.number - 1);
    sweep->first_failed = sweep->end = shard_boundary(sweep, request->sweep.shard.number);
    sweep->window =
        max_int(min_int(MOST_SAMPLES_HELD / sweep->results.samples_per_run, MOST_RUNS_AHEAD),
                2 * pool_threads());
    sweep->ended = allocate(sweep->window, sizeof *sweep->ended);
    sweep->progress = progress_begin(commands[request->command].name);

    interrupt_defer();
    results_print_header(&sweep->results);
    write_ended_runs(sweep);
    pool_for(min_int(pool_threads(), sweep->end - sweep->first), 1, take_runs, sweep);
    progress_clear(&sweep->progress);
    if (sweep->noticed > 0)
        report("%d of the runs ended with a notice, such as: %s", sweep->noticed, sweep->notice);
    for (int i = 0; i < sweep->window; i++)
        free(sweep->ended[i].samples);
    free(sweep->ended);
    if (request->sweep.plot && sweep->next_to_write == sweep->end)
        return sweep_plot_finish(&sweep->results, &sweep->failure);
    return !sweep->failure.chars[0];
}

enum exit_code command_sweep(const struct request *request)
{
    struct sweep sweep = {.request = request,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .advanced = PTHREAD_COND_INITIALIZER};
    bool ok = axes_make(&sweep.axes, request, &sweep.failure) &&
              results_open(&sweep.results, request, &sweep.axes, &sweep.failure);
    if (ok) {
        sweep.failure = (struct text){0};
        if (sweep.axes.advice.chars[0])
            report("%s", sweep.axes.advice.chars);
        if (request->run.has_every && !request->sweep.series)
            report("--every does nothing here: a sweep gives each run's last tick, unless you add "
                   "--series");
        ok = run_shard(&sweep);
    }
    results_free(&sweep.results);
    axes_free(&sweep.axes);
    interrupt_obey(interrupted());
    return ok ? EXIT_OK : refuse(&sweep.failure);
}
