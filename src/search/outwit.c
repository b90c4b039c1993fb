/*
 * Four lazy searches take turns, by counted work. Two are weighted and narrowed: the scout looks
 * for any way at all, and the finder for one faster than the best so far. The two provers are
 * exact, and raise the lower bound.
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
enum { SHORTEST_TURN = 20000, LONGEST_TURN = 4000000 }; /* in work */

enum searcher { PROVER, SCOUT, FINDER, GREEDY_PROVER, SEARCHES };

struct solver {
    struct problem problem;
    struct outwit_result result;
    struct lazy_search searches[SEARCHES];
    struct way best; /* as the model sees it */
    struct tactics tactics[SEARCHES];
    int64_t charged[SEARCHES]; /* each one's work, divided by its share at the time */
    int attempts;              /* of the scout */
    int horizon;               /* the tick at which a search with no end of its own is given up */
    int begun;                 /* the tick of the caller's world */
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
    const struct problem *problem = &solver->problem;
    const struct quiet_graph *draft = problem->estimator.draft;
    size_t bytes = model_bytes(problem->model) + pair_map_bytes(&problem->standing_times) +
                   (draft && draft->model ? model_bytes(draft->model) : 0);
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

static bool is_exact(enum searcher searcher)
{
    return searcher == PROVER || searcher == GREEDY_PROVER;
}

static void restart(struct solver *solver, enum searcher searcher)
{
    const struct outwit_result *result = &solver->result;
    solver->tactics[searcher].ceiling = is_exact(searcher) ? limit_of(solver)
                                        : outwit_has_way(result)
                                            ? result->ticks
                                            : min_int(limit_of(solver), solver->horizon + 1);
    lazy_restart(&solver->searches[searcher], solver->tactics[searcher]);
}

static int first_horizon(const struct solver *solver)
{
    const int64_t clear = (int64_t)max_int(solver->result.clear, solver->begun) - solver->begun;
    const int64_t horizon = solver->problem.start->tick + 4 * clear + 5 * (int64_t)MINUTE;
    return solver->problem.options->has_last_tick || horizon > MAX_TICKS ? MAX_TICKS : (int)horizon;
}

static void begin_model(struct problem *problem)
{
    model_destroy(problem->model);
    pair_map_free(&problem->standing_times);
    ledger_begin(&problem->ledger, problem->start);
    problem->model = model_create(&problem->ledger, problem->options);
}

/* At first, and again whenever the plan or the guide has changed. */
static void begin_searches(struct solver *solver)
{
    struct problem *problem = &solver->problem;
    for (int s = 0; s < SEARCHES; s++)
        lazy_free(&solver->searches[s]);
    if (!problem->model || problem->ledger.status != GOING)
        begin_model(problem);
    estimator_use(&problem->estimator, problem->model);
    const struct {
        enum adding adding;
        struct tactics tactics;
    } searchers[SEARCHES] = {
        [PROVER] = {ADD_FIRST, {UNWEIGHTED, .behind = 4}},
        [SCOUT] = {ADD_SEVERAL, {12, .width = 1, .near = 2}},
        [FINDER] = {ADD_SEVERAL, {12, .width = 1, .near = 4}},
        [GREEDY_PROVER] = {ADD_HARDEST, {UNWEIGHTED, .behind = 4}},
    };
    solver->result.least = solver->begun;
    solver->horizon = first_horizon(solver);
    for (enum searcher s = 0; s < SEARCHES; s++) {
        solver->searches[s] = (struct lazy_search){problem, .adding = searchers[s].adding};
        solver->tactics[s] = searchers[s].tactics;
        solver->charged[s] = 0;

        if (s != GREEDY_PROVER || problem->model->loners.count > 1)
            restart(solver, s);
    }
}

/* Most levels are soon proved, so the prover has a head start. Then a good way comes first. */
static int share_of(const struct solver *solver, enum searcher searcher)
{
    enum { CLOSE_ENOUGH = 20 };
    const struct outwit_options *options = solver->problem.options;
    const double head_start = options->any ? 0.05 : options->effort > 0 ? 0.3 : 0.7;
    const struct outwit_result *result = &solver->result;
    const struct lazy_search *prover = &solver->searches[PROVER];
    const bool has_way = outwit_has_way(result);
    const bool close = has_way && (int64_t)(result->ticks - result->least) * CLOSE_ENOUGH <
                                      result->least - solver->begun;
    /* Until a game's guide is done, the provers have little to go by. */
    const bool unguided = solver->problem.estimator.draft != NULL;
    const bool leads = !unguided && (double)prover->work < head_start * WORK_PER_EFFORT;
    if (searcher == PROVER)
        return leads ? 32 : unguided ? 4 : 8;
    if (searcher == GREEDY_PROVER)
        return solver->searches[searcher].least > prover->least ? 4 : 1;
    if (leads || close)
        return 1;
    return has_way ? 16 : searcher == SCOUT ? 32 : 12;
}

/* The first prover never retires. */
static enum searcher whose_turn(const struct solver *solver)
{
    enum searcher next = PROVER;
    for (enum searcher s = PROVER + 1; s < SEARCHES; s++)
        if (solver->searches[s].trial_count > 0 && solver->charged[s] < solver->charged[next])
            next = s;
    return next;
}

/* One that has failed is widened, unless its width was not the cause. */
static void after_narrowed(struct solver *solver, enum searcher searcher,
                           const struct best_first *ended)
{

    if (ended->status == EXHAUSTED && !ended->cut_by_width) {
        lazy_free(&solver->searches[searcher]);
        return;
    }
    struct tactics *tactics = &solver->tactics[searcher];
    if (searcher == SCOUT) {
        static const int weights[] = {12, 16, 10};
        const int attempt = ++solver->attempts;
        tactics->weight = weights[attempt % COUNT_OF(weights)];
        tactics->near = 2 + attempt % 4;
        tactics->width = 1 << min_int(attempt / 4, 30);
    } else {
        tactics->width *= ended->status == EXHAUSTED ? 2 : 1;
        tactics->weight = outwit_has_way(&solver->result) ? UNWEIGHTED + 1 : tactics->weight;
    }

    restart(solver, searcher);
}

static void take_turn(struct solver *solver)
{

    struct outwit_result *result = &solver->result;
    const struct ledger *ledger = &solver->problem.ledger;
    const enum searcher turn = whose_turn(solver);
    struct lazy_search *search = &solver->searches[turn];
    const int64_t before = search->work;
    lazy_continue(search, (int64_t)fmin((double)search->work / 8 + SHORTEST_TURN, LONGEST_TURN));
    solver->charged[turn] += (search->work - before) / share_of(solver, turn);
    const struct best_first *ended = search->ended;
    if (ended && ended->status == WAY_FOUND &&
        (!outwit_has_way(result) || ended->way.ticks < result->ticks))
        offer_way(solver, &ended->way);
    if (ledger->status != GOING)
        return;
    if (is_exact(turn))
        result->least = max_int(result->least, search->least);
    if (ended && !is_exact(turn))
        after_narrowed(solver, turn, ended);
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
    restart(solver, FINDER);
}

/* The provers can do without the others, so those give up their room first. */
static void make_room(struct solver *solver)
{
    struct lazy_search *greedy = &solver->searches[GREEDY_PROVER],
                       *finder = &solver->searches[FINDER];
    if (solver->problem.estimator.draft)
        estimator_drop_draft(&solver->problem.estimator);
    else if (greedy->trial_count > 0)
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
    do {
        if (problem->ledger.status != GOING ||
            model_bytes(problem->model) > solver->most_bytes / 2) {
            begin_model(problem);
            estimator_use(&problem->estimator, problem->model);
        }
        for (int s = 0; s < SEARCHES; s++)
            lazy_free(&solver->searches[s]);
        result->spare =
            spare_of(problem, &result->solution, result->ticks, most_work, solver->most_bytes);
    } while (problem->ledger.status == PLAN_CHANGED);
}

/* A small game's guide is made at once. A larger one's gets half of the work, and later a little.
 */
static bool guide_is_due(const struct solver *solver)
{
    enum { AT_ONCE = 50000000, ROUGH_AT_ONCE = 300000000, FAIR_TRIAL = 2000000000 };
    const struct problem *problem = &solver->problem;
    const struct quiet_graph *draft = problem->estimator.draft;
    const int64_t own = problem->estimator.guide_work, others = problem->ledger.work - own;
    if (!draft)
        return false;
    if (draft->ledger.work < (draft->rough ? ROUGH_AT_ONCE : AT_ONCE) &&
        own < solver->most_work / 8)
        return true;
    return own < (own < FAIR_TRIAL ? others : FAIR_TRIAL + others / 16);
}

static void improve_guide(struct solver *solver)
{

    struct problem *problem = &solver->problem;
    if (!estimator_continue_draft(&problem->estimator, &problem->ledger, LONGEST_TURN))
        return;
    const struct quiet_graph *guide = problem->estimator.guide;
    const int ticks = guide->ticks_to_win[0];
    solver->knows_clear = !guide->rough && (guide->model->loners.count == 0 || ticks == NO_TICK);
    solver->result.hopeless = !guide->rough && ticks == NO_TICK && !guide->options.has_untouchable;
    if (solver->knows_clear && ticks != NO_TICK)
        solver->result.clear = problem->start->tick + ticks;
    begin_searches(solver);
}

static void search(struct solver *solver)
{
    struct problem *problem = &solver->problem;
    struct outwit_result *result = &solver->result;
    if (demo_game(problem->start->demo) && !problem->options->hide)
        estimator_begin_draft(&problem->estimator, problem->options, true);

    begin_searches(solver);
    while (!solver->over && problem->ledger.status == GOING) {
        if (guide_is_due(solver))
            improve_guide(solver);
        else
            take_turn(solver);
        if (problem->ledger.status == PLAN_CHANGED)
            begin_searches(solver);
        if (!solver->over && problem->ledger.status == GOING)
            judge(solver);
        tell_progress(solver);
    }
    if (result->end == END_EFFORT || result->end == END_MEMORY || result->end == END_HORIZON)
        result->swamped_by = blame_for_states(problem->model);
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
