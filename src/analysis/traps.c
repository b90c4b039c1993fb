#include "analysis/traps.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"

#include <stdlib.h>
#include <string.h>

enum { UNKNOWN = -1 };

/* Follows one start as far as a cell whose fate is known, and hands that fate back along the way.
 */
static void follow(struct traps *traps, const struct survey *survey, void *pursuer,
                   struct cell cell)
{
    const struct map *map = survey->map;
    struct standing agent;
    agent.cell = cell;
    int here = map_index(map, cell), before = UNKNOWN;
    while (traps->end[here] == UNKNOWN) {
        survey->behaviour->pursuit->next(pursuer, &agent, NULL);
        const int next = map_index(map, agent.cell);
        if (next == here) {
            traps->end[here] = here;
            break;
        }
        traps->steps[here] = before; /* for now, the way back */
        before = here;
        here = next;
    }
    while (before != UNKNOWN) {
        const int earlier = traps->steps[before];
        traps->end[before] = traps->end[here];
        traps->steps[before] = traps->steps[here] + 1;
        here = before;
        before = earlier;
    }
}

static bool judge_starts(struct traps *traps, const struct survey *survey, void *pursuer)
{
    const struct map *map = survey->map;
    for (struct cell cell = {0, 0}; cell.y < map->height; cell.y++) {
        if (task_abandoned())
            return false;
        task_report((double)cell.y / map->height);
        for (cell.x = 0; cell.x < map->width; cell.x++) {
            const int i = map_index(map, cell);
            if (!traps->outcome[i] || cell_gap(cell, traps->target) > survey->within) {
                traps->outcome[i] = NOT_A_START;
                continue;
            }
            follow(traps, survey, pursuer, cell);
            const enum outcome_of_start outcome =
                flood_length(&traps->routes, map, cell) == NO_ROUTE ? CUT_OFF
                : traps->end[i] == map_index(map, traps->target)    ? ARRIVES
                                                                    : STUCK;
            traps->outcome[i] = (uint8_t)outcome;
            traps->count[outcome]++;
            traps->swallowed[traps->end[i]] += outcome == STUCK;
        }
    }
    return true;
}

static void rank_traps(struct traps *traps, const struct map *map)
{
    for (int i = 0; i < map_area(map); i++) {
        const int count = traps->swallowed[i];
        if (count == 0)
            continue;
        traps->trap_count++;
        int place = traps->worst_count;
        traps->worst_count = min_int(place + 1, MOST_RANKED);
        for (; place > 0 && traps->worst[place - 1].count < count; place--)
            if (place < MOST_RANKED)
                traps->worst[place] = traps->worst[place - 1];
        if (place < MOST_RANKED)
            traps->worst[place] = (struct ranked_cell){map_cell(map, i), count,
                                                       traps->count[ARRIVES] + traps->count[STUCK]};
    }
}

bool traps_find(struct traps *traps, const struct survey *survey, struct cell target)
{
    const struct map *map = survey->map;
    *traps = (struct traps){
        .target = target,
        .outcome = survey_starts(survey),
        .end = allocate(map_area(map), sizeof *traps->end),
        .steps = allocate(map_area(map), sizeof *traps->steps),
        .swallowed = allocate(map_area(map), sizeof *traps->swallowed),
    };
    memset(traps->end, UNKNOWN, sizeof *traps->end * map_area(map));
    const struct pursuit *pursuit = survey->behaviour->pursuit;
    void *pursuer = survey_open_pursuer(survey, NULL);
    const bool whole = flood_from(&traps->routes, map, target, ANY_LENGTH) &&
                       pursuit->aim(pursuer, target) && judge_starts(traps, survey, pursuer);
    pursuit->close(pursuer);
    if (whole)
        rank_traps(traps, map);
    return whole;
}

void traps_free(struct traps *traps)
{
    flood_free(&traps->routes);
    free(traps->outcome);
    free(traps->end);
    free(traps->steps);
    free(traps->swallowed);
    *traps = (struct traps){0};
}
