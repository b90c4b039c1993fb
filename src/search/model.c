#include "search/model.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/pool.h"
#include "sim/state.h"
#include "sim/tick.h"

#include <string.h>

/* What each thing costs, as work is counted. */
enum {
    LOOKUP_WORK = 20, /* of a loner's beat */
    CORE_WORK = 300,  /* to part a situation from its separable enemies */
    SIMULATION_WORK = 700,
    WORD_WORK = 4, /* of the state that it ends in */
    TICK_WORK = 40,
    RULE_TICK_WORK = 130, /* more, in Lua */
    AGENT_TICK_WORK = 15,
    CROWD_TICK_WORK = 140, /* instead, for an agent that looks at others */
    CALL_WORK = 600,
};

/* Among the loners' beats, a record is kept plus 1, and a catch as CAUGHT_AT less its ticks. */
enum { LONER_UNKNOWN = 0, LONER_ASKED = -1, LONER_JOINT = -2, CAUGHT_AT = -3 };

struct beat_request {
    int situation, move;
    uint32_t loner, context;

    struct beat beat;
    bool failed;
    bool ordinary;       /* the move did nothing but take the player a step */
    int thread, written; /* where its state was written */
};

/* Each thread's own. */
struct simulator {
    struct world *world;
    struct words words;
    struct id_list touched;
    int64_t work;
};

/* Makes room for the steps of a situation that has just been kept, and returns it. */
static int with_steps(struct model *model, int situation)
{
    const size_t size = sizeof *model->steps * model->move_count;
    for (; model->situation_count <= situation; model->situation_count++) {
        model->steps =
            grow(model->steps, &model->situation_capacity, model->situation_count + 1, size);
        memset(&model->steps[(size_t)model->situation_count * model->move_count], 0, size);
    }
    return situation;
}

static struct beat *step_at(const struct model *model, int situation, int move)
{
    return &model->steps[(size_t)situation * model->move_count + move];
}

static struct simulator *simulator_of(struct model *model)
{
    struct simulator **simulator = &model->simulators[pool_thread()];
    if (!*simulator) {
        *simulator = allocate_aligned(1, sizeof **simulator);
        (*simulator)->world = world_clone(model->packing.start);
        (*simulator)->world->touched = &(*simulator)->touched;
    }
    return *simulator;
}

struct model *model_create(struct ledger *ledger, const struct outwit_options *options)
{
    struct model *model = allocate(1, sizeof *model);
    struct packing *packing = &model->packing;
    model->ledger = ledger;
    model->options = options;
    model->move_count = game_moves(ledger->start->demo, model->moves);
    model->touched = allocate(ledger->start->populations->next_id, sizeof *model->touched);
    *packing = (struct packing){ledger->start, .plan = ledger->plan};
    model->ticks = packing_has_shared(packing) ? ledger->start->beat : 0;
    struct simulator *simulator = simulator_of(model);
    struct world *world = simulator->world;
    forget_details(world);
    for (int h = 0; h < world->herd_count; h++) {
        for (int i = 0; has_bit(packing->plan.loners, h) && i < world->herds[h].count; i++) {
            const int known = packing->records.count;
            write_record(packing, &world->herds[h], i, &simulator->words);
            if (keep_record(packing, simulator->words.items) == known)
                *words_extend(&model->loners, 1) = known;
            simulator->words.count = 0;
        }
        model->loners_have_touch |= has_bit(packing->plan.loners | packing->plan.separable, h) &&
                                    world->herds[h].kind->has_touch;
    }
    write_situation(packing, world, &simulator->words);
    with_steps(model, keep_situation(packing, simulator->words.items));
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
        free(model->simulators[t]->touched.id);
        free(model->simulators[t]);
    }
    packing_free(&model->packing);
    pair_map_free(&model->loner_beats);
    free(model->parted.items);
    free(model->parted_next.items);
    free(model->loners.items);
    free(model->steps);
    free(model->touched);
    free(model->requests);
    free(model);
}

size_t model_bytes(const struct model *model)
{
    return packing_bytes(&model->packing) + pair_map_bytes(&model->loner_beats) +
           sizeof *model->steps * model->situation_count * model->move_count;
}

static int64_t tick_work(const struct world *world)
{
    int64_t work = TICK_WORK;
    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++)
        work += (int64_t)herd->count * (herd->population->behaviour->ignores & USES_OTHERS
                                            ? AGENT_TICK_WORK
                                            : CROWD_TICK_WORK);
    return work + (world->populations->behaviour->source ? RULE_TICK_WORK : 0);
}

/* Whether a move that has just been made in a game has done no more than a wait would. */
static bool was_idle(const struct world *world, struct cell from, struct cell facing)
{
    for (int h = 0; h <= world->herd_count; h++)
        if (usage_affects_others(&world->usage[h]) || world->usage[h].catches)
            return false;
    return cell_equal(world->target, from) && cell_equal(world->facing, facing);
}

/* A loner is followed no further than the game goes, as a rule need not work after its end. */
static int ticks_alone(const struct model *model, const struct beat_request *request)
{
    const struct beat *step = step_at(model, request->situation, request->move);
    return step->end == BEAT_PLAYED ? model->packing.start->beat : step->ticks;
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
    const int untouched = simulator->touched.count;
    const struct game *game = demo_game(world->demo);
    const struct cell from = world->target, facing = world->facing;
    if (!game_play(world, move))
        return false;
    if (game && !alone && move != MOVE_WAIT && simulator->touched.count == untouched &&
        was_idle(world, from, facing)) {
        request->beat.end = BEAT_REFUSED;
        return true;
    }
    request->ordinary = simulator->touched.count == untouched && move < MOVE_FIRST_ACTION &&
                        !(game && game->has_move);
    const int ticks = alone ? ticks_alone(model, request) : model->ticks;
    for (struct beat *beat = &request->beat;; beat->ticks++) {
        beat->end = touches_untouchable(model->options, &simulator->touched, untouched)
                        ? BEAT_CAUGHT
                        : ends[outcome_for(world, model->options->hide || alone)];
        if (beat->end != BEAT_PLAYED || beat->ticks == ticks)
            return true;
        simulator->work += tick_work(world);
        if (!world_step(world, NULL))
            return false;
    }
}

/* Plays a game's beat with a clean record of what is used, to learn whether it is joint. */
static bool play_game_beat(const struct model *model, struct simulator *simulator,
                           struct beat_request *request, int own_herd)
{
    const struct world *world = simulator->world;
    struct usage before[MAX_HERDS + 1];
    memcpy(before, world->usage, sizeof *before * (world->herd_count + 1));
    memset(world->usage, 0, sizeof *before * (world->herd_count + 1));
    const bool played = play_beat(model, simulator, request);
    for (int h = 0; h <= world->herd_count; h++) {
        const struct usage *usage = &world->usage[h];
        request->beat.joint |=
            ((usage->herds_seen | usage->herds_changed) & model->packing.plan.separable) ||
            (h == own_herd && has_bit(model->packing.plan.separable, h) &&
             usage_affects_others(usage));
        usage_add(&world->usage[h], &before[h]);
    }
    return played;
}

static void simulate(const struct model *model, struct simulator *simulator,
                     struct beat_request *request)
{
    const struct packing *packing = &model->packing;
    struct world *world = simulator->world;
    const bool alone = request->loner != NOBODY;
    const int h = alone ? record_herd(packing, (int)request->loner) : -1;
    load_situation(packing, request->situation, alone, world);
    if (alone)
        load_record(packing, (int)request->loner, world);
    world->calls = 0;
    request->beat = (struct beat){0};
    request->failed = !(world->usage ? play_game_beat(model, simulator, request, h)
                                     : play_beat(model, simulator, request));
    request->thread = pool_thread();
    request->written = simulator->words.count;

    const bool played = !request->failed && request->beat.end == BEAT_PLAYED;
    if (played && alone) {
        const struct herd *herd = &world->herds[h];
        forget_details(world);
        if (herd->count > 0)
            write_record(packing, herd, 0, &simulator->words);
        else
            request->beat.next = NOBODY;
    } else if (played) {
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

/*
 * After an ordinary move, a loner cannot tell where the player came from. If the beat ends the
 * game, a loner's catch cannot be told from another's, so that context is the beat's own.
 */
static uint32_t context_of(struct model *model, const struct beat_request *request)
{
    struct packing *packing = &model->packing;
    const uint32_t player = situation_player(packing, request->situation);
    const enum move move = model->moves[request->move];
    const struct cell from = player_cell(player), step = move_step(move);
    if (request->beat.end != BEAT_PLAYED)
        return keep_context(packing, request->situation, request->situation, MAX_MOVES + move);
    if (!request->ordinary || move == MOVE_WAIT || model->loners_have_touch)
        return keep_context(packing, request->situation, player, move);
    return keep_context(packing, request->situation,
                        player_word(packing, (struct cell){from.x + step.x, from.y + step.y}, step),
                        MOVE_WAIT);
}

static void remember(struct model *model, const struct beat_request *request)
{
    const uint32_t *words = model->simulators[request->thread]->words.items;
    struct beat beat = request->beat;
    if (request->loner == NOBODY) {
        if (beat.end == BEAT_PLAYED)
            beat.next =
                with_steps(model, keep_situation(&model->packing, words + request->written));
        if (beat.end != BEAT_REFUSED && (model->loners.count > 0 || model->packing.plan.separable))
            beat.context = context_of(model, request);
        *step_at(model, request->situation, request->move) = beat;
        return;
    }
    if (beat.end == BEAT_PLAYED && beat.next != NOBODY)
        beat.next = keep_record(&model->packing, words + request->written);
    *pair_map_at(&model->loner_beats, request->context, request->loner) =
        beat.joint && has_bit(model->packing.plan.separable,
                              record_herd(&model->packing, (int)request->loner))
            ? LONER_JOINT
        : beat.end == BEAT_PLAYED ? (int32_t)beat.next + 1
                                  : CAUGHT_AT - beat.ticks;
}

void note_touches(bool *flags, const struct world *start, struct id_list *touches)
{
    for (int i = 0; i < touches->count; i++)
        if (touches->id[i] < start->populations->next_id)
            flags[touches->id[i]] = true;
    touches->count = 0;
}

static void review_simulators(struct model *model)
{
    for (int t = 0; t <= pool_started(); t++) {
        struct simulator *simulator = model->simulators[t];
        if (!simulator)
            continue;
        ledger_review(model->ledger, simulator->world);
        model->ledger->work += simulator->work;
        note_touches(model->touched, model->packing.start, &simulator->touched);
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
        /* A call may have failed only for want of an enemy that was simulated apart. */
        if (ledger_keep_together(ledger))
            break;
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

static struct beat simulated_step(struct model *model, int situation, int move)
{
    struct beat *step = step_at(model, situation, move);
    if (step->end == BEAT_UNKNOWN) {
        step->end = BEAT_ASKED;
        ask(model, (struct beat_request){situation, move, .loner = NOBODY});
    }
    return *step;
}

static void ask_of_loner(struct model *model, int situation, int move, uint32_t loner,
                         uint32_t context)
{
    int32_t *value = pair_map_at(&model->loner_beats, context, loner);
    if (*value != LONER_UNKNOWN)
        return;
    *value = LONER_ASKED;
    ask(model, (struct beat_request){situation, move, loner, .context = context});
}

/*
 * Puts a beat together from those of the core and of each separable enemy. It is BEAT_UNKNOWN if
 * any of them affects another, and the whole must be simulated.
 */
static struct beat composed_step(struct model *model, int core, int move)
{
    struct beat step = simulated_step(model, core, move);
    if (step.end != BEAT_PLAYED || step.joint)
        return step.end == BEAT_ASKED || (step.end == BEAT_REFUSED && !step.joint)
                   ? step
                   : (struct beat){0};
    bool known = true;
    model->parted_next.count = 0;
    for (int i = 0; i < model->parted.count; i++) {
        const int32_t value =
            pair_map_get(&model->loner_beats, step.context, model->parted.items[i]);
        model->ledger->work += LOOKUP_WORK;
        if (value == LONER_JOINT || (value <= CAUGHT_AT && model->options->hide))
            return (struct beat){0};
        if (value == LONER_UNKNOWN)
            ask_of_loner(model, core, move, model->parted.items[i], step.context);
        known &= value != LONER_UNKNOWN && value != LONER_ASKED;
        step.end = value <= CAUGHT_AT ? BEAT_CAUGHT : step.end;
        *words_extend(&model->parted_next, 1) = (uint32_t)value - 1;
    }
    if (known && step.end == BEAT_PLAYED)
        step.next =
            with_steps(model, keep_rejoined(&model->packing, (int)step.next, &model->parted_next));
    return known ? step : (struct beat){.end = BEAT_ASKED};
}

static int core_of(struct model *model, int situation)
{
    if (!model->packing.plan.separable)
        return situation;
    model->ledger->work += CORE_WORK;
    return with_steps(model, keep_core(&model->packing, situation, &model->parted));
}

struct beat model_step(struct model *model, int situation, int move)
{
    const int core = step_at(model, situation, move)->end == BEAT_UNKNOWN
                         ? core_of(model, situation)
                         : situation;
    const struct beat step =
        core == situation ? (struct beat){0} : composed_step(model, core, move);
    if (step.end == BEAT_UNKNOWN)
        return simulated_step(model, situation, move);
    if (step.end != BEAT_ASKED) {
        *step_at(model, situation, move) = step;
        step_at(model, situation, move)->composed = true;
    }
    return step.end == BEAT_ASKED ? step : *step_at(model, situation, move);
}

struct beat model_beat(struct model *model, int situation, int move, const uint32_t *loners,
                       int count, uint32_t *next)
{
    struct beat step = model_step(model, situation, move);
    if (step.end < BEAT_CAUGHT)
        return step;
    const uint32_t context = step.context;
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
    for (int i = 0; !known && i < count; i++)
        if (next[i] + 1 == LONER_UNKNOWN)
            ask_of_loner(model, step.composed ? core_of(model, situation) : situation, move,
                         loners[i], context);
    return known ? step : (struct beat){.end = BEAT_ASKED};
}
