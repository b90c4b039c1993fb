#include "search/spare.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"
#include "search/lazy.h"

struct pause_search {
    struct problem *problem;
    const struct solution *solution;
    int ceiling;
    int64_t most_work;
    struct lazy_search search;
    struct track track;
    int track_capacity;
    bool gave_up;
};

static void extend_track(struct pause_search *pauses, enum move move, struct cell to)
{
    struct track *track = &pauses->track;
    int index = 0;
    while (pauses->problem->model->moves[index] != move)
        index++;
    track->moves =
        grow(track->moves, &pauses->track_capacity, track->count + 1, sizeof *track->moves);
    track->moves[track->count++] = (struct track_move){index, to};
}

/* The way as it is up to one of its moves, then a pause, and then the rest with any waits. */
static void lay_track(struct pause_search *pauses, int paused, int pause)
{
    const struct solution *solution = pauses->solution;
    const struct world *start = pauses->problem->start;
    pauses->track.count = 0;
    for (int i = 0; i < solution->count; i++) {
        const int waits = i > paused ? 0 : solution_wait(solution, i, start->tick, start->beat);
        for (int wait = 0; wait < waits + (i == paused ? pause : 0); wait++)
            extend_track(pauses, MOVE_WAIT, solution->moves[i].from);
        if (i == paused)
            pauses->track.fixed = pauses->track.count;
        extend_track(pauses, solution->moves[i].move, solution->moves[i].to);
    }
}

static bool allows_pause(struct pause_search *pauses, int move, int beats)
{
    enum { GREEDY = 8 * UNWEIGHTED, SLICE = 1000000 };
    const struct problem *problem = pauses->problem;
    lay_track(pauses, move, beats);
    lazy_restart(&pauses->search,
                 (struct tactics){GREEDY, .ceiling = pauses->ceiling, .track = &pauses->track});
    while (!pauses->search.ended && !pauses->gave_up) {
        lazy_continue(&pauses->search, SLICE);
        pauses->gave_up = problem->ledger.status != GOING ||
                          problem->ledger.work > pauses->most_work ||
                          problem_bytes(problem) + lazy_bytes(&pauses->search) >
                              most_bytes_for(problem->options) ||
                          task_abandoned();
    }
    return !pauses->gave_up && pauses->search.ended->status == WAY_FOUND;
}

/* The longest pause, from `least` beats up to `most`, that every move allows. */
static struct spare tightest(struct pause_search *pauses, int least, int most)
{
    struct spare spare = {0};
    for (int move = 0; move < pauses->solution->count && most > least; move++) {
        /* The player may wait where it likes, so a pause that is allowed implies any shorter. */
        for (int allowed = least, tried = most; allowed < most; tried = (allowed + most + 1) / 2) {
            if (allows_pause(pauses, move, tried)) {
                allowed = tried;
            } else {
                most = tried - 1;
                spare.move = move;
            }
        }
    }
    spare.at_least = pauses->gave_up;
    spare.ticks = (pauses->gave_up ? least : most) * pauses->problem->start->beat;
    return spare;
}

/* Short pauses are tried first, so that there is something to say if the effort runs out. */
static struct spare longest_pause(struct problem *problem, const struct solution *solution,
                                  int end_tick, int64_t most_work)
{
    enum { PATIENCE = 2 * TICKS_PER_MINUTE }; /* how much later than the way it may end */
    const struct outwit_options *options = problem->options;
    const int beat = problem->start->beat, ample = divide_up(AMPLE_SPARE, beat);
    const int last = options->has_last_tick ? options->last_tick
                                            : min_int(end_tick, MAX_TICKS - PATIENCE) + PATIENCE;
    struct pause_search pauses = {problem, solution, last + 1, most_work,
                                  .search = {problem, .adding = ADD_FIRST}};
    struct spare spare = {NO_TICK, 0, false};
    for (int least = 0; least < ample && spare.ticks == NO_TICK;) {
        const int most = min_int(6 * least + 1, ample);
        const struct spare found = tightest(&pauses, least, most);
        if (found.ticks < most * beat)
            spare = found;
        least = most;
    }
    lazy_free(&pauses.search);
    free(pauses.track.moves);
    return spare;
}

struct spare spare_of(struct problem *problem, const struct solution *solution, int end_tick)
{
    const struct ledger *ledger = &problem->ledger;
    const int64_t most_work =
        ledger->work + (int64_t)(effort_or_usual(problem->options) / 2 * WORK_PER_EFFORT);
    struct spare spare = {.at_least = true};
    for (bool due = ledger->status == GOING; due || ledger->status == PLAN_CHANGED; due = false) {
        if (ledger->status == PLAN_CHANGED ||
            problem_bytes(problem) > most_bytes_for(problem->options) / 2) {
            problem_begin_model(problem);
            estimator_use(&problem->estimator, problem->model);
        }
        spare = longest_pause(problem, solution, end_tick, most_work);
    }
    return spare;
}
