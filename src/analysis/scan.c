#include "analysis/scan.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/pool.h"
#include "base/task.h"

#include <inttypes.h>
#include <string.h>

enum { NO_JOB = -1 };

/*
 * One thread's place in the work. Its job is a row of starts for the one target; or a target, with
 * the rows of starts near it; or a column of targets, if the pursuit counts its own arrivals.
 */
struct scan_worker {
    struct exact_tracer *exact;
    struct simulated_tracer *simulated;
    void *counter; /* the pursuit's context */
    int job, last_row;
    struct cell target, next; /* the next start, or in a column the next target */
    bool aimed;
    int effort; /* since the clock was last read */
    int64_t pairs[ENDINGS];
    unsigned uses;
    bool swarms;
    enum trace_status status; /* unless TRACED, it has halted in that job */
    struct text why;
};

struct text trace_describe(const struct trace_options *options, const struct trace_method *method)
{
    const char *name = options->behaviour->game ? options->kind->name : options->behaviour->name;
    struct text text = {0};
    if (trace_was_simulated(method)) {
        text_add(&text, "Run for %s tick%s with seed%s %" PRIu64, text_count(options->ticks).chars,
                 plural(options->ticks), plural(options->seeds), options->seed);
        if (options->seeds > 1)
            text_add(&text, " to %" PRIu64, options->seed + (uint64_t)(options->seeds - 1));
        if (options->behaviour->game)
            text_add(&text, ", with only %s and the things", options->kind->name);
        if (options->together)
            return text_of("%s, all at once; each leaves as it arrives", text.chars);
        if (!options->behaviour->game)
            text_add(&text, ", as %s %s", name, method->why_simulated.chars);
    }
    if (method->uses & USES_OTHERS)
        text_add(&text, "%sEach was alone, but %s heeds others; traps --together brings them in",
                 text.chars[0] ? ".\n" : "", name);
    return text.chars[0] ? text
                         : text_of("Exact, as %s depends only on its cell and its memory", name);
}

static bool counts_columns(const struct scan *scan)
{
    return scan->arrivals && !scan->arrivals->region;
}

static void deal_jobs(struct scan *scan)
{
    enum { TRACED_CELLS_PER_THREAD = 32, COUNTED_CELLS_PER_THREAD = 16384 };
    const struct map *map = scan->options.map;
    /* Exact traces to one target share their work, so they stay on one thread. */
    const int wanted = counts_columns(scan) ? map_area(map) / COUNTED_CELLS_PER_THREAD
                       : scan->tracks && !trace_was_simulated(&scan->method)
                           ? 1
                           : map->open_count / TRACED_CELLS_PER_THREAD;
    scan->worker_count = clamp_int(wanted, 1, pool_threads());
    scan->workers = allocate(scan->worker_count, sizeof *scan->workers);
    for (int i = 0; i < scan->worker_count; i++)
        scan->workers[i].job = NO_JOB;
    scan->first_halt = scan->job_count = scan->options.together ? 1
                                         : scan->tracks         ? map->height
                                         : counts_columns(scan) ? map->width
                                                                : map_area(map);
    scan->next_job = scan->jobs_done = 0;
}

void scan_begin(struct scan *scan)
{
    const struct behaviour *behaviour = scan->options.behaviour;
    const struct kind *kind = scan->options.kind;
    /* Only a body that reaches the edge of its cell can catch from another. */
    const bool wide = kind->has_radius && scan->options.param[kind->radius_param] > 0.49F;
    const char *why = !behaviour->pursuit                    ? "moves freely"
                      : behaviour->pursuit->needs_simulation ? behaviour->pursuit->needs_simulation
                      : wide                                 ? "has a body as wide as a cell"
                      : scan->options.together               ? "is not alone"
                                                             : "";
    text_set(&scan->method.why_simulated, "%s", why);
    deal_jobs(scan);
}

void scan_end(struct scan *scan)
{
    for (int i = 0; i < scan->worker_count; i++) {
        exact_tracer_close(scan->workers[i].exact);
        simulated_tracer_close(scan->workers[i].simulated);
        if (scan->workers[i].counter)
            scan->options.behaviour->pursuit->close(scan->workers[i].counter);
    }
    free(scan->workers);
    scan->workers = NULL;
    scan->worker_count = 0;
}

static int reach_of(const struct scan *scan)
{
    return min_int(scan->options.within, 2 * MAX_MAP_SIDE);
}

static bool take_job(struct scan *scan, struct scan_worker *worker)
{
    const struct map *map = scan->options.map;
    const int job = scan->next_job < scan->first_halt ? scan->next_job++ : scan->job_count;
    if (job >= scan->job_count)
        return false;
    worker->job = job;
    if (scan->tracks) {
        worker->target = scan->target;
        worker->next = (struct cell){0, worker->last_row = job};
    } else if (counts_columns(scan)) {
        worker->next = (struct cell){0, 0};
        worker->last_row = map->height - 1;
    } else {
        const struct cell target = worker->target = map_cell(map, job);
        worker->next = (struct cell){0, max_int(target.y - reach_of(scan), 0)};
        worker->last_row =
            map_is_inside(map, job) ? min_int(target.y + reach_of(scan), map->height - 1) : -1;
        worker->aimed = false;
    }
    return true;
}

static bool may_go_on(const struct scan *scan, struct scan_worker *worker)
{
    if (++worker->effort < GREAT_EFFORT)
        return true;
    worker->effort = 0;
    return worker->job < scan->first_halt && clock_now() < scan->deadline && !task_abandoned();
}

/* Returns whether it was traced. If not, no later job is needed. */
static bool accept(struct scan *scan, struct scan_worker *worker, enum trace_status status)
{
    if (status == TRACED || (status == TRACE_FAILED && !worker->why.chars[0]))
        return status == TRACED; /* an abandoned one is done again */
    worker->status = status;
    int first = scan->first_halt;
    while (worker->job < first &&
           !atomic_compare_exchange_weak(&scan->first_halt, &first, worker->job))
        continue;
    return false;
}

static void record(const struct scan *scan, struct scan_worker *worker, struct cell start,
                   const struct trace *trace)
{
    const int from = map_index(scan->options.map, start);
    worker->effort += trace->effort;
    worker->uses |= trace->uses;
    worker->swarms |= trace->swarms;
    if (scan->tracks) {
        scan->tracks->ending[from] = (uint8_t)trace->ending;
        scan->tracks->end[from] = trace->end;
        scan->tracks->steps[from] = trace->steps;
        return;
    }
    const int to = map_index(scan->options.map, worker->target);
    const bool routed = scan->arrivals->region[from] == scan->arrivals->region[to];
    worker->pairs[trace->ending] += routed;
    if (trace->ending == ARRIVES) {
        scan->arrivals->caught[to]++;
        scan->arrivals->unrouted[to] += !routed;
    }
}

/* Each of the next three does a row of a job, and returns whether it got to the end of that. */
static bool trace_row(struct scan *scan, struct scan_worker *worker)
{
    const struct pursuit *pursuit = scan->options.behaviour->pursuit;
    const struct map *map = scan->options.map;
    const struct cell target = worker->target;
    if (trace_was_simulated(&scan->method) && !worker->simulated)
        worker->simulated = simulated_tracer_open(&scan->options, 1);
    else if (!trace_was_simulated(&scan->method) && !worker->exact)
        worker->exact = exact_tracer_open(&scan->options, scan->tracks);
    if (worker->exact && !worker->aimed && !exact_tracer_aim(worker->exact, target))
        return false;
    worker->aimed = true;

    const int reach = reach_of(scan) - abs(worker->next.y - target.y);
    const int end = min_int(target.x + reach + 1, map->width);
    struct cell start = {max_int(worker->next.x, target.x - reach), worker->next.y};
    if (scan->tracks && worker->exact && pursuit->memory_size == 0 && !pursuit->start) {
        worker->effort += max_int(end - start.x, 0);
        return accept(scan, worker,
                      exact_trace_row(worker->exact, start, end - start.x, &worker->why));
    }
    const uint8_t *row = scan->starts + map_index(map, (struct cell){0, start.y});
    for (; start.x < end; start.x++) {
        const uint8_t *next =
            row[start.x] ? row + start.x : memchr(row + start.x, 1, end - start.x);
        if (!next)
            break;
        start.x = (int)(next - row);
        struct trace trace;
        if (!accept(scan, worker,
                    worker->exact
                        ? exact_trace(worker->exact, start, &trace, &worker->why)
                        : simulated_trace(worker->simulated, target, &start, &trace, &worker->why)))
            return false;
        record(scan, worker, start, &trace);
        worker->next.x = start.x + 1;
        if (!may_go_on(scan, worker))
            return false;
    }
    return true;
}

static bool trace_together(struct scan *scan, struct scan_worker *worker)
{
    const struct map *map = scan->options.map;
    struct trace *traces = allocate(map->start_count, sizeof *traces);
    if (!worker->simulated)
        worker->simulated = simulated_tracer_open(&scan->options, map->start_count);
    const bool ok =
        accept(scan, worker,
               simulated_trace(worker->simulated, scan->target, map->starts, traces, &worker->why));
    /* Of several that share a start, the first that does not arrive is kept. */
    for (int i = 0; ok && i < map->start_count; i++)
        if (scan->tracks->ending[map_index(map, map->starts[i])] == ARRIVES)
            record(scan, worker, map->starts[i], &traces[i]);
    free(traces);
    return ok;
}

static bool count_arrivals(struct scan *scan, struct scan_worker *worker)
{
    enum { EASY_INSIGHT = 64, EASY_EFFORT = GREAT_EFFORT / 16 };
    const struct trace_options *options = &scan->options;
    const struct arrivals *arrivals = scan->arrivals;
    const struct cell target = {worker->job, worker->next.y};
    const int i = map_index(options->map, target);
    if (!map_is_inside(options->map, i))
        return true;
    if (!worker->counter)
        worker->counter = trace_open_pursuit(options, scan->starts);
    arrivals->caught[i] =
        arrivals->settled[i] ? arrivals->connected[i]
                             : options->behaviour->pursuit->count_arrivals(worker->counter, target);
    worker->effort += trace_insight(options) > EASY_INSIGHT ? GREAT_EFFORT : EASY_EFFORT;
    return !task_abandoned();
}

static void work(struct scan *scan, struct scan_worker *worker)
{
    while ((worker->job != NO_JOB || take_job(scan, worker)) && worker->job < scan->first_halt) {
        if (worker->next.y > worker->last_row) {
            worker->job = NO_JOB;
            scan->jobs_done++;
        } else if (scan->options.together ? trace_together(scan, worker)
                   : counts_columns(scan) ? count_arrivals(scan, worker)
                                          : trace_row(scan, worker)) {
            worker->next = (struct cell){0, worker->next.y + 1};
        } else {
            return;
        }
        if (!may_go_on(scan, worker))
            return;
    }
}

static void work_on_threads(void *context, int first, int end)
{
    struct scan *scan = context;
    for (int i = first; i < end; i++)
        work(scan, &scan->workers[i]);
}

static void start_again_simulated(struct scan *scan, struct text why)
{
    const int area = map_area(scan->options.map);
    scan->method.why_simulated = why;
    scan_end(scan);
    if (scan->tracks) {
        for (int i = 0; i < area; i++)
            scan->tracks->ending[i] = scan->tracks->ending[i] != NOT_A_START;
        free(scan->tracks->loop_ways);
        scan->tracks->loop_ways = NULL;
    } else {
        memset(scan->arrivals->caught, 0, sizeof(int32_t) * area);
        memset(scan->arrivals->unrouted, 0, sizeof(int32_t) * area);
    }
    deal_jobs(scan);
}

static void gather(struct scan *scan)
{
    for (const struct scan_worker *worker = scan->workers;
         worker < scan->workers + scan->worker_count; worker++) {
        scan->method.uses |= worker->uses;
        scan->method.swarms |= worker->swarms;
        for (int i = 0; i < ENDINGS; i++)
            scan->pairs[i] += worker->pairs[i];
    }
    scan_end(scan);
}

bool scan_work(struct scan *scan, double deadline)
{
    scan->deadline = deadline;
    while (scan->workers) {
        pool_for(scan->worker_count, 1, work_on_threads, scan);
        bool busy = scan->next_job < scan->first_halt;
        const struct scan_worker *halted = NULL;
        for (int i = 0; i < scan->worker_count; i++) {
            const struct scan_worker *worker = &scan->workers[i];
            busy |= worker->job != NO_JOB && worker->job < scan->first_halt;
            halted = worker->job == scan->first_halt ? worker : halted;
        }
        if (!busy && halted && halted->status == NEEDS_SIMULATION) {
            start_again_simulated(scan, halted->why);
        } else if (!busy) {
            scan->method.error = halted ? halted->why : (struct text){0};
            gather(scan);
        }
        if (clock_now() >= deadline || task_abandoned())
            break;
    }
    return !scan->workers;
}
