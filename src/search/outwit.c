/* What can be said without a search, and what is added to a search's answer. */
#include "search/outwit.h"

#include "base/numbers.h"
#include "search/solver.h"
#include "search/spare.h"
#include "sim/state.h"

#include <math.h>

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[] = {
        [VERDICT_UNSETTLED] = "unsettled",
        [VERDICT_FASTEST] = "fastest",
        [VERDICT_FOUND] = "found",
        [VERDICT_NONE] = "none",
    };
    return names[verdict];
}

/* Outside a game, they say when a clear run would end. It is false if the task was abandoned. */
static bool find_routes(struct problem *problem, const struct world *world,
                        struct outwit_result *result)
{
    struct estimator *estimator = &problem->estimator;
    if (!estimator_find_routes(estimator, world))
        return false;
    if (!estimator->routes_bound)
        return true;
    const int steps = flood_length(&estimator->routes, &world->map, world->target);
    const double clear = game_next_beat(world) + (steps - 1.0) * world->beat;
    result->cut_off = steps == NO_ROUTE;
    problem->knows_clear = result->cut_off || !demo_game(world->demo);
    if (problem->knows_clear && !result->cut_off)
        result->clear = steps == 0 ? world->tick : (int)fmin(clear, MAX_TICKS);
    return true;
}

/* The player can do nothing before the first beat, and the game may be over by then. */
static void answer(struct problem *problem, struct world *start, struct outwit_result *result)
{
    const bool hiding = problem->options->hide;
    const int first_beat = game_next_beat(start), last_tick = problem_ceiling(problem) - 1;
    if ((!hiding && !find_routes(problem, start, result)) ||
        !play_until(start, min_int(first_beat, last_tick), hiding)) {
        ledger_note_failure(&problem->ledger, start);
        result->end = END_ABANDONED;
        return;
    }
    ledger_begin(&problem->ledger, start);
    const enum outcome outcome = outcome_for(start, hiding);
    const bool too_late = first_beat > last_tick && outcome == PLAYING;
    if (outcome == WON || (too_late && hiding)) {
        result->verdict = VERDICT_FASTEST;
        result->ticks = result->least = hiding ? problem->asked_at : start->tick;
        result->safe_until = hiding ? last_tick : NO_TICK;
    } else if (outcome == CAUGHT || result->cut_off || too_late) {
        outwit_set_none(result, too_late && !result->cut_off);
    } else {
        solve(problem, result);
        if (problem->options->wants_spare && outwit_has_way(result))
            result->spare = spare_of(problem, &result->solution, result->ticks);
    }
}

static struct outwit_result search_from(const struct world *world,
                                        const struct outwit_options *options, bool *knows_clear)
{
    struct world *start = world_clone(world);
    start->settings.value[TARGET_SPEED] = 0;
    struct problem problem = {options, start, .asked_at = world->tick};
    struct outwit_result result = {.ticks = NO_TICK,
                                   .least = world->tick,
                                   .clear = NO_TICK,
                                   .spare.ticks = NO_TICK,
                                   .safe_until = NO_TICK};
    answer(&problem, start, &result);
    if (problem.ledger.status == RULE_FAILED)
        result.end = END_FAILURE;
    result.failure = problem.ledger.failure;
    result.effort = ledger_effort(&problem.ledger);
    result.uses = ledger_uses(&problem.ledger);
    *knows_clear = problem.knows_clear;
    problem_free(&problem);
    world_destroy(start);
    return result;
}

/* When the quiet game is too large to be known whole, it is searched as any other. */
static void find_clear(const struct world *world, const struct outwit_options *options,
                       struct outwit_result *result)
{
    struct world *quiet = quiet_world_from(world);
    if (world_agent_count(quiet) == world_agent_count(world)) {
        result->clear = result->verdict == VERDICT_FASTEST ? result->ticks : NO_TICK;
    } else {
        const struct outwit_options brief = {.effort = effort_or_usual(options) / 5,
                                             .memory_mib = options->memory_mib};
        bool known;
        struct outwit_result clear = search_from(quiet, &brief, &known);
        result->clear = clear.verdict == VERDICT_FASTEST ? clear.ticks : NO_TICK;
        result->hopeless = clear.verdict == VERDICT_NONE;
        result->effort += clear.effort;
        outwit_result_free(&clear);
    }
    world_destroy(quiet);
}

struct outwit_result outwit(const struct world *world, const struct outwit_options *options)
{
    bool knows_clear;
    struct outwit_result result = search_from(world, options, &knows_clear);
    if (!knows_clear && !options->hide && !options->has_untouchable && !options->any &&
        result.end != END_FAILURE)
        find_clear(world, options, &result);
    return result;
}

void outwit_result_free(struct outwit_result *result)
{
    solution_free(&result->solution);
}
