#include "live/analysis_overlay.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "live/workbench.h"

#include <math.h>
#include <string.h>

/* A demo with nothing to follow is judged by the default one, as that is tuned or was asked for. */
static struct trace_options options_for(const struct workbench *bench, const struct map *map)
{
    const struct world *world = bench->slot->shown->world;
    struct trace_options options = trace_options_for(world->demo, &world->settings, map);
    const struct slot *usual = bench->slots;
    if (!options.behaviour->pursuit)
        options = trace_options_for(
            usual->demo, usual->shown ? &usual->shown->world->settings : &usual->wanted, map);
    options.every_cell = true;
    options.facing = world->facing;
    options.seed = world->seed;
    return options;
}

static uint64_t level_key_for(const struct workbench *bench)
{
    const struct world *world = bench->slot->shown->world;
    const struct trace_options options = options_for(bench, &world->map);
    const uint64_t rule = hash_add((uintptr_t)options.behaviour, options.seed);
    return hash_words(hash_add(world->map.wall_hash, rule), options.param, MAX_PARAMS);
}

/* Hideouts keep the facing that they were asked with, or every turn would clear them. */
static uint64_t key_for(const struct workbench *bench)
{
    const struct world *world = bench->slot->shown->world;
    const int32_t target[] = {world->target.x, world->target.y, world->facing.x, world->facing.y};
    return hash_words(level_key_for(bench), target,
                      bench->analysis.showing == SHOW_TRAPS ? COUNT_OF(target) : 0);
}

static void drop_work(struct analysis_overlay *analysis)
{
    traps_destroy(analysis->traps);
    analysis->traps = NULL;
    hideouts_destroy(analysis->hideouts);
    analysis->hideouts = NULL;
    map_free(&analysis->map);
    analysis->took = 0;
}

void analysis_overlay_show(struct workbench *bench, enum showing showing)
{
    struct analysis_overlay *analysis = &bench->analysis;
    if (bench->queue.doing == ANALYSING)
        task_abandon(&bench->queue.task, 0);
    else
        drop_work(analysis);
    overlay_free(&analysis->overlay);
    analysis->showing = showing;
    analysis->request++;
    analysis->tracing = false;
    analysis->key = analysis->work_key = 0;
    analysis->progress = analysis->rest_until = 0;
}

static struct trace_options on_own_map(struct analysis_overlay *analysis,
                                       struct trace_options options)
{
    drop_work(analysis);
    map_copy(&analysis->map, options.map);
    options.map = &analysis->map;
    return options;
}

/* Both return NULL until they are done, and then fill in the overlay unless the rule failed. */
static const struct trace_method *find_traps(struct analysis_overlay *analysis,
                                             struct trace_options options, struct cell target,
                                             bool afresh, double deadline, struct overlay *overlay)
{
    if (afresh) {
        options = on_own_map(analysis, options);
        analysis->traps = traps_begin(&options, target);
    }
    if (!traps_work(analysis->traps, deadline))
        return NULL;
    if (!trace_failed(&analysis->traps->scan.method))
        overlay_traps(overlay, analysis->traps);
    return &analysis->traps->scan.method;
}

static const struct trace_method *find_hideouts(struct analysis_overlay *analysis,
                                                struct trace_options options, double deadline,
                                                struct overlay *overlay)
{
    if (!analysis->hideouts) {
        options = on_own_map(analysis, options);
        analysis->hideouts = hideouts_begin(&options);
    }
    if (!analysis->hideouts || !hideouts_work(analysis->hideouts, deadline))
        return NULL;
    if (!trace_failed(&analysis->hideouts->scan.method))
        overlay_hideouts(overlay, analysis->hideouts);
    return &analysis->hideouts->scan.method;
}

/* While a demo runs, traps are finished for where the target was, or they might never be. */
static bool is_work_stale(const struct workbench *bench)
{
    const struct analysis_overlay *analysis = &bench->analysis;
    return workbench_running(bench) ? analysis->level_key != level_key_for(bench)
                                    : analysis->work_key != key_for(bench);
}

static void take_result(struct workbench *bench, const struct trace_options *options,
                        const struct trace_method *method, struct overlay fresh)
{
    const double unnoticed = 0.01;
    struct analysis_overlay *analysis = &bench->analysis;
    if (trace_failed(method)) {
        workbench_say(bench, "%s", method->error.chars);
        analysis_overlay_show(bench, SHOW_NOTHING);
        return;
    }
    if ((trace_was_simulated(method) || method->uses & USES_OTHERS) && !analysis->overlay.classes) {
        struct text words = trace_describe(options, method);
        if (strchr(words.chars, '\n'))
            *strchr(words.chars, '\n') = ' ';
        workbench_say(bench, "%s.", words.chars);
    }
    overlay_free(&analysis->overlay);
    analysis->overlay = fresh;
    analysis->key = analysis->work_key;
    /* Slow traps trail a moving target, and leave most of the time to the ticks. */
    const double longest_rest = 2;
    analysis->rest_until = analysis->traps && analysis->took > unnoticed && workbench_running(bench)
                               ? clock_now() + fmin(3 * analysis->took, longest_rest)
                               : 0;
}

/* One slice of the work. */
struct slice {
    struct analysis_overlay *analysis;
    struct trace_options options;
    bool traps, afresh;
    unsigned request;
    double start;
    const struct trace_method *method; /* NULL until the analysis is done */
    struct overlay result;
};

static bool prepare_slice(struct workbench *bench, struct job *job)
{
    const double least_slice = 0.005; /* even if the ticks have used up all the time */
    struct analysis_overlay *analysis = &bench->analysis;
    const bool traps = analysis->showing == SHOW_TRAPS;
    bench->requests.redraw = true;
    if (!traps && analysis->work_key != 0 && analysis->work_key != key_for(bench)) {
        analysis_overlay_show(bench, SHOW_NOTHING);
        drop_work(analysis);
        workbench_say(bench,
                      "The edit has cleared the hideouts. Press t twice to find them again.");
        return false;
    }
    const bool afresh = !analysis->traps || is_work_stale(bench);
    if (afresh) {
        analysis->level_key = level_key_for(bench);
        analysis->work_key = key_for(bench);
    }
    *(struct slice *)job->state =
        (struct slice){analysis,
                       options_for(bench, &job->slot->history->world->map),
                       traps,
                       afresh,
                       analysis->request,
                       clock_now(),
                       .result.key = analysis->overlay.key};
    job->deadline = fmax(job->deadline, clock_now() + least_slice);
    return true;
}

static void run_slice(struct job *job)
{
    struct slice *slice = job->state;
    slice->method =
        slice->traps
            ? find_traps(slice->analysis, slice->options, job->slot->history->world->target,
                         slice->afresh, job->deadline, &slice->result)
            : find_hideouts(slice->analysis, slice->options, job->deadline, &slice->result);
}

static void commit_slice(struct workbench *bench, const struct job *job)
{
    const double noticed = 0.12;
    struct slice *slice = job->state;
    struct analysis_overlay *analysis = &bench->analysis;
    analysis->took += clock_now() - slice->start;
    if (slice->request != analysis->request)
        overlay_free(&slice->result);
    else if (slice->method)
        take_result(bench, &slice->options, slice->method, slice->result);
    else if (analysis->traps)
        analysis->progress = scan_progress(&analysis->traps->scan);
    else if (analysis->hideouts)
        analysis->progress = scan_progress(&analysis->hideouts->scan);
    if (slice->method || slice->request != analysis->request)
        drop_work(analysis);
    analysis->tracing = analysis->traps;
    analysis->overdue = !workbench_running(bench) && analysis->took > noticed;
}

const struct job_type analysis_job = {
    .prepare = prepare_slice, run_slice, commit_slice, sizeof(struct slice)};

double analysis_overlay_next_work(const struct workbench *bench)
{
    const struct analysis_overlay *analysis = &bench->analysis;
    if (analysis->showing == SHOW_NOTHING || !bench->slot->shown)
        return HUGE_VAL;
    return analysis->tracing || analysis->key != key_for(bench) || !analysis->overlay.classes
               ? analysis->rest_until
               : HUGE_VAL;
}

struct text analysis_overlay_caption(const struct analysis_overlay *analysis)
{
    if (analysis->showing == SHOW_NOTHING || (analysis->overlay.classes && !analysis->overdue))
        return (struct text){0};
    return text_of("Finding the %s: %.0f%%", analysis->showing == SHOW_TRAPS ? "traps" : "hideouts",
                   floor(100 * analysis->progress));
}

void analysis_overlay_free(struct analysis_overlay *analysis)
{
    drop_work(analysis);
    overlay_free(&analysis->overlay);
}
