#include "analysis/hideouts.h"

#include "analysis/connected.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/pool.h"
#include "base/task.h"

#include <stdlib.h>
#include <string.h>

enum { CELLS_PER_THREAD = 16384 };

/* One thread's place in the work. */
struct column_walk {
    void *pursuer;
    struct cell next; /* target; its y is the map's height when the column is finished */
};

static void walk_columns(struct hideouts *hideouts, struct column_walk *walk)
{
    enum { TARGETS_PER_GLANCE = 16 }; /* at the clock, which costs as much as an easy target */
    enum { EASY_INSIGHT = 64 };
    const struct map *map = hideouts->survey.map;
    const struct pursuit *pursuit = hideouts->survey.behaviour->pursuit;
    const int batch = survey_insight(&hideouts->survey) > EASY_INSIGHT ? 1 : TARGETS_PER_GLANCE;
    int done = 0;
    do {
        if (walk->next.y == map->height) {
            const int column =
                hideouts->next_column < map->width ? hideouts->next_column++ : map->width;
            if (column >= map->width)
                break;
            walk->next = (struct cell){column, 0};
        }
        for (const int end = min_int(walk->next.y + batch, map->height); walk->next.y < end;
             walk->next.y++, done++) {
            const int i = map_index(map, walk->next);
            if (!map_is_inside(map, i))
                continue;
            hideouts->caught[i] = hideouts->settled[i]
                                      ? hideouts->connected[i]
                                      : pursuit->count_arrivals(walk->pursuer, walk->next);
            if (task_abandoned())
                break; /* to do this one again */
        }
    } while (clock_now() < hideouts->deadline && !task_abandoned());
    hideouts->targets_done += done;
}

static void walk_on_threads(void *context, int first, int end)
{
    struct hideouts *hideouts = context;
    for (int i = first; i < end; i++) {
        /* A copy, so that no two threads write to one cache line. */
        struct column_walk walk = hideouts->walks[i];
        walk_columns(hideouts, &walk);
        hideouts->walks[i] = walk;
    }
}

static void begin_walks(struct hideouts *hideouts)
{
    const struct map *map = hideouts->survey.map;
    hideouts->walk_count = clamp_int(map_area(map) / CELLS_PER_THREAD, 1, pool_threads());
    hideouts->walks = allocate(hideouts->walk_count, sizeof *hideouts->walks);
    for (int i = 0; i < hideouts->walk_count; i++)
        hideouts->walks[i] = (struct column_walk){
            survey_open_pursuer(&hideouts->survey, hideouts->starts), {0, map->height}};
}

static void record(void *context, struct cell target, struct cell start, const struct fate *fate)
{
    const struct hideouts *hideouts = context;
    const int i = map_index(hideouts->survey.map, target);
    if (fate->outcome != ARRIVES)
        return;
    hideouts->caught[i]++;
    if (hideouts->region[map_index(hideouts->survey.map, start)] != hideouts->region[i])
        hideouts->unrouted[i]++;
}

static void forget(void *context)
{
    const struct hideouts *hideouts = context;
    const size_t size = sizeof(int32_t) * map_area(hideouts->survey.map);
    memset(hideouts->caught, 0, size);
    memset(hideouts->unrouted, 0, size);
}

static void begin_inquiry(struct hideouts *hideouts)
{
    const int area = map_area(hideouts->survey.map);
    hideouts->region = allocate(area, sizeof *hideouts->region);
    hideouts->unrouted = allocate(area, sizeof *hideouts->unrouted);
    hideouts->inquiry =
        (struct inquiry){&hideouts->survey, hideouts->starts,    .record = record,
                         .forget = forget,  .context = hideouts, .verdict = &hideouts->verdict};
    inquiry_begin(&hideouts->inquiry);
}

struct hideouts *hideouts_begin(const struct survey *survey)
{
    const struct map *map = survey->map;
    struct hideouts *hideouts = allocate(1, sizeof *hideouts);
    hideouts->survey = *survey;
    hideouts->caught = allocate(map_area(map), sizeof *hideouts->caught);
    hideouts->connected = allocate(map_area(map), sizeof *hideouts->connected);
    hideouts->settled = allocate(map_area(map), 1);
    hideouts->starts = survey_starts(survey);
    if (survey->behaviour->pursuit && survey->behaviour->pursuit->count_arrivals)
        begin_walks(hideouts);
    else
        begin_inquiry(hideouts);
    connected_count(survey, hideouts->starts, hideouts->connected, hideouts->settled,
                    hideouts->region);
    if (!task_abandoned())
        return hideouts;
    hideouts_destroy(hideouts);
    return NULL;
}

static bool is_beside_ranked(const struct hideouts *hideouts, struct cell cell)
{
    enum { APART = 4 };
    for (const struct ranked_cell *ranked = hideouts->best;
         ranked < hideouts->best + hideouts->best_count; ranked++)
        if (cell_gap(ranked->cell, cell) < APART)
            return true;
    return false;
}

static void sum_up(struct hideouts *hideouts)
{
    const struct map *map = hideouts->survey.map;
    for (int i = 0; i < map_area(map); i++) {
        if (hideouts->unrouted)
            hideouts->connected[i] += hideouts->unrouted[i];
        if (!map_is_inside(map, i))
            hideouts->connected[i] = 0;
        hideouts->caught_pairs += hideouts->caught[i];
        hideouts->connected_pairs += hideouts->connected[i];
    }
    while (hideouts->best_count < MOST_RANKED) {
        struct ranked_cell best = {.count = 1, .out_of = 1};
        for (int i = 0; i < map_area(map); i++)
            if ((int64_t)hideouts->caught[i] * best.out_of <
                    (int64_t)best.count * hideouts->connected[i] &&
                !is_beside_ranked(hideouts, map_cell(map, i)))
                best = (struct ranked_cell){map_cell(map, i), hideouts->caught[i],
                                            hideouts->connected[i]};
        if (best.count == best.out_of)
            break;
        hideouts->best[hideouts->best_count++] = best;
    }
}

bool hideouts_work(struct hideouts *hideouts, double deadline)
{
    if (hideouts->done)
        return true;
    if (hideouts->walks) {
        hideouts->deadline = deadline;
        pool_for(hideouts->walk_count, 1, walk_on_threads, hideouts);
        hideouts->done = hideouts->targets_done == map_area(hideouts->survey.map);
    } else {
        hideouts->done = inquiry_work(&hideouts->inquiry, deadline);
    }
    if (hideouts->done && !verdict_failed(&hideouts->verdict))
        sum_up(hideouts);
    return hideouts->done;
}

double hideouts_progress(const struct hideouts *hideouts)
{
    if (!hideouts->walks)
        return inquiry_progress(&hideouts->inquiry);
    return (double)hideouts->targets_done / map_area(hideouts->survey.map);
}

void hideouts_destroy(struct hideouts *hideouts)
{
    if (!hideouts)
        return;
    for (int i = 0; i < hideouts->walk_count; i++)
        hideouts->survey.behaviour->pursuit->close(hideouts->walks[i].pursuer);
    free(hideouts->walks);
    inquiry_free(&hideouts->inquiry);
    free(hideouts->region);
    free(hideouts->unrouted);
    free(hideouts->starts);
    free(hideouts->caught);
    free(hideouts->connected);
    free(hideouts->settled);
    free(hideouts);
}
