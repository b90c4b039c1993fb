#include "analysis/traps.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"

#include <stdlib.h>

static void record(void *context, struct cell target, struct cell start, const struct fate *fate)
{
    const struct traps *traps = context;
    const int i = map_index(traps->survey.map, start);
    (void)target;
    traps->tracks.outcome[i] = (uint8_t)fate->outcome;
    traps->tracks.end[i] = fate->end;
    traps->tracks.steps[i] = fate->steps;
}

static void forget(void *context)
{
    struct traps *traps = context;
    for (int i = 0; i < map_area(traps->survey.map); i++)
        traps->tracks.outcome[i] = traps->tracks.outcome[i] != NOT_A_START;
    free(traps->tracks.loop_ways);
    traps->tracks.loop_ways = NULL;
}

struct traps *traps_begin(const struct survey *survey, struct cell target)
{
    const int area = map_area(survey->map);
    struct traps *traps = allocate(1, sizeof *traps);
    traps->survey = *survey;
    traps->target = target;
    traps->routes.diagonals = survey_has_diagonals(survey);
    traps->tracks.outcome = survey_starts(survey);
    traps->tracks.end = allocate(area, sizeof *traps->tracks.end);
    traps->tracks.steps = allocate(area, sizeof *traps->tracks.steps);
    traps->swallowed = allocate(area, sizeof *traps->swallowed);
    traps->inquiry = (struct inquiry){
        &traps->survey, traps->tracks.outcome,     &traps->tracks, target, record, forget,
        traps,          .verdict = &traps->verdict};
    inquiry_begin(&traps->inquiry);
    return traps;
}

static void tally_row(struct traps *traps, int y)
{
    const struct map *map = traps->survey.map;
    for (struct cell cell = {0, y}; cell.x < map->width; cell.x++) {
        const int i = map_index(map, cell);
        enum outcome_of_start outcome = traps->tracks.outcome[i];
        if (outcome == NOT_A_START || cell_gap(cell, traps->target) > traps->survey.within) {
            traps->tracks.outcome[i] = NOT_A_START;
            continue;
        }
        if (outcome != ARRIVES && flood_length(&traps->routes, map, cell) == NO_ROUTE)
            traps->tracks.outcome[i] = outcome = CUT_OFF;
        traps->count[outcome]++;
        if (outcome == STUCK)
            traps->trap_count += traps->swallowed[traps->tracks.end[i]]++ == 0;
        if (outcome != LOOPS)
            continue;
        if (!traps->looped)
            traps->looped = allocate(map_area(map), sizeof *traps->looped);
        traps->loop_count += traps->looped[traps->tracks.end[i]]++ == 0;
    }
}

static void rank_traps(struct traps *traps)
{
    const struct map *map = traps->survey.map;
    for (int i = 0; i < map_area(map); i++) {
        const int count = traps->swallowed[i] + (traps->looped ? traps->looped[i] : 0);
        if (count == 0)
            continue;
        int place = traps->worst_count;
        traps->worst_count = min_int(place + 1, MOST_RANKED);
        for (; place > 0 && traps->worst[place - 1].count < count; place--)
            if (place < MOST_RANKED)
                traps->worst[place] = traps->worst[place - 1];
        if (place < MOST_RANKED)
            traps->worst[place] =
                (struct ranked_cell){map_cell(map, i), count, traps_connected(traps)};
    }
}

static bool is_time_up(double deadline)
{
    return clock_now() >= deadline || task_abandoned();
}

bool traps_work(struct traps *traps, double deadline)
{
    enum { CELLS_PER_GLANCE = 1 << 16 };
    const struct map *map = traps->survey.map;
    if (traps->done)
        return true;
    traps->judged = traps->judged || inquiry_work(&traps->inquiry, deadline);
    task_report(traps_progress(traps));
    if (!traps->judged)
        return false;
    inquiry_free(&traps->inquiry);
    if (verdict_failed(&traps->verdict))
        return traps->done = true;
    while (!flood_partly(&traps->routes, map, traps->target, ANY_LENGTH, CELLS_PER_GLANCE))
        if (is_time_up(deadline))
            return false;
    while (traps->rows_tallied < map->height) {
        tally_row(traps, traps->rows_tallied++);
        if (is_time_up(deadline))
            return false;
    }
    rank_traps(traps);
    return traps->done = true;
}

double traps_progress(const struct traps *traps)
{
    return inquiry_progress(&traps->inquiry);
}

void traps_destroy(struct traps *traps)
{
    if (!traps)
        return;
    inquiry_free(&traps->inquiry);
    flood_free(&traps->routes);
    free(traps->tracks.outcome);
    free(traps->tracks.end);
    free(traps->tracks.steps);
    free(traps->tracks.loop_ways);
    free(traps->swallowed);
    free(traps->looped);
    free(traps);
}
