#include "search/polish.h"

#include <string.h>

/* Whether the way still ends as it did, with nobody to spoil it. */
static bool holds(struct problem *problem, struct way *way)
{
    struct model *model = problem->model;
    const int last = way->moves.count - 1,
              last_tick = problem->start->tick + last * problem->start->beat;
    int situation = 0;
    struct beat step = {.end = BEAT_PLAYED};
    for (int i = 0; i <= last; i++) {
        if (step.end != BEAT_PLAYED)
            return false;
        situation = (int)step.next;
        do
            step = model_step(model, situation, way->moves.items[i]);
        while (step.end == BEAT_ASKED && model_simulate(model));
    }
    if (problem->options->hide)
        way->safe_until =
            problem_hide(problem, situation, way->moves.items[last], last_tick, NULL, 0);
    uint32_t catcher;
    return (problem->options->hide
                ? way->safe_until != NO_TICK
                : step.end == BEAT_WON && last_tick + step.ticks == way->ticks) &&
           problem_find_catchers(problem, way, &catcher, 1) == 0 && problem->ledger.status == GOING;
}

bool polish(struct problem *problem, struct way *way)
{
    enum { LONGEST_ROUND = 12, MOST_WORK = 100000000 };
    const struct model *model = problem->model;
    const int64_t most_work = problem->ledger.work + MOST_WORK;
    uint8_t *moves = way->moves.items;
    bool changed = false;
    for (int first = 0; first < way->moves.count; first++) {
        struct cell offset = {0, 0};
        for (int length = 1; length <= LONGEST_ROUND && first + length < way->moves.count &&
                             moves[first] != MOVE_WAIT && problem->ledger.work < most_work;
             length++) {
            const struct cell step = move_step(model->moves[moves[first + length - 1]]);
            offset = (struct cell){offset.x + step.x, offset.y + step.y};
            if (offset.x != 0 || offset.y != 0)
                continue;
            uint8_t round[LONGEST_ROUND];
            struct way trial = *way;
            memcpy(round, moves + first, length);
            memset(moves + first, MOVE_WAIT, length);
            if (holds(problem, &trial)) {
                *way = trial;
                changed = true;
            } else {
                memcpy(moves + first, round, length);
            }
        }
    }
    return changed;
}
