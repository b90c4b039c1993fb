#include "search/problem.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/numbers.h"

/* The last step is made on a beat, and ends the way at once. */
static struct estimate estimate_steps(const struct problem *problem, struct cell cell, int taken)
{
    if (!problem->routes.depth)
        return (struct estimate){taken * problem->start->beat, taken * problem->start->beat};
    const int steps = flood_length(&problem->routes, &problem->start->map, cell);
    const int64_t ticks = (int64_t)max_int(taken + steps - 1, 0) * problem->start->beat;
    const int least = steps == NO_ROUTE ? NEVER : ticks < MAX_TICKS ? (int)ticks : MAX_TICKS;
    return (struct estimate){least, least};
}

static struct cell player_in(const struct problem *problem, int situation)
{
    return player_cell(situation_player(&problem->model->packing, situation));
}

struct estimate problem_estimate(struct problem *problem, int situation)
{
    return estimate_steps(problem, player_in(problem, situation), 0);
}

bool problem_estimate_move(struct problem *problem, int situation, int move,
                           struct estimate *estimate)
{
    const struct cell from = player_in(problem, situation),
                      step = move_step(problem->model->moves[move]);
    *estimate = estimate_steps(problem, (struct cell){from.x + step.x, from.y + step.y}, 1);
    return true;
}

/* A sum, so that their order does not matter. */
static uint32_t hash_near(const struct packing *packing, struct cell player,
                          const uint32_t *records, int count)
{
    enum { NEAR = 4 };
    uint32_t sum = 0;
    for (int i = 0; i < count; i++) {
        const struct cell cell = record_cell(packing, (int)records[i]);
        if (cell_gap(cell, player) <= NEAR)
            sum += (uint32_t)hash_add((uint64_t)cell.x << 32, cell.y);
    }
    return sum;
}

uint32_t problem_likeness(struct problem *problem, int situation, const uint32_t *loners, int count)
{
    const struct packing *packing = &problem->model->packing;
    const struct cell player = player_in(problem, situation);
    uint32_t likeness = hash_near(packing, player, loners, count);
    for (int h = 0; h < problem->start->herd_count; h++) {
        const uint32_t *records = NULL;
        const int agents = situation_herd(packing, situation, h, &records);
        likeness += hash_near(packing, player, records, agents);
    }
    return likeness;
}

int problem_hide(struct problem *problem, int situation, int move, int tick, const uint32_t *loners,
                 int count)
{
    /* Where the tick matters nothing comes round again, nor may it where a field counts on. */
    enum { MINUTE = 60 * TICKS_PER_SECOND, LONGEST_WAIT = 10 * MINUTE };
    struct model *model = problem->model;
    const int enough =
        problem->options->has_last_tick
            ? problem->options->last_tick - tick
            : min_int(model->packing.plan.any_timed ? MINUTE : LONGEST_WAIT, MAX_TICKS - tick);
    int least = FOR_EVER;
    for (int i = 0; i < max_int(count, 1) && least > enough; i++)
        least = min_int(least, model_standing_time(model, situation, move,
                                                   count > 0 ? loners[i] : NOBODY, enough));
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
