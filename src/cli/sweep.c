/* scurry sweep DEMO [MAP] */
#include "cli/axes.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/pool.h"
#include "base/printable.h"
#include "cli/csv.h"
#include "cli/opening.h"
#include "cli/progress.h"
#include "sim/catches.h"
#include "sim/spawn.h"
#include "sim/tick.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

/* How far the fastest thread may run ahead of the row that is next to be written. */
enum { WINDOW = 1024 };

struct sweep {
    const struct request *request;
    struct axes axes;
    struct log path;
    int first, end; /* the runs of this shard */

    pthread_mutex_t lock; /* of all below, and of the output */
    pthread_cond_t moved;
    int next_to_run, next_to_write;
    struct text *rows; /* finished ones, at their run modulo WINDOW; else empty */
    double runs_done;
    struct progress progress;
    int noticed;
    const char *notice;
    bool stopped;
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

/* The row is empty if a signal or a failure cut the run short. */
static struct text perform(struct sweep *sweep, int run, const char **notice, struct text *failure)
{
    enum { TICKS_PER_REPORT = 512 };
    const int ticks = sweep->request->ticks;
    const struct resolved_setup setup = axes_setup(&sweep->axes, run);
    struct world *world = world_create(&setup, failure);
    if (!world)
        return (struct text){0};
    if (sweep->request->catches)
        catches_begin(world);
    path_apply(&sweep->path, world);
    bool whole = true;
    while (whole && world->tick < ticks && !interrupted()) {
        whole = path_step(&sweep->path, world);
        if (world->tick % TICKS_PER_REPORT == 0)
            count_work(sweep, (double)TICKS_PER_REPORT / (ticks + 1));
    }
    count_work(sweep, (ticks % TICKS_PER_REPORT + 1.0) / (ticks + 1));

    struct text row = {0};
    if (whole && world->tick == ticks) {
        for (int i = 0; i < sweep->axes.count; i++)
            text_add(&row, "%s,",
                     text_float(setup.settings.value[sweep->axes.varied[i].param]).chars);
        text_add(&row, "%" PRIu64 ",%s", setup.seed, totals_row(world, sweep->request->hash).chars);
    }
    *notice = world_notice(world);
    *failure = world->failure.cause;
    world_destroy(world);
    return row;
}

static void write_ready_rows(struct sweep *sweep)
{
    for (char *row; *(row = sweep->rows[sweep->next_to_write % WINDOW].chars);
         sweep->next_to_write++) {
        if (sweep->progress.shares_screen)
            progress_clear(&sweep->progress);
        puts(row);
        *row = '\0';
    }
    sweep->stopped =
        fflush(stdout) != 0 || ferror(stdout) || interrupted() || sweep->failure.chars[0];
    pthread_cond_broadcast(&sweep->moved);
}

/* The pool's ranges only count the workers: each takes the next run when it is free. */
static void take_runs(void *context, int first_worker, int end_worker)
{
    struct sweep *sweep = context;
    (void)first_worker;
    (void)end_worker;
    pthread_mutex_lock(&sweep->lock);
    while (!sweep->stopped && sweep->next_to_run < sweep->end) {
        if (sweep->next_to_run - sweep->next_to_write == WINDOW) {
            pthread_cond_wait(&sweep->moved, &sweep->lock);
            continue;
        }
        const int run = sweep->next_to_run++;
        const char *notice = NULL;
        struct text failure = {0};
        pthread_mutex_unlock(&sweep->lock);
        const struct text row = perform(sweep, run, &notice, &failure);
        pthread_mutex_lock(&sweep->lock);
        sweep->rows[run % WINDOW] = row;
        sweep->noticed += notice != NULL;
        sweep->notice = notice ? notice : sweep->notice;
        if (failure.chars[0] && run < sweep->first_failed) {
            sweep->first_failed = run;
            sweep->failure = failure;
        }
        write_ready_rows(sweep);
    }
    pthread_mutex_unlock(&sweep->lock);
}

enum exit_code command_sweep(const struct request *request)
{
    struct sweep sweep = {
        .request = request, .lock = PTHREAD_MUTEX_INITIALIZER, .moved = PTHREAD_COND_INITIALIZER};
    const struct axes *axes = &sweep.axes;
    struct text error;
    if (!axes_make(&sweep.axes, request, &error) ||
        !open_path(request, &axes->first.map, request->ticks, &sweep.path, &error)) {
        axes_free(&sweep.axes);
        return refuse(&error);
    }
    if (axes->advice.chars[0])
        report("%s", axes->advice.chars);
    sweep.first = (int)((int64_t)axes->run_count * (request->shard - 1) / request->shards);
    sweep.end = (int)((int64_t)axes->run_count * request->shard / request->shards);
    sweep.next_to_run = sweep.next_to_write = sweep.first;
    sweep.first_failed = sweep.end;
    sweep.rows = allocate(WINDOW, sizeof *sweep.rows);
    sweep.progress = progress_begin("sweep");

    interrupt_defer();
    for (int i = 0; i < axes->count; i++)
        printf("%s,", demo_param(axes->first.demo, axes->varied[i].param)->name);
    printf("seed,%s\n", totals_header(axes->first.demo, request->catches, request->hash).chars);
    write_ready_rows(&sweep);
    pool_for(min_int(pool_threads(), sweep.end - sweep.first), 1, take_runs, &sweep);
    progress_clear(&sweep.progress);
    if (sweep.noticed > 0)
        report("%d of the runs ended with a notice, such as: %s", sweep.noticed, sweep.notice);
    free(sweep.rows);
    log_free(&sweep.path);
    axes_free(&sweep.axes);
    interrupt_obey(interrupted());
    return sweep.failure.chars[0] ? refuse(&sweep.failure) : EXIT_OK;
}
