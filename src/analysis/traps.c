#include "analysis/traps.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "behaviours/chase.h"

#include <stdlib.h>

/* The nth of 0 to size - 1, going up from `centre` and then down from it. */
static int outwards(int nth, int centre, int size)
{
    return centre + nth < size ? centre + nth : size - 1 - nth;
}

/*
 * A step that is not along a route goes towards the target, so going outwards from it finds every
 * next cell already settled. A chaser that is on a route stays on one, and arrives.
 */
static void follow_all(struct traps *traps, const struct survey *survey)
{
    const struct map *map = survey->map;
    const struct quarry quarry = {map, traps->target, survey->insight, &traps->routes};
    for (int row = 0; row < map->height; row++) {
        for (int column = 0; column < map->width; column++) {
            const struct cell cell = {outwards(column, traps->target.x, map->width),
                                      outwards(row, traps->target.y, map->height)};
            if (!map_open(map, cell))
                continue;
            const struct chase_choice choice = chase_choose(&quarry, cell);
            const int index = map_index(map, cell);
            if (choice.reason == CHASE_ROUTE) {
                traps->end[index] = map_index(map, traps->target);
                traps->steps[index] = flood_length(&traps->routes, map, cell);
            } else if (choice.way == NO_DIRECTION) {
                traps->end[index] = index;
            } else {
                const int next = map_index(map, cell_step(cell, choice.way));
                traps->end[index] = traps->end[next];
                traps->steps[index] = traps->steps[next] + 1;
            }
        }
    }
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

void traps_find(struct traps *traps, const struct survey *survey, struct cell target)
{
    const struct map *map = survey->map;
    *traps = (struct traps){
        .target = target,
        .outcome = survey_starts(survey),
        .end = allocate(map_area(map), sizeof *traps->end),
        .steps = allocate(map_area(map), sizeof *traps->steps),
        .swallowed = allocate(map_area(map), sizeof *traps->swallowed),
    };
    flood_from(&traps->routes, map, target, ANY_LENGTH);
    follow_all(traps, survey);
    for (struct cell cell = {0, 0}; cell.y < map->height; cell.y++) {
        for (cell.x = 0; cell.x < map->width; cell.x++) {
            const int i = map_index(map, cell);
            enum outcome_of_start outcome =
                traps->end[i] == map_index(map, target) ? ARRIVES : STUCK;
            if (!traps->outcome[i] || cell_gap(cell, target) > survey->within)
                outcome = NOT_A_START;
            else if (flood_length(&traps->routes, map, cell) == NO_ROUTE)
                outcome = CUT_OFF;
            traps->outcome[i] = (uint8_t)outcome;
            traps->count[outcome]++;
            traps->swallowed[traps->end[i]] += outcome == STUCK;
        }
    }
    rank_traps(traps, map);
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
