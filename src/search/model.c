#include "search/model.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/pool.h"
#include "sim/state.h"
#include "sim/tick.h"

#include <string.h>

enum { LOOKUP_WORK = 20, SIMULATION_WORK = 700, TICK_WORK = 40, AGENT_TICK_WORK = 15 };
enum { RULE_TICK_WORK = 130, CALL_WORK = 600, WORD_WORK = 4 };

/* In the table of loners' beats, a record is kept plus 1, and a catch as CAUGHT_AT less its ticks.
 */
enum { LONER_UNKNOWN = 0, LONER_ASKED = -1, CAUGHT_AT = -2 };

struct beat_request {
    int situation, move;
    uint32_t loner, context;

    struct beat beat;
    bool failed;
    int thread, written; /* where its state was written */
};

/* Each thread's own. */
struct simulator {
    struct world *world;
    struct words words;

    int64_t work;
};

static int add_situation(struct model *model, const uint32_t *words)
{
    const int situation = keep_situation(&model->packing, words);
    if (situation == model->situation_count) {
        const size_t size = sizeof *model->steps * model->move_count;
        model->steps =
            grow(model->steps, &model->situation_capacity, ++model->situation_count, size);
        memset(&model->steps[(size_t)situation * model->move_count], 0, size);
    }
    return situation;
}

static struct simulator *simulator_of(struct model *model)
{
    struct simulator **simulator = &model->simulators[pool_thread()];
    if (!*simulator) {
        *simulator = allocate_aligned(1, sizeof **simulator);
        (*simulator)->world = world_clone(model->packing.start);
    }
    return *simulator;
}

struct model *model_create(const struct world *start, struct model_terms terms,
                           struct ledger *ledger)
{
    struct model *model = allocate(1, sizeof *model);
    struct packing *packing = &model->packing;
    model->ledger = ledger;
    model->terms = terms;
    model->move_count = game_moves(start->demo, model->moves);
    while (model->moves[model->wait] != MOVE_WAIT)
        model->wait++;
    packing->start = start;
    struct simulator *simulator = simulator_of(model);
    struct world *world = simulator->world;
    packing->plan = terms.quiet ? ledger->quiet_plan : ledger->plan;

    forget_details(world);
    write_situation(packing, world, &simulator->words);
    add_situation(model, simulator->words.items);
    for (int h = 0; h < world->herd_count; h++) {
        for (int i = 0; packing->plan.role[h] == ROLE_LONER && i < world->herds[h].count; i++) {
            const int known = packing->records.count;
            simulator->words.count = 0;
            write_record(packing, &world->herds[h], i, &simulator->words);
            if (keep_record(packing, simulator->words.items) == known)
                *words_extend(&model->loners, 1) = known;
        }
    }
    simulator->words.count = 0;
    return model;
}

void model_destroy(struct model *model)
{
    if (!model)
        return;
    for (int t = 0; t < MAX_THREADS; t++) {
        if (!model->simulators[t])
            continue;
        world_destroy(model->simulators[t]->world);
        free(model->simulators[t]->words.items);
        free(model->simulators[t]);
    }
    packing_free(&model->packing);
    pair_map_free(&model->loner_beats);
    pair_map_free(&model->standing_times);
    free(model->loners.items);
    free(model->steps);
    free(model->requests);
    free(model);
}

size_t model_bytes(const struct model *model)
{
    return packing_bytes(&model->packing) + pair_map_bytes(&model->loner_beats) +
           pair_map_bytes(&model->standing_times) +
           sizeof *model->steps * model->situation_count * model->move_count;
}

static int64_t tick_work(const struct world *world)
{
    int64_t work = TICK_WORK + (int64_t)AGENT_TICK_WORK * world_agent_count(world);
    for (int p = 0; p < world->population_count; p++)
        work += world->populations[p].behaviour->source ? RULE_TICK_WORK : 0;
    return work;
}

/* It is false if a rule failed or the task was abandoned. */
static bool play_beat(const struct model *model, struct simulator *simulator,
                      struct beat_request *request)
{
    static const uint8_t ends[] = {
        [PLAYING] = BEAT_PLAYED, [CAUGHT] = BEAT_CAUGHT, [WON] = BEAT_WON};
    struct world *world = simulator->world;
    const enum move move = model->moves[request->move];
    const bool alone = request->loner != NOBODY;
    struct input input;
    if (move != MOVE_WAIT && !game_input_for(world, move, &input)) {
        request->beat.end = BEAT_REFUSED;
        return true;
    }
    if (!game_play(world, move))
        return false;
    const int ticks = alone || model->packing.plan.has_shared ? world->beat : 0;
    for (struct beat *beat = &request->beat;; beat->ticks++) {
        beat->end = ends[outcome_for(world, model->terms.hiding || alone)];
        if (beat->end != BEAT_PLAYED || beat->ticks == ticks)
            return true;
        simulator->work += tick_work(world);
        if (!world_step(world, NULL))
            return false;
    }
}

static void simulate(const struct model *model, struct simulator *simulator,
                     struct beat_request *request)
{
    const struct packing *packing = &model->packing;
    struct world *world = simulator->world;
    const bool alone = request->loner != NOBODY;
    load_situation(packing, request->situation, !alone, world);
    if (alone)
        load_record(packing, (int)request->loner, world);
    world->calls = 0;
    request->beat = (struct beat){0};
    request->failed = !play_beat(model, simulator, request);
    request->thread = pool_thread();
    request->written = simulator->words.count;

    if (request->failed || request->beat.end != BEAT_PLAYED) {
        request->beat.next = player_word(packing, world);
    } else if (alone) {
        const uint32_t *record = interned(&packing->records, (int)request->loner);
        const struct herd *herd = &world->herds[record[RECORD_HERD]];
        forget_details(world);
        if (herd->count > 0)
            write_record(packing, herd, 0, &simulator->words);
        else
            request->beat.next = NOBODY;
    } else {
        forget_details(world);
        write_situation(packing, world, &simulator->words);
    }
    simulator->work += SIMULATION_WORK + CALL_WORK * world->calls +
                       (int64_t)WORD_WORK * (simulator->words.count - request->written);
}

static void simulate_range(void *context, int first, int end)
{
    struct model *model = context;
    struct simulator *simulator = simulator_of(model);
    for (int i = first; i < end; i++)
        simulate(model, simulator, &model->requests[i]);
}

static void remember(struct model *model, const struct beat_request *request)
{
    const uint32_t *words = model->simulators[request->thread]->words.items;
    struct beat beat = request->beat;
    if (request->loner == NOBODY) {
        if (beat.end == BEAT_PLAYED)
            beat.next = add_situation(model, words + request->written);
        model->steps[(size_t)request->situation * model->move_count + request->move] = beat;
        return;
    }
    if (beat.end == BEAT_PLAYED && beat.next != NOBODY)
        beat.next = keep_record(&model->packing, words + request->written);
    *pair_map_at(&model->loner_beats, request->context, request->loner) =
        beat.end == BEAT_PLAYED ? (int32_t)beat.next + 1 : CAUGHT_AT - beat.ticks;
}

static void review_simulators(struct model *model)
{
    for (int t = 0; t <= pool_started(); t++) {
        struct simulator *simulator = model->simulators[t];
        if (!simulator)
            continue;
        ledger_review(model->ledger, simulator->world);
        model->ledger->work += simulator->work;
        simulator->work = simulator->words.count = 0;
    }
}

bool model_simulate(struct model *model)
{
    enum { REQUESTS_PER_RANGE = 8 };
    struct ledger *ledger = model->ledger;
    const int count = model->request_count;
    model->request_count = 0;
    if (ledger->status != GOING)
        return false;
    if (!pool_for(count, REQUESTS_PER_RANGE, simulate_range, model))
        ledger->status = ABANDONED;
    review_simulators(model);
    for (int i = 0; i < count && ledger->status == GOING; i++) {
        if (!model->requests[i].failed) {
            remember(model, &model->requests[i]);
            continue;
        }
        /* Its thread has gone on to others, so it is made to fail again. */
        simulate_range(model, i, i + 1);
        ledger_note_failure(ledger, simulator_of(model)->world);
    }
    return ledger->status == GOING;
}

static void ask(struct model *model, struct beat_request request)
{
    model->requests =
        grow(model->requests, &model->request_capacity, model->request_count + 1, sizeof request);
    model->requests[model->request_count++] = request;
}

struct beat model_step(struct model *model, int situation, int move)
{
    struct beat *step = &model->steps[(size_t)situation * model->move_count + move];
    if (step->end == BEAT_UNKNOWN) {
        step->end = BEAT_ASKED;
        ask(model, (struct beat_request){situation, move, .loner = NOBODY});
    }
    return *step;
}

/* All that a loner's beat depends on, beyond its own state. */
static uint32_t context_of(const struct model *model, struct beat step)
{
    return step.end == BEAT_PLAYED ? situation_player(&model->packing, (int)step.next) : step.next;
}

struct beat model_beat(struct model *model, int situation, int move, const uint32_t *loners,
                       int count, uint32_t *next)
{
    struct beat step = model_step(model, situation, move);
    if (step.end < BEAT_CAUGHT)
        return step;
    const uint32_t context = context_of(model, step);
    const int last = step.end == BEAT_PLAYED ? INT32_MAX : step.ticks;
    bool known = true;
    for (int i = 0; i < count; i++) {
        const int32_t value = loners[i] == NOBODY
                                  ? NOBODY + 1
                                  : pair_map_get(&model->loner_beats, context, loners[i]);
        model->ledger->work += LOOKUP_WORK;
        if (value <= CAUGHT_AT && CAUGHT_AT - value <= last)
            return (struct beat){.ticks = (uint16_t)(CAUGHT_AT - value), .end = BEAT_CAUGHT};
        known &= value != LONER_UNKNOWN && value != LONER_ASKED;
        next[i] = (uint32_t)value - 1;
    }
    for (int i = 0; !known && i < count; i++) {
        if (next[i] + 1 != LONER_UNKNOWN)
            continue;
        int32_t *value = pair_map_at(&model->loner_beats, context, loners[i]);
        if (*value == LONER_UNKNOWN)
            ask(model, (struct beat_request){situation, move, loners[i], .context = context});
        *value = LONER_ASKED;
    }
    return known ? step : (struct beat){.end = BEAT_ASKED};
}

int model_standing_time(struct model *model, int situation, int move, uint32_t loner, int enough)
{
    enum { NOT_KNOWN = 0, ON_THIS_WAIT = -1 }; /* other times are kept plus 1 */
    const int beat_ticks = model->packing.start->beat;
    struct words passed = {0}; /* a situation and a record for each beat */
    int64_t ticks = 0, left = NO_TICK;
    for (; left == NO_TICK && ticks <= enough; move = model->wait) {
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
        int32_t *time = pair_map_at(&model->standing_times, situation, loner);
        model->ledger->work += 3 * (int64_t)LOOKUP_WORK;
        if (*time != NOT_KNOWN) {
            left = *time == ON_THIS_WAIT || *time == FOR_EVER ? FOR_EVER : *time - 1;
        } else {
            *time = ON_THIS_WAIT;
            memcpy(words_extend(&passed, 2), (uint32_t[]){situation, loner}, 2 * sizeof loner);
        }
    }
    for (int i = 0; i < passed.count; i += 2) {
        const int64_t time = ticks + left - (int64_t)(i / 2 + 1) * beat_ticks;
        *pair_map_at(&model->standing_times, passed.items[i], passed.items[i + 1]) =
            left == NO_TICK    ? NOT_KNOWN
            : left == FOR_EVER ? FOR_EVER
                               : (int32_t)time + 1;
    }
    free(passed.items);
    return left == FOR_EVER ? FOR_EVER : (int)(left == NO_TICK ? ticks : ticks + left);
}
