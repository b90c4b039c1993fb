#include "search/problem.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

void problem_begin_model(struct problem *problem)
{
    model_destroy(problem->model);
    pair_map_free(&problem->standing_times);
    ledger_begin(&problem->ledger, problem->start);
    problem->model = model_create(&problem->ledger, problem->options);
}

size_t problem_bytes(const struct problem *problem)
{
    return model_bytes(problem->model) + estimator_bytes(&problem->estimator) +
           pair_map_bytes(&problem->standing_times);
}

void problem_free(struct problem *problem)
{
    model_destroy(problem->model);
    estimator_free(&problem->estimator);
    pair_map_free(&problem->standing_times);
}

/*
 * The ticks until a player who makes a move and then stands still is caught, by the situation or by
 * one loner. It is FOR_EVER if that comes round again, and it stops counting once past `enough`.
 */
static int standing_time(struct problem *problem, int situation, int move, uint32_t loner,
                         int enough)
{
    enum { STANDING_WORK = 100 };
    enum { NOT_KNOWN = 0, ON_THIS_WAIT = -1 }; /* other times are kept plus 1 */
    struct model *model = problem->model;
    const int beat_ticks = model->packing.start->beat;
    struct words passed = {0}; /* a situation and a record for each beat */
    int64_t ticks = 0, left = NO_TICK;
    for (; left == NO_TICK && ticks <= enough; move = MOVE_WAIT) {
        uint32_t next = NOBODY;
        struct beat beat;
        do
            beat = model_beat(model, situation, move, &loner, 1, &next);
        while (beat.end == BEAT_ASKED && model_simulate(model));
        if (beat.end != BEAT_PLAYED) {
            left = beat.ticks;
            break;
        }
        ticks += beat_ticks;
        situation = (int)beat.next;
        loner = next;
        int32_t *time = pair_map_at(&problem->standing_times, situation, loner);
        model->ledger->work += STANDING_WORK;
        if (*time != NOT_KNOWN) {
            left = *time == ON_THIS_WAIT || *time == FOR_EVER ? FOR_EVER : *time - 1;
        } else {
            *time = ON_THIS_WAIT;
            memcpy(words_extend(&passed, 2), (uint32_t[]){situation, loner}, 2 * sizeof loner);
        }
    }
    for (int i = 0; i < passed.count; i += 2) {
        const int64_t time = ticks + left - (int64_t)(i / 2 + 1) * beat_ticks;
        *pair_map_at(&problem->standing_times, passed.items[i], passed.items[i + 1]) =
            left == NO_TICK    ? NOT_KNOWN
            : left == FOR_EVER ? FOR_EVER
                               : (int32_t)time + 1;
    }
    free(passed.items);
    return left == FOR_EVER ? FOR_EVER : (int)(left == NO_TICK ? ticks : ticks + left);
}

int problem_hide(struct problem *problem, int situation, int move, int tick, const uint32_t *loners,
                 int count)
{
    /* Where the tick matters nothing comes round again, nor may it where a field counts on. */
    const int longest = (plan_is_timed(&problem->model->packing.plan) ? 1 : 10) * TICKS_PER_MINUTE;
    const int enough = problem->options->has_last_tick ? problem->options->last_tick - tick
                                                       : min_int(longest, MAX_TICKS - tick);
    int least = FOR_EVER;
    for (int i = 0; i < max_int(count, 1) && least > enough; i++)
        least = min_int(
            least, standing_time(problem, situation, move, count > 0 ? loners[i] : NOBODY, enough));
    return least == FOR_EVER ? FOR_EVER : least > enough ? tick + enough : NO_TICK;
}

int problem_find_catchers(struct problem *problem, struct way *way, uint32_t *catchers, int most)
{
    struct model *model = problem->model;
    const int count = model->loners.count, played = way->moves.count - problem->options->hide;
    uint32_t *loners = duplicate(model->loners.items, count, sizeof *loners), next;
    int found = 0, situation = 0;
    for (int m = 0; m < played && found < most; m++) {
        const int move = way->moves.items[m];
        for (int i = 0; i < count; i++)
            model_beat(model, situation, move, &loners[i], 1, &next);
        if (model->request_count > 0 && !model_simulate(model))
            most = 0;
        for (int i = 0; i < count && found < most; i++) {
            const bool catches =
                model_beat(model, situation, move, &loners[i], 1, &next).end == BEAT_CAUGHT;
            loners[i] = catches ? NOBODY : next;
            if (catches)
                catchers[found++] = model->loners.items[i];
        }
        situation = (int)model_step(model, situation, move).next;
    }
    for (int i = 0; problem->options->hide && i < count && found < most; i++) {
        const int until =
            problem_hide(problem, situation, way->moves.items[played], way->ticks, &loners[i], 1);
        if (until == NO_TICK)
            catchers[found++] = model->loners.items[i];
        else
            way->safe_until = min_int(way->safe_until, until);
    }
    free(loners);
    return found;
}
