#include "live/findings.h"

#include "base/clock.h"
#include "live/workbench.h"

#include <math.h>

/* A demo with nothing to follow is judged by the default one, as that is tuned or was asked for. */
static struct survey survey_for(const struct workbench *bench, const struct map *map)
{
    const struct world *world = bench->slot->still->world;
    struct survey survey = survey_of(world->demo, &world->settings, map);
    const struct slot *usual = bench->slots;
    if (!survey.behaviour)
        survey = survey_of(usual->demo,
                           usual->still ? &usual->still->world->settings : &usual->wanted, map);
    survey.every_cell = true;
    survey.facing = world->facing;
    return survey;
}

static uint64_t key_for(const struct workbench *bench)
{
    const struct world *world = bench->slot->still->world;
    const struct survey survey = survey_for(bench, &world->map);
    const int target =
        bench->findings.showing == SHOW_TRAPS ? map_index(&world->map, world->target) : 0;
    return hash_words(hash_add(world->map.wall_hash, (uint64_t)target), survey.param, MAX_PARAMS);
}

static void drop_hideouts(struct findings *findings)
{
    hideouts_destroy(findings->hideouts);
    findings->hideouts = NULL;
    map_free(&findings->map);
}

void findings_show(struct workbench *bench, enum showing showing)
{
    struct findings *findings = &bench->findings;
    if (bench->queue.doing == ANALYSING)
        task_abandon(&bench->queue.task, 0);
    else
        drop_hideouts(findings);
    overlay_free(&findings->overlay);
    findings->showing = showing;
    findings->request++;
    findings->key = 0;
    findings->progress = findings->rest_until = 0;
}

static bool find_traps(const struct survey *survey, struct cell target, struct overlay *overlay)
{
    struct traps traps;
    const bool whole = traps_find(&traps, survey, target);
    if (whole)
        overlay_traps(overlay, &traps, survey->map);
    traps_free(&traps);
    return whole;
}

static bool find_hideouts(struct findings *findings, struct survey survey, double deadline,
                          struct overlay *overlay)
{
    if (!findings->hideouts) {
        map_free(&findings->map);
        map_copy(&findings->map, survey.map);
        survey.map = &findings->map;
        findings->hideouts = hideouts_begin(&survey);
    }
    const bool whole = findings->hideouts && hideouts_work(findings->hideouts, deadline);
    if (whole)
        overlay_hideouts(overlay, findings->hideouts);
    return whole;
}

void findings_work(struct workbench *bench, double deadline)
{
    struct findings *findings = &bench->findings;
    const struct world *world = bench->slot->history->world;
    const uint64_t key = key_for(bench);
    const bool traps = findings->showing == SHOW_TRAPS;
    bench->changed = true;
    if (!traps && findings->key != 0 && findings->key != key) {
        findings_show(bench, SHOW_NOTHING);
        drop_hideouts(findings);
        workbench_say(bench,
                      "The edit has cleared the hideouts. Press t twice to find them again.");
        return;
    }
    const struct survey survey = survey_for(bench, &world->map);
    const unsigned request = findings->request;
    const double start = clock_now();
    struct overlay fresh = {.key = findings->overlay.key};
    queue_leave(&bench->queue);
    const bool whole = traps ? find_traps(&survey, world->target, &fresh)
                             : find_hideouts(findings, survey, deadline, &fresh);
    queue_return(&bench->queue);

    if (findings->hideouts)
        findings->progress = hideouts_progress(findings->hideouts);
    if (whole || request != findings->request)
        drop_hideouts(findings);
    if (request != findings->request) {
        overlay_free(&fresh);
        return;
    }
    findings->key = whole || !traps ? key : findings->key;
    if (!whole)
        return;
    overlay_free(&findings->overlay);
    findings->overlay = fresh;
    /* On a huge map the traps trail a moving target, and leave most of the time to the ticks. */
    const double took = clock_now() - start, unnoticed = 0.01;
    findings->rest_until =
        traps && took > unnoticed && workbench_running(bench) ? clock_now() + 3 * took : 0;
}

double findings_next_work(const struct workbench *bench)
{
    const struct findings *findings = &bench->findings;
    if (findings->showing == SHOW_NOTHING || !bench->slot->still)
        return HUGE_VAL;
    return findings->key != key_for(bench) || !findings->overlay.classes ? findings->rest_until
                                                                         : HUGE_VAL;
}

struct text findings_caption(const struct findings *findings)
{
    if (findings->showing == SHOW_NOTHING || findings->overlay.classes)
        return (struct text){0};
    return findings->showing == SHOW_TRAPS
               ? text_of("Finding the traps")
               : text_of("Finding the hideouts: %.0f%%", floor(100 * findings->progress));
}

void findings_free(struct findings *findings)
{
    drop_hideouts(findings);
    overlay_free(&findings->overlay);
}
