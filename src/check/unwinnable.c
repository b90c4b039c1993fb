/* Where a level that has no way goes wrong. */
#include "check/trial.h"

#include "base/numbers.h"
#include "sim/placement.h"

#include <inttypes.h>

/* The enemies are to blame. The way that would win without them shows where. */
static void explain_catch(struct level_trial *trial, const struct outwit_result *direct,
                          struct text text)
{
    struct world *world = trial_open_world(trial, false);
    if (!world)
        return;
    struct replay replay = replay_begin(world, &direct->solution.inputs);
    trial_replay(trial, &replay, direct->ticks);
    struct catch catch = game_catch(world);
    const struct agent agent = world_find(trial->world, catch.kind, catch.id);
    if (catch.happened)
        text_add(&text, "; the direct one ends at %s after %s, caught by %s",
                 describe_cell(trial, world->target).chars,
                 describe_time(world->demo, world->tick).chars,
                 (agent.herd ? describe_agent(trial, agent) : game_describe_catch(&catch)).chars);
    if (agent.herd && *catch.reason)
        text_add(&text, " (%s)", catch.reason);
    trial_add(trial, FINDING_UNWINNABLE, &world->target, text,
              evidence_of(trial, &direct->solution, world->tick, false));
    world_destroy(world);
}

/* The level itself is to blame. The play that gets nearest to the goal shows where. */
static void explain_barrier(struct level_trial *trial, const struct quiet_game *quiet,
                            struct text text)
{
    const struct map *map = &trial->setup.map;
    if (map->goal_count == 0 || quiet->count == 0 || quiet->clear != NO_TICK) {
        trial_add(trial, FINDING_UNWINNABLE, NULL, text, evidence_of(trial, NULL, 0, true));
        return;
    }
    struct flood routes = {0};
    flood_from_all(&routes, map, map->goals, map->goal_count);
    int nearest = 0, least = INT32_MAX;
    for (int i = 0; i < quiet->count; i++) {
        const struct cell cell = quiet->states[i].player;
        const int length = flood_length(&routes, map, cell);
        const int distance = map_is_goal(map, cell) ? 0
                             : length == NO_ROUTE   ? ANY_LENGTH + cell_gap(cell, map->goals[0])
                                                    : length;
        nearest = distance < least ? i : nearest;
        least = min_int(distance, least);
    }
    const struct cell cell = quiet->states[nearest].player,
                      next = cell_step(cell, flood_downhill(&routes, map, cell));
    if (least == 0)
        text_add(&text, "; the goal can be reached, but wins() never agrees there");
    else
        text_add(&text, "; the player gets no nearer to the goal than %s",
                 describe_cell(trial, cell).chars);
    const struct world *world = trial->quiet;
    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++)
        for (int i = 0; least > 0 && least < ANY_LENGTH && i < herd->count; i++)
            if (agent_covers(herd, i, next))
                text_add(&text, ", beside %s",
                         describe_agent(trial, (struct agent){herd, i}).chars);
    struct solution way = quiet_game_way_to(quiet, world, nearest);
    trial_add(trial, FINDING_UNWINNABLE, &cell, text,
              evidence_of(trial, &way, quiet->states[nearest].tick, true));
    solution_free(&way);
    flood_free(&routes);
}

void explain_unwinnable(struct level_trial *trial, const struct quiet_game *quiet)
{
    struct outwit_result direct = trial_search(trial, trial->quiet, &trial->options->search, NULL);
    struct text text =
        text_of(outwit_has_way(&direct)          ? "the enemies stop every way"
                : direct.verdict == VERDICT_NONE ? "there is no way, even with no enemy"
                                                 : "there is no way");
    if (trial->judgement->by_chance)
        text_add(&text, " with seed %" PRIu64, trial->setup.seed);
    if (outwit_has_way(&direct))
        explain_catch(trial, &direct, text);
    else
        explain_barrier(trial, quiet, text);
    outwit_result_free(&direct);
}
