#include "live/findings.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "live/workbench.h"

#include <math.h>

/* A demo with nothing to follow is judged by the default one, as that is tuned or was asked for. */
static struct survey survey_for(const struct workbench *bench, const struct map *map)
{
    const struct world *world = bench->slot->still->world;
    struct survey survey = survey_of(world->demo, &world->settings, map);
    const struct slot *usual = bench->slots;
    if (!survey.behaviour->pursuit)
        survey = survey_of(usual->demo,
                           usual->still ? &usual->still->world->settings : &usual->wanted, map);
    survey.every_cell = true;
    survey.facing = world->facing;
    survey.seed = world->seed;
    return survey;
}

static uint64_t level_key_for(const struct workbench *bench)
{
    const struct world *world = bench->slot->still->world;
    const struct survey survey = survey_for(bench, &world->map);
    const uint64_t rule = hash_add((uintptr_t)survey.behaviour, survey.seed);
    return hash_words(hash_add(world->map.wall_hash, rule), survey.param, MAX_PARAMS);
}

/* Hideouts keep the facing that they were asked with, or every turn would clear them. */
static uint64_t key_for(const struct workbench *bench)
{
    const struct world *world = bench->slot->still->world;
    const int32_t target[] = {world->target.x, world->target.y, world->facing.x, world->facing.y};
    return hash_words(level_key_for(bench), target,
                      bench->findings.showing == SHOW_TRAPS ? COUNT_OF(target) : 0);
}

static void drop_work(struct findings *findings)
{
    traps_destroy(findings->traps);
    findings->traps = NULL;
    hideouts_destroy(findings->hideouts);
    findings->hideouts = NULL;
    map_free(&findings->map);
    findings->took = 0;
}

void findings_show(struct workbench *bench, enum showing showing)
{
    struct findings *findings = &bench->findings;
    if (bench->queue.doing == ANALYSING)
        task_abandon(&bench->queue.task, 0);
    else
        drop_work(findings);
    overlay_free(&findings->overlay);
    findings->showing = showing;
    findings->request++;
    findings->tracing = false;
    findings->key = findings->work_key = 0;
    findings->progress = findings->rest_until = 0;
}

static struct survey on_own_map(struct findings *findings, struct survey survey)
{
    drop_work(findings);
    map_copy(&findings->map, survey.map);
    survey.map = &findings->map;
    return survey;
}

/* Both return NULL until they are done, and then fill in the overlay unless the rule failed. */
static const struct verdict *find_traps(struct findings *findings, struct survey survey,
                                        struct cell target, bool afresh, double deadline,
                                        struct overlay *overlay)
{
    if (afresh) {
        survey = on_own_map(findings, survey);
        findings->traps = traps_begin(&survey, target);
    }
    if (!traps_work(findings->traps, deadline))
        return NULL;
    if (!verdict_failed(&findings->traps->verdict))
        overlay_traps(overlay, findings->traps);
    return &findings->traps->verdict;
}

static const struct verdict *find_hideouts(struct findings *findings, struct survey survey,
                                           double deadline, struct overlay *overlay)
{
    if (!findings->hideouts) {
        survey = on_own_map(findings, survey);
        findings->hideouts = hideouts_begin(&survey);
    }
    if (!findings->hideouts || !hideouts_work(findings->hideouts, deadline))
        return NULL;
    if (!verdict_failed(&findings->hideouts->verdict))
        overlay_hideouts(overlay, findings->hideouts);
    return &findings->hideouts->verdict;
}

/* While a demo runs, traps are finished for where the target was, or they might never be. */
static bool is_work_stale(const struct workbench *bench)
{
    const struct findings *findings = &bench->findings;
    return workbench_running(bench) ? findings->level_key != level_key_for(bench)
                                    : findings->work_key != key_for(bench);
}

static void take_result(struct workbench *bench, const struct survey *survey,
                        const struct verdict *verdict, struct overlay fresh)
{
    const double unnoticed = 0.01;
    struct findings *findings = &bench->findings;
    if (verdict_failed(verdict)) {
        workbench_say(bench, "%s", verdict->error.chars);
        findings_show(bench, SHOW_NOTHING);
        return;
    }
    if (verdict_was_run(verdict) && !findings->overlay.classes)
        workbench_say(bench, "%s.", survey_method(survey, verdict).chars);
    overlay_free(&findings->overlay);
    findings->overlay = fresh;
    findings->key = findings->work_key;
    /* Slow traps trail a moving target, and leave most of the time to the ticks. */
    const double longest_rest = 2;
    findings->rest_until = findings->traps && findings->took > unnoticed && workbench_running(bench)
                               ? clock_now() + fmin(3 * findings->took, longest_rest)
                               : 0;
}

void findings_work(struct workbench *bench, double deadline)
{
    const double noticed = 0.12;
    const double least_slice = 0.005; /* even if the ticks have used up all the time */
    struct findings *findings = &bench->findings;
    const struct world *world = bench->slot->history->world;
    const bool traps = findings->showing == SHOW_TRAPS;
    bench->changed = true;
    if (!traps && findings->work_key != 0 && findings->work_key != key_for(bench)) {
        findings_show(bench, SHOW_NOTHING);
        drop_work(findings);
        workbench_say(bench,
                      "The edit has cleared the hideouts. Press t twice to find them again.");
        return;
    }
    const bool afresh = !findings->traps || is_work_stale(bench);
    if (afresh) {
        findings->level_key = level_key_for(bench);
        findings->work_key = key_for(bench);
    }
    const struct survey survey = survey_for(bench, &world->map);
    const unsigned request = findings->request;
    const double start = clock_now();
    struct overlay fresh = {.key = findings->overlay.key};
    deadline = fmax(deadline, start + least_slice);
    queue_leave(&bench->queue);
    const struct verdict *verdict =
        traps ? find_traps(findings, survey, world->target, afresh, deadline, &fresh)
              : find_hideouts(findings, survey, deadline, &fresh);
    queue_return(&bench->queue);

    findings->took += clock_now() - start;
    if (request != findings->request)
        overlay_free(&fresh);
    else if (verdict)
        take_result(bench, &survey, verdict, fresh);
    else if (findings->traps)
        findings->progress = traps_progress(findings->traps);
    else if (findings->hideouts)
        findings->progress = hideouts_progress(findings->hideouts);
    if (verdict || request != findings->request)
        drop_work(findings);
    findings->tracing = findings->traps;
    findings->overdue = !workbench_running(bench) && findings->took > noticed;
}

double findings_next_work(const struct workbench *bench)
{
    const struct findings *findings = &bench->findings;
    if (findings->showing == SHOW_NOTHING || !bench->slot->still)
        return HUGE_VAL;
    return findings->tracing || findings->key != key_for(bench) || !findings->overlay.classes
               ? findings->rest_until
               : HUGE_VAL;
}

struct text findings_caption(const struct findings *findings)
{
    if (findings->showing == SHOW_NOTHING || (findings->overlay.classes && !findings->overdue))
        return (struct text){0};
    return text_of("Finding the %s: %.0f%%", findings->showing == SHOW_TRAPS ? "traps" : "hideouts",
                   floor(100 * findings->progress));
}

void findings_free(struct findings *findings)
{
    drop_work(findings);
    overlay_free(&findings->overlay);
}
