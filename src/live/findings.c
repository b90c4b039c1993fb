#include "live/findings.h"

#include "base/clock.h"
#include "behaviours/chase.h"

#include <limits.h>
#include <math.h>

static struct survey survey_of(const struct world *world, const struct map *map)
{
    return (struct survey){map, chase_insight(world->demo, &world->settings), INT_MAX,
                           .every_cell = true};
}

static uint64_t key_for(const struct findings *findings, const struct world *world)
{
    const int target = findings->showing == SHOW_TRAPS ? map_index(&world->map, world->target) : 0;
    return hash_add(hash_add(world->map.wall_hash, (uint64_t)target),
                    (uint64_t)chase_insight(world->demo, &world->settings));
}

void findings_hide(struct findings *findings)
{
    traps_free(&findings->traps);
    hideouts_destroy(findings->hideouts);
    map_free(&findings->map);
    overlay_free(&findings->overlay);
    *findings = (struct findings){.overlay.key = findings->overlay.key};
}

void findings_cycle(struct findings *findings)
{
    const unsigned next = (findings->showing + 1) % SHOWINGS;
    findings_hide(findings);
    findings->showing = next;
}

static void find_traps(struct findings *findings, const struct world *world)
{
    const double start = clock_now();
    const struct survey survey = survey_of(world, &world->map);
    traps_free(&findings->traps);
    traps_find(&findings->traps, &survey, world->target);
    overlay_traps(&findings->overlay, &findings->traps, &world->map);
    /* On a huge map the traps trail a moving target, and leave most of the time to the keys. */
    const double took = clock_now() - start, unnoticed = 0.01;
    findings->rest_until = took > unnoticed ? clock_now() + 3 * took : 0;
}

enum findings_news findings_work(struct findings *findings, const struct world *world,
                                 double deadline)
{
    if (clock_now() < findings_next_work(findings, world))
        return FINDINGS_SAME;
    const uint64_t key = key_for(findings, world);
    if (findings->showing == SHOW_TRAPS) {
        find_traps(findings, world);
    } else if (!findings->hideouts) {
        map_copy(&findings->map, &world->map);
        const struct survey survey = survey_of(world, &findings->map);
        findings->hideouts = hideouts_begin(&survey);
    } else if (key != findings->key) {
        findings_hide(findings);
        return FINDINGS_CLEARED;
    } else if (hideouts_work(findings->hideouts, deadline)) {
        overlay_hideouts(&findings->overlay, findings->hideouts);
    }
    findings->key = key;
    return FINDINGS_CHANGED;
}

double findings_next_work(const struct findings *findings, const struct world *world)
{
    if (findings->showing == SHOW_NOTHING)
        return HUGE_VAL;
    return findings->key != key_for(findings, world) || !findings->overlay.classes
               ? findings->rest_until
               : HUGE_VAL;
}

const struct overlay *findings_overlay(const struct findings *findings)
{
    return findings->overlay.classes ? &findings->overlay : NULL;
}

void findings_legend(const struct findings *findings, struct pen *pen)
{
    if (findings->showing == SHOW_TRAPS)
        overlay_traps_legend(pen, &findings->traps);
    else if (findings->hideouts && findings->hideouts->done)
        overlay_hideouts_legend(pen, findings->hideouts);
    else
        pen_write(pen, INK_ACCENT, "Finding the hideouts: %.0f%%",
                  findings->hideouts ? floor(100 * hideouts_progress(findings->hideouts)) : 0);
}
