/*
 * Three lazy searches take turns, by counted work. The finder is weighted and narrowed, and looks
 * for any way faster than the best so far. The two provers are exact, and raise the lower bound.
 */
#include "search/outwit.h"

#include "base/numbers.h"
#include "base/task.h"
#include "search/blame.h"
#include "search/lazy.h"
#include "search/polish.h"
#include "search/spare.h"
#include "sim/state.h"

#include <math.h>

enum { MINUTE = 60 * TICKS_PER_SECOND };

enum { PROVER, FINDER, GREEDY_PROVER, SEARCHES };

struct solver {
    struct problem problem;
    struct outwit_result result;
    struct lazy_search searches[SEARCHES];
    struct way best;          /* as the model sees it */
    struct tactics narrowing; /* of the finder */
    int horizon;              /* the tick at which a search with no end of its own is given up */
    int begun;                /* the tick of the caller's world */
    int64_t most_work;
    size_t most_bytes;
    bool over, knows_clear;
};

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

static void conclude(struct solver *solver, enum search_end end)
{
    solver->result.end = end;
    solver->over = true;
}

static void conclude_none(struct solver *solver, bool bounded)
{
    solver->result.verdict = VERDICT_NONE;
    solver->result.least = NO_TICK;
    solver->result.bounded = bounded;
    conclude(solver, END_PROOF);
}

static size_t bytes_used(const struct solver *solver)
{
    size_t bytes =
        model_bytes(solver->problem.model) + pair_map_bytes(&solver->problem.standing_times);
    for (int s = 0; s < SEARCHES; s++)
        bytes += lazy_bytes(&solver->searches[s]);
    return bytes;
}

static void tell_progress(struct solver *solver)
{
    const struct problem *problem = &solver->problem;
    solver->result.effort = (double)problem->ledger.work / WORK_PER_EFFORT;
    solver->result.uses = ledger_uses(&problem->ledger);
    if (problem->options->progress)
        problem->options->progress(problem->options->context, &solver->result);
}

/* The first tick at which no way counts. */
static int limit_of(const struct solver *solver)
{
    const struct outwit_options *options = solver->problem.options;
    return (options->has_last_tick ? options->last_tick : MAX_TICKS) + 1;
}

/* Plays a way in the real simulation, and if it holds, takes it for the best so far. */
static void offer_way(struct solver *solver, const struct way *way)
{
    struct problem *problem = &solver->problem;
    struct ledger *ledger = &problem->ledger;
    struct outwit_result *result = &solver->result;
    const bool hiding = problem->options->hide;

    const int last =
        hiding ? min_int(way->safe_until, min_int(way->ticks, MAX_TICKS - MINUTE) + MINUTE)
               : way->ticks;
    struct world *world = world_clone(problem->start);
    struct solution solution = {0};
    struct id_list touched = {0};
    world->touched = &touched;
    const bool played = solution_play(&solution, world, &way->moves, last, hiding);
    const bool holds = played && world->tick == last &&
                       !touches_untouchable(problem->options, &touched, 0) &&
                       outcome_for(world, hiding) == (hiding ? PLAYING : WON);
    if (!played) {
        ledger_note_failure(ledger, world);
    } else if (ledger_review(ledger, world) && !holds && !ledger_doubt(ledger)) {
        ledger->failure = text_of("the rule does not do the same when a way is played again");
        ledger->status = RULE_FAILED;
    }
    free(touched.id);
    world_destroy(world);
    if (!holds) {
        solution_free(&solution);
        return;
    }
    if (!outwit_has_way(result))
        result->first_way_effort = (double)ledger->work / WORK_PER_EFFORT;
    solution_free(&result->solution);
    result->solution = solution;
    const struct moves moves = moves_copy(&way->moves);
    moves_free(&solver->best.moves);
    solver->best = (struct way){moves, way->ticks, way->safe_until};
    result->verdict = result->verdict == VERDICT_FASTEST ? VERDICT_FASTEST : VERDICT_FOUND;
    result->ticks = hiding && solution.count == 0 ? solver->begun : way->ticks;
    result->least = min_int(result->least, result->ticks);
    result->safe_until = hiding && way->safe_until != FOR_EVER ? way->safe_until : NO_TICK;
    tell_progress(solver);
}

static void restart_finder(struct solver *solver)
{
    const struct outwit_result *result = &solver->result;
    solver->narrowing.ceiling =
        outwit_has_way(result) ? result->ticks : min_int(limit_of(solver), solver->horizon + 1);
    lazy_restart(&solver->searches[FINDER], solver->narrowing);
}

static void begin_searches(struct solver *solver)
{
    struct problem *problem = &solver->problem;
    for (int s = 0; s < SEARCHES; s++)
        lazy_free(&solver->searches[s]);
    model_destroy(problem->model);
    pair_map_free(&problem->standing_times);
    ledger_begin(&problem->ledger, problem->start);
    problem->model = model_create(&problem->ledger, problem->options);
    estimator_use(&problem->estimator, problem->model);
    const struct tactics exact = {UNWEIGHTED, 0, limit_of(solver), NULL, 4};
    solver->searches[PROVER] = (struct lazy_search){problem, .adding = ADD_FIRST};
    solver->searches[FINDER] = (struct lazy_search){problem, .adding = ADD_SEVERAL};
    solver->searches[GREEDY_PROVER] = (struct lazy_search){problem, .adding = ADD_HARDEST};
    solver->narrowing = (struct tactics){12, .width = 1, .behind = 0};
    solver->result.least = solver->begun;

    restart_finder(solver);
    lazy_restart(&solver->searches[PROVER], exact);
    if (problem->model->loners.count > 1)
        lazy_restart(&solver->searches[GREEDY_PROVER], exact);
}

/* The one that has had the least for its share. The first prover never retires. */
static int whose_turn(const struct solver *solver)
{
    const struct outwit_result *result = &solver->result;
    const bool early = solver->problem.ledger.work < 100 * 1000000;
    const bool close = outwit_has_way(result) && (int64_t)(result->ticks - result->least) * 20 <
                                                     result->least - solver->begun;
    const bool greedy_leads =
        solver->searches[GREEDY_PROVER].least > solver->searches[PROVER].least;
    const int shares[SEARCHES] = {
        [PROVER] = 4, [FINDER] = early || close ? 1 : 10, [GREEDY_PROVER] = greedy_leads ? 4 : 1};
    int next = PROVER;
    for (int s = PROVER + 1; s < SEARCHES; s++)
        if (solver->searches[s].trial_count > 0 &&
            solver->searches[s].work * shares[next] < solver->searches[next].work * shares[s])
            next = s;
    return next;
}

static void after_finder(struct solver *solver, const struct best_first *ended)
{

    if (ended->status == EXHAUSTED && !ended->cut_by_width) {
        lazy_free(&solver->searches[FINDER]);
        return;
    }
    if (ended->status == EXHAUSTED)
        solver->narrowing.width *= 2;

    restart_finder(solver);
}

static void take_turn(struct solver *solver)
{
    enum { SHORTEST_TURN = 20000, LONGEST_TURN = 4000000 };
    struct outwit_result *result = &solver->result;
    const struct ledger *ledger = &solver->problem.ledger;
    const int turn = whose_turn(solver);
    struct lazy_search *search = &solver->searches[turn];
    lazy_continue(search, (int64_t)fmin((double)search->work / 8 + SHORTEST_TURN, LONGEST_TURN));
    const struct best_first *ended = search->ended;
    if (ended && ended->status == WAY_FOUND &&
        (!outwit_has_way(result) || ended->way.ticks < result->ticks))
        offer_way(solver, &ended->way);
    if (ledger->status != GOING)
        return;
    if (turn != FINDER)
        result->least = max_int(result->least, search->least);
    if (ended && turn == FINDER)
        after_finder(solver, ended);
    else if (ended && ended->status == EXHAUSTED && !outwit_has_way(result))
        conclude_none(solver, ended->cut_by_ceiling);
    else if (ended)
        result->least = result->ticks;
}

/* A search that goes by the tick, or by a field that counts on, would never run out of states. */
static void reach_horizon(struct solver *solver)
{
    const struct packing *packing = &solver->problem.model->packing;
    if (plan_is_timed(&packing->plan) || blame_endless_value(packing).chars[0]) {
        conclude(solver, END_HORIZON);
        return;
    }
    solver->horizon += min_int(solver->horizon - solver->begun, MAX_TICKS - solver->horizon);
    restart_finder(solver);
}

/* The provers can do without the others, so those give up their room first. */
static void make_room(struct solver *solver)
{
    struct lazy_search *greedy = &solver->searches[GREEDY_PROVER],
                       *finder = &solver->searches[FINDER];
    if (greedy->trial_count > 0)
        lazy_free(greedy);
    else if (finder->trial_count > 0 && outwit_has_way(&solver->result))
        lazy_free(finder);
    else
        conclude(solver, END_MEMORY);
}

static void judge(struct solver *solver)
{
    struct outwit_result *result = &solver->result;
    const struct problem *problem = &solver->problem;
    const bool has_way = outwit_has_way(result);
    result->bytes = bytes_used(solver);
    if (has_way && result->least >= result->ticks) {
        result->least = result->ticks;
        result->verdict = VERDICT_FASTEST;
        conclude(solver, END_PROOF);
    } else if (has_way && problem->options->any) {
        conclude(solver, END_FIRST_WAY);
    } else if (problem->ledger.work >= solver->most_work) {
        conclude(solver, END_EFFORT);
    } else if (task_abandoned()) {
        conclude(solver, END_ABANDONED);
    } else if (result->bytes > solver->most_bytes) {
        make_room(solver);
    } else if (!has_way && result->least > solver->horizon) {
        reach_horizon(solver);
    }
}

/* It has a little effort of its own, so that a search that used all of its own still gets it. */
static void measure_spare(struct solver *solver)
{
    struct problem *problem = &solver->problem;
    const double effort = problem->options->effort > 0 ? problem->options->effort : USUAL_EFFORT;
    const int64_t most_work = problem->ledger.work + (int64_t)(effort / 2 * WORK_PER_EFFORT);
    struct outwit_result *result = &solver->result;
    const int least = result->least;
    do {
        if (problem->ledger.status != GOING || model_bytes(problem->model) > solver->most_bytes / 2)
            begin_searches(solver);
        for (int s = 0; s < SEARCHES; s++)
            lazy_free(&solver->searches[s]);
        result->spare =
            spare_of(problem, &result->solution, result->ticks, most_work, solver->most_bytes);
    } while (problem->ledger.status == PLAN_CHANGED);
    result->least = least;
}

static void find_guide(struct solver *solver)
{
    struct problem *problem = &solver->problem;

    estimator_find_guide(&problem->estimator, &problem->ledger, problem->options);
    const struct quiet_graph *guide = problem->estimator.guide;
    solver->knows_clear = guide && !guide->rough && guide->model->loners.count == 0;
    if (solver->knows_clear && guide->ticks_to_win[0] != NO_TICK)
        solver->result.clear = problem->start->tick + guide->ticks_to_win[0];
}

static void search(struct solver *solver)
{
    struct problem *problem = &solver->problem;
    struct outwit_result *result = &solver->result;
    if (demo_game(problem->start->demo) && !problem->options->hide)
        find_guide(solver);
    const int64_t clear = (int64_t)max_int(result->clear, solver->begun) - solver->begun;
    const int64_t horizon = problem->start->tick + 4 * clear + 5 * (int64_t)MINUTE;
    solver->horizon =
        problem->options->has_last_tick || horizon > MAX_TICKS ? MAX_TICKS : (int)horizon;
    begin_searches(solver);
    while (!solver->over && problem->ledger.status == GOING) {
        take_turn(solver);
        if (problem->ledger.status == PLAN_CHANGED)
            begin_searches(solver);
        if (!solver->over && problem->ledger.status == GOING)
            judge(solver);
        tell_progress(solver);
    }
    if (result->end == END_EFFORT || result->end == END_MEMORY || result->end == END_HORIZON)
        result->swamped_by = blame_for_states(&problem->model->packing);
    if (outwit_has_way(result) && problem->ledger.status == GOING) {
        struct way plainer = {moves_copy(&solver->best.moves), .ticks = solver->best.ticks};
        if (polish(problem, &plainer))
            offer_way(solver, &plainer);
        moves_free(&plainer.moves);
    }
    if (problem->options->wants_spare && outwit_has_way(result)) {
        result->spare = (struct spare){0, 0, .at_least = true};
        if (problem->ledger.status == GOING || problem->ledger.status == PLAN_CHANGED)
            measure_spare(solver);
    }
}

/* Outside a game, they say when a clear run would end. It is false if the task was abandoned. */
static bool find_routes(struct solver *solver, const struct world *world)
{
    struct estimator *estimator = &solver->problem.estimator;
    if (!estimator_find_routes(estimator, world))
        return false;
    if (!estimator->routes_bound)
        return true;
    const int steps = flood_length(&estimator->routes, &world->map, world->target);
    const double clear = game_next_beat(world) + (steps - 1.0) * world->beat;
    solver->result.cut_off = steps == NO_ROUTE;
    solver->knows_clear = steps == NO_ROUTE || !demo_game(world->demo);
    if (solver->knows_clear && steps != NO_ROUTE)
        solver->result.clear = steps == 0 ? world->tick : (int)fmin(clear, MAX_TICKS);
    return true;
}

/* The player can do nothing before the first beat, and the game may be over by then. */
static void solve(struct solver *solver, struct world *world)
{
    struct problem *problem = &solver->problem;
    struct outwit_result *result = &solver->result;
    const bool hiding = problem->options->hide;
    const int first_beat = game_next_beat(world), last_tick = limit_of(solver) - 1;
    if ((!hiding && !find_routes(solver, world)) ||
        !play_until(world, min_int(first_beat, last_tick), hiding)) {
        ledger_note_failure(&problem->ledger, world);
        return;
    }
    ledger_begin(&problem->ledger, world);
    const enum outcome outcome = outcome_for(world, hiding);
    const bool too_late = first_beat > last_tick && outcome == PLAYING;
    if (outcome == WON || (too_late && hiding)) {
        result->verdict = VERDICT_FASTEST;
        result->ticks = result->least = hiding ? solver->begun : world->tick;
        result->safe_until = hiding ? last_tick : NO_TICK;
    } else if (outcome == CAUGHT || result->cut_off || too_late) {
        conclude_none(solver, too_late && !result->cut_off);
    } else {
        search(solver);
    }
}

static struct outwit_result search_from(const struct world *world,
                                        const struct outwit_options *options, bool *knows_clear)
{
    struct world *start = world_clone(world);
    start->settings.value[TARGET_SPEED] = 0;
    struct solver solver = {
        .problem = {options, .start = start},
        .result = {.ticks = NO_TICK,
                   .least = world->tick,
                   .clear = NO_TICK,
                   .spare.ticks = NO_TICK,
                   .safe_until = NO_TICK},
        .begun = world->tick,
        .most_work = most_work_for(options),
        .most_bytes = most_bytes_for(options),
    };
    solve(&solver, start);

    const struct ledger *ledger = &solver.problem.ledger;
    if (ledger->status == RULE_FAILED || (ledger->status == ABANDONED && !solver.over))
        solver.result.end = ledger->status == RULE_FAILED ? END_FAILURE : END_ABANDONED;
    solver.result.failure = ledger->failure;
    solver.result.effort = (double)ledger->work / WORK_PER_EFFORT;
    solver.result.uses = ledger_uses(ledger);
    for (int s = 0; s < SEARCHES; s++)
        lazy_free(&solver.searches[s]);
    model_destroy(solver.problem.model);
    pair_map_free(&solver.problem.standing_times);
    estimator_free(&solver.problem.estimator);
    moves_free(&solver.best.moves);
    world_destroy(start);
    *knows_clear = solver.knows_clear;
    return solver.result;
}

/* When the quiet game is too large to be known whole, it is searched as any other. */
static void find_clear(const struct world *world, const struct outwit_options *options,
                       struct outwit_result *result)
{
    struct world *quiet = quiet_world_from(world);
    if (world_agent_count(quiet) == world_agent_count(world)) {
        result->clear = result->verdict == VERDICT_FASTEST ? result->ticks : NO_TICK;
    } else {
        const struct outwit_options brief = {
            .effort = (options->effort > 0 ? options->effort : USUAL_EFFORT) / 5,
            .memory_mib = options->memory_mib};
        bool known;
        struct outwit_result clear = search_from(quiet, &brief, &known);
        result->clear = clear.verdict == VERDICT_FASTEST ? clear.ticks : NO_TICK;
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
