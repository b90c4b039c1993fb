#include "search/spare.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"
#include "search/lazy.h"

struct inquiry {
    struct problem *problem;
    const struct solution *solution;
    int ceiling;
    int64_t most_work;
    struct lazy_search search;
    struct track track;
    int track_capacity;
    bool gave_up;
};

static void extend_track(struct inquiry *inquiry, enum move move, struct cell to)
{
    struct track *track = &inquiry->track;
    int index = 0;
    while (inquiry->problem->model->moves[index] != move)
        index++;
    track->moves =
        grow(track->moves, &inquiry->track_capacity, track->count + 1, sizeof *track->moves);
    track->moves[track->count++] = (struct track_move){index, to};
}

/* The way as it is up to one of its moves, then a pause, and then the rest with any waits. */
static void lay_track(struct inquiry *inquiry, int paused, int pause)
{
    const struct solution *solution = inquiry->solution;
    const struct world *start = inquiry->problem->start;
    inquiry->track.count = 0;
    for (int i = 0; i < solution->count; i++) {
        const int waits = i > paused ? 0 : solution_wait(solution, i, start->tick, start->beat);
        for (int wait = 0; wait < waits + (i == paused ? pause : 0); wait++)
            extend_track(inquiry, MOVE_WAIT, solution->moves[i].from);
        if (i == paused)
            inquiry->track.fixed = inquiry->track.count;
        extend_track(inquiry, solution->moves[i].move, solution->moves[i].to);
    }
}

static bool allows_pause(struct inquiry *inquiry, int move, int beats)
{
    enum { GREEDY = 8 * UNWEIGHTED, SLICE = 1000000 };
    const struct problem *problem = inquiry->problem;
    lay_track(inquiry, move, beats);
    lazy_restart(&inquiry->search,
                 (struct tactics){GREEDY, .ceiling = inquiry->ceiling, .track = &inquiry->track});
    while (!inquiry->search.ended && !inquiry->gave_up) {
        lazy_continue(&inquiry->search, SLICE);
        inquiry->gave_up = problem->ledger.status != GOING ||
                           problem->ledger.work > inquiry->most_work ||
                           problem_bytes(problem) + lazy_bytes(&inquiry->search) >
                               most_bytes_for(problem->options) ||
                           task_abandoned();
    }
    return !inquiry->gave_up && inquiry->search.ended->status == WAY_FOUND;
}

/* The longest pause, from `least` beats up to `most`, that every move allows. */
static struct spare tightest(struct inquiry *inquiry, int least, int most)
{
    struct spare spare = {0};
    for (int move = 0; move < inquiry->solution->count && most > least; move++) {
        /* The player may wait where it likes, so a pause that is allowed implies any shorter. */
        for (int allowed = least, tried = most; allowed < most; tried = (allowed + most + 1) / 2) {
            if (allows_pause(inquiry, move, tried)) {
                allowed = tried;
            } else {
                most = tried - 1;
                spare.move = move;
            }
        }
    }
    spare.at_least = inquiry->gave_up;
    spare.ticks = (inquiry->gave_up ? least : most) * inquiry->problem->start->beat;
    return spare;
}

/* Short pauses are tried first, so that there is something to say if the effort runs out. */
static struct spare inquire(struct problem *problem, const struct solution *solution, int end_tick,
                            int64_t most_work)
{
    enum { PATIENCE = 2 * TICKS_PER_MINUTE }; /* how much later than the way it may end */
    const struct outwit_options *options = problem->options;
    const int beat = problem->start->beat, ample = divide_up(AMPLE_SPARE, beat);
    const int last = options->has_last_tick ? options->last_tick
                                            : min_int(end_tick, MAX_TICKS - PATIENCE) + PATIENCE;
    struct inquiry inquiry = {problem, solution, last + 1, most_work,
                              .search = {problem, .adding = ADD_FIRST}};
    struct spare spare = {NO_TICK, 0, false};
    for (int least = 0; least < ample && spare.ticks == NO_TICK;) {
        const int most = min_int(6 * least + 1, ample);
        const struct spare found = tightest(&inquiry, least, most);
        if (found.ticks < most * beat)
            spare = found;
        least = most;
    }
    lazy_free(&inquiry.search);
    free(inquiry.track.moves);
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
        spare = inquire(problem, solution, end_tick, most_work);
    }
    return spare;
}
