/*
 * Four lazy searches take turns, by counted work. Two are weighted and narrowed: the scout looks
 * for any way at all, and the finder for one faster than the best so far. The two provers are
 * exact, and raise the lower bound.
 */
#include "search/solver.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"
#include "search/blame.h"
#include "search/lazy.h"
#include "search/polish.h"
#include "sim/state.h"

#include <math.h>

enum { SHORTEST_TURN = 20000, LONGEST_TURN = 4000000 }; /* in work */

/* Of the loners that spoil its way, the prover adds the first, and the greedy one the worst. */
enum searcher { PROVER, SCOUT, FINDER, GREEDY_PROVER, SEARCHES };

struct solver {
    struct problem *problem;
    struct outwit_result *result;
    struct lazy_search searches[SEARCHES];
    struct way best; /* as the model sees it */
    struct tactics tactics[SEARCHES];
    int64_t charged[SEARCHES]; /* each one's work, divided by its share at the time */
    int scout_attempts;
    int horizon;          /* the tick at which a search with no end of its own is given up */
    size_t bytes_changed; /* up or down, since memory was last given back */
    bool over;
};

static void conclude(struct solver *solver, enum search_end end)
{
    solver->result->end = end;
    solver->over = true;
}

/* Freed memory is not counted, so every so often it is given back, or it would pass the limit. */
static void count_bytes(struct solver *solver)
{
    size_t bytes = problem_bytes(solver->problem), *before = &solver->result->bytes;
    for (int s = 0; s < SEARCHES; s++)
        bytes += lazy_bytes(&solver->searches[s]);
    solver->bytes_changed += bytes > *before ? bytes - *before : *before - bytes;
    *before = bytes;
    if (solver->bytes_changed > most_bytes_for(solver->problem->options) / 16) {
        memory_give_back();
        solver->bytes_changed = 0;
    }
}

static void free_searches(struct solver *solver)
{
    for (int s = 0; s < SEARCHES; s++)
        lazy_free(&solver->searches[s]);
}

static void tell_progress(struct solver *solver)
{
    const struct problem *problem = solver->problem;
    solver->result->effort = ledger_effort(&problem->ledger);
    solver->result->uses = ledger_uses(&problem->ledger);
    if (problem->options->progress)
        problem->options->progress(problem->options->context, solver->result);
}

/* Plays a way in the real simulation, and if it holds, takes it for the best so far. */
static void offer_way(struct solver *solver, const struct way *way)
{
    struct problem *problem = solver->problem;
    struct ledger *ledger = &problem->ledger;
    struct outwit_result *result = solver->result;
    const bool hiding = problem->options->hide;
    /* A hiding place is tried for a minute. */
    const int last =
        hiding ? min_int(way->safe_until,
                         min_int(way->ticks, MAX_TICKS - TICKS_PER_MINUTE) + TICKS_PER_MINUTE)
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
        result->first_way_effort = ledger_effort(ledger);
    solution_free(&result->solution);
    result->solution = solution;
    const struct moves moves = moves_copy(&way->moves);
    moves_free(&solver->best.moves);
    solver->best = (struct way){moves, way->ticks, way->safe_until};
    result->verdict = result->verdict == VERDICT_FASTEST ? VERDICT_FASTEST : VERDICT_FOUND;
    result->ticks = hiding && solution.count == 0 ? solver->problem->asked_at : way->ticks;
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
    int ceiling = problem_ceiling(solver->problem);
    if (!is_exact(searcher))
        ceiling = outwit_has_way(solver->result) ? solver->result->ticks
                                                 : min_int(ceiling, solver->horizon + 1);
    solver->tactics[searcher].ceiling = ceiling;
    lazy_restart(&solver->searches[searcher], solver->tactics[searcher]);
}

/* Four clear runs and five minutes. */
static int first_horizon(const struct solver *solver)
{
    const struct problem *problem = solver->problem;
    const int64_t clear = max_int(solver->result->clear - problem->asked_at, 0);
    const int64_t horizon = problem->start->tick + 4 * clear + 5 * (int64_t)TICKS_PER_MINUTE;
    return problem->options->has_last_tick || horizon > MAX_TICKS ? MAX_TICKS : (int)horizon;
}

/* At first, and again whenever the plan or the guide has changed. */
static void begin_searches(struct solver *solver)
{
    struct problem *problem = solver->problem;
    free_searches(solver);
    if (!problem->model || problem->ledger.status != GOING) {
        problem_begin_model(problem);
        solver->result->least = problem->asked_at; /* it may have rested on the old plan */
    }
    estimator_use(&problem->estimator, problem->model);
    const int at_least = estimate_situation(&problem->estimator, 0).least;
    if (at_least > 0 && at_least < MAX_TICKS - problem->start->tick)
        solver->result->least = max_int(solver->result->least, problem->start->tick + at_least);
    static const struct {
        enum adding adding;
        struct tactics tactics;
    } searchers[SEARCHES] = {
        [PROVER] = {ADD_FIRST, {UNWEIGHTED, .behind = 4}},
        [SCOUT] = {ADD_SEVERAL, {12, .width = 1, .near = 2}},
        [FINDER] = {ADD_SEVERAL, {12, .width = 1, .near = 4}},
        [GREEDY_PROVER] = {ADD_HARDEST, {UNWEIGHTED, .behind = 4}},
    };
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
    enum { CLOSE_ENOUGH = 20 }; /* a way within a twentieth of the bound needs only its proof */
    const struct outwit_options *options = solver->problem->options;
    const double head_start = options->any ? 0.05 : options->effort > 0 ? 0.3 : 0.7;
    const struct outwit_result *result = solver->result;
    const struct lazy_search *prover = &solver->searches[PROVER];
    const bool has_way = outwit_has_way(result);
    const bool close = has_way && (int64_t)(result->ticks - result->least) * CLOSE_ENOUGH <
                                      result->least - solver->problem->asked_at;
    /* Until a game's guide is done, the provers have little to go by. */
    const bool unguided = solver->problem->estimator.draft != NULL;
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
        const int attempt = ++solver->scout_attempts;
        tactics->weight = weights[attempt % COUNT_OF(weights)];
        tactics->near = 2 + attempt % 4;
        tactics->width = 1 << min_int(attempt / 4, 30);
    } else {
        tactics->width *= ended->status == EXHAUSTED ? 2 : 1;
        tactics->weight = outwit_has_way(solver->result) ? UNWEIGHTED + 1 : tactics->weight;
    }
    restart(solver, searcher);
}

static void take_turn(struct solver *solver)
{
    struct outwit_result *result = solver->result;
    const struct ledger *ledger = &solver->problem->ledger;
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
    if (ended && !is_exact(turn)) {
        after_narrowed(solver, turn, ended);
    } else if (ended && outwit_has_way(result)) {
        result->least = result->ticks;
    } else if (ended && ended->status == EXHAUSTED) {
        outwit_set_none(result, ended->cut_by_ceiling);
        conclude(solver, END_PROOF);
    }
}

/* A search that goes by the tick, or by a field that counts on, would never run out of states. */
static void reach_horizon(struct solver *solver)
{
    const struct packing *packing = &solver->problem->model->packing;
    if (plan_is_timed(&packing->plan) || blame_endless_value(packing).chars[0]) {
        conclude(solver, END_HORIZON);
        return;
    }
    solver->horizon +=
        min_int(solver->horizon - solver->problem->asked_at, MAX_TICKS - solver->horizon);
    restart(solver, FINDER);
}

/* The first prover can do without the rest, but a way comes before a proof. */
static void make_room(struct solver *solver)
{
    static const enum searcher needless[] = {GREEDY_PROVER, SCOUT, FINDER};
    if (solver->problem->estimator.draft) {
        estimator_drop_draft(&solver->problem->estimator);
        return;
    }
    for (int i = 0; i < COUNT_OF(needless); i++) {
        struct lazy_search *search = &solver->searches[needless[i]];
        if (search->trial_count > 0 && (is_exact(needless[i]) || outwit_has_way(solver->result))) {
            lazy_free(search);
            return;
        }
    }
    conclude(solver, END_MEMORY);
}

static void end_if_due(struct solver *solver)
{
    struct outwit_result *result = solver->result;
    const struct problem *problem = solver->problem;
    const bool has_way = outwit_has_way(result);
    count_bytes(solver);
    if (has_way && result->least >= result->ticks) {
        result->least = result->ticks;
        result->verdict = VERDICT_FASTEST;
        conclude(solver, END_PROOF);
    } else if (has_way && problem->options->any) {
        conclude(solver, END_FIRST_WAY);
    } else if (problem->ledger.work >= most_work_for(problem->options)) {
        conclude(solver, END_EFFORT);
    } else if (task_abandoned()) {
        conclude(solver, END_ABANDONED);
    } else if (result->bytes > most_bytes_for(problem->options)) {
        make_room(solver);
    } else if (!has_way && result->least > solver->horizon) {
        reach_horizon(solver);
    }
}

/* A small game's guide is made at once. A larger one gets half of the work, and later a little. */
static bool guide_is_due(const struct solver *solver)
{
    enum { AT_ONCE = 50000000, ROUGH_AT_ONCE = 300000000, FAIR_TRIAL = 2000000000 };
    const struct problem *problem = solver->problem;
    const struct quiet_graph *draft = problem->estimator.draft;
    const int64_t own = problem->estimator.guide_work, others = problem->ledger.work - own;
    if (!draft)
        return false;
    if (draft->ledger.work < (draft->rough ? ROUGH_AT_ONCE : AT_ONCE) &&
        own < most_work_for(problem->options) / 8)
        return true;
    return own < (own < FAIR_TRIAL ? others : FAIR_TRIAL + others / 16);
}

static void improve_guide(struct solver *solver)
{
    struct problem *problem = solver->problem;
    if (!estimator_continue_draft(&problem->estimator, &problem->ledger, LONGEST_TURN))
        return;
    const struct quiet_graph *guide = problem->estimator.guide;
    const int ticks = guide->ticks_to_win[0];
    problem->knows_clear = !guide->rough && (guide->model->loners.count == 0 || ticks == NO_TICK);
    solver->result->hopeless = !guide->rough && ticks == NO_TICK && !guide->options.has_untouchable;
    if (problem->knows_clear && ticks != NO_TICK)
        solver->result->clear = problem->start->tick + ticks;
    begin_searches(solver);
}

static void polish_best(struct solver *solver)
{
    struct way plainer = {moves_copy(&solver->best.moves), .ticks = solver->best.ticks};
    if (polish(solver->problem, &plainer))
        offer_way(solver, &plainer);
    moves_free(&plainer.moves);
}

void solve(struct problem *problem, struct outwit_result *result)
{
    struct solver solver = {problem, .result = result};
    if (demo_game(problem->start->demo) && !problem->options->hide)
        estimator_begin_draft(&problem->estimator, problem->options, true);
    begin_searches(&solver);
    while (!solver.over && problem->ledger.status == GOING) {
        if (guide_is_due(&solver))
            improve_guide(&solver);
        else
            take_turn(&solver);
        if (problem->ledger.status == PLAN_CHANGED)
            begin_searches(&solver);
        if (!solver.over && problem->ledger.status == GOING)
            end_if_due(&solver);
        tell_progress(&solver);
    }
    free_searches(&solver);
    if (!solver.over)
        result->end = END_ABANDONED;
    if (result->end == END_EFFORT || result->end == END_MEMORY || result->end == END_HORIZON)
        result->swamped_by = blame_for_states(problem->model);
    if (outwit_has_way(result) && problem->ledger.status == GOING)
        polish_best(&solver);
    moves_free(&solver.best.moves);
}
