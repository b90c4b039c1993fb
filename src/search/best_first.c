/*
 * A state is the world on a beat, before the player moves. A node makes only those moves that cost
 * no more than its own place in the queue, and is queued again for the rest, so that a clear run is
 * found without a look to either side.
 */
#include "search/best_first.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

enum { EXPANSION_WORK = 150, STATE_WORK = 200 };

/*
 * A state is its situation, these if they are needed, and its loners' records, rising. The beat
 * counts only when lasting until the last tick would do, for then an earlier arrival is not always
 * the better.
 */
enum { MARK_STAGE, MARK_BEAT, MARKS };

enum { NO_NODE = -1, TRIED_HIDING = 1 << MAX_MOVES };

struct search_node {
    int parent, beats;
    unsigned move : 5;              /* from the parent */
    unsigned tried : MAX_MOVES + 1; /* a bit for each move */
};

/* A state that has been made, and awaits its place. Its words follow. */
struct successor {
    struct search_node node;
    uint32_t hash, length;
};

enum { SUCCESSOR_WORDS = sizeof(struct successor) / sizeof(uint32_t) };

/* A state, as it is expanded. */
struct parent {
    int node, beats, situation, stage;
    const uint32_t *loners;
    int loner_count;
};

static int count_marks(const struct best_first *search)
{
    const struct outwit_options *options = search->problem->options;
    return search->tactics.track || (options->hide && options->has_last_tick) ? MARKS : 0;
}

static struct parent parent_in(const struct best_first *search, const uint32_t *state,
                               size_t length)
{
    const int marks = count_marks(search);
    return (struct parent){.situation = (int)state[0],
                           .stage = marks ? (int)state[1 + MARK_STAGE] : 0,
                           .loners = state + 1 + marks,
                           .loner_count = (int)length - 1 - marks};
}

static int64_t tick_of(const struct best_first *search, int beats)
{
    const struct world *start = search->problem->start;
    return start->tick + (int64_t)beats * start->beat;
}

/* `moved` is the ticks of the estimate that a move about to be made will take. */
static int64_t cost_of(const struct best_first *search, int beats, struct estimate estimate,
                       int moved)
{
    const int weight = search->tactics.weight;
    const int left = (weight == UNWEIGHTED ? estimate.least : estimate.guess) - moved;
    return UNWEIGHTED * (tick_of(search, beats) + moved) + (int64_t)weight * left;
}

static struct estimate estimate_track(const struct best_first *search, int moves_left)
{
    return (struct estimate){0, max_int(moves_left - 1, 0) * search->problem->start->beat};
}

/* Their order means nothing, and two with the same record stay together for ever. */
static int tidy_loners(uint32_t *loners, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const uint32_t loner = loners[i];
        int at = kept;
        while (at > 0 && loners[at - 1] > loner)
            at--;
        if (loner == NOBODY || (at > 0 && loners[at - 1] == loner))
            continue;
        for (int later = kept++; later > at; later--)
            loners[later] = loners[later - 1];
        loners[at] = loner;
    }
    return kept;
}

/* Room for the loners of one more successor, which is not one until make_successor(). */
static uint32_t *room_for_loners(struct best_first *search, int count)
{
    const int header = SUCCESSOR_WORDS + 1 + count_marks(search);
    uint32_t *words = words_extend(&search->successors, header + count);
    search->successors.count -= header + count;
    return words + header;
}

static void make_successor(struct best_first *search, struct search_node node, int situation,
                           int stage, int loner_count)
{
    struct problem *problem = search->problem;
    const int marks = count_marks(search);
    uint32_t *words = search->successors.items + search->successors.count,
             *state = words + SUCCESSOR_WORDS, *loners = state + 1 + marks;
    state[0] = situation;
    if (marks) {
        state[1 + MARK_STAGE] = stage;
        state[1 + MARK_BEAT] =
            problem->options->hide && problem->options->has_last_tick ? node.beats : 0;
    }
    if (search->tactics.behind > 0)
        estimate_drop_behind(&problem->estimator, situation, search->tactics.behind, loners,
                             loner_count);
    const int length = 1 + marks + tidy_loners(loners, loner_count);
    const struct successor successor = {
        node, intern_prepare(&search->states, state, sizeof *state * length), length};
    memcpy(words, &successor, sizeof successor);
    search->successors.count += SUCCESSOR_WORDS + length;
    problem->ledger.work += STATE_WORK;
}

/* A state that is met sooner than before is searched again. */
static void add_state(struct best_first *search, struct successor successor, const uint32_t *words)
{
    struct problem *problem = search->problem;
    const struct track *track = search->tactics.track;
    const struct parent state = parent_in(search, words, successor.length);
    int32_t *alike = NULL;
    if (search->tactics.width > 0) {
        alike =
            pair_map_at(&search->alike, situation_player(&problem->model->packing, state.situation),
                        estimate_likeness(&problem->estimator, state.situation,
                                          search->tactics.near, state.loners, state.loner_count));
        if (*alike >= search->tactics.width) {
            search->cut_by_width = true;
            return;
        }
    }
    const int known = search->states.count;
    const int number =
        intern_prepared(&search->states, words, sizeof *words * successor.length, successor.hash);
    if (number < known && search->nodes[number].beats <= successor.node.beats)
        return;
    if (alike && number == known)
        ++*alike;
    if (number >= search->node_capacity)
        search->nodes =
            grow(search->nodes, &search->node_capacity, number + 1, sizeof *search->nodes);
    search->nodes[number] = successor.node;
    const struct estimate estimate = track
                                         ? estimate_track(search, track->count - state.stage)
                                         : estimate_situation(&problem->estimator, state.situation);
    open_list_push(&search->open, cost_of(search, successor.node.beats, estimate, 0), number);
}

static void add_successors(struct best_first *search)
{
    struct successor successor;
    for (int at = 0; at < search->successors.count; at += SUCCESSOR_WORDS + (int)successor.length) {
        memcpy(&successor, search->successors.items + at, sizeof successor);
        add_state(search, successor, search->successors.items + at + SUCCESSOR_WORDS);
    }
    search->successors.count = 0;
}

/* The way to a node, and one more move, after which it ends within so many ticks. */
static void finish(struct best_first *search, int node, int move, int ticks)
{
    struct way *way = &search->way;
    moves_add(&way->moves, move);
    for (; search->nodes[node].parent != NO_NODE; node = search->nodes[node].parent)
        moves_add(&way->moves, search->nodes[node].move);
    moves_reverse(&way->moves);
    search->least = way->ticks = (int)tick_of(search, way->moves.count - 1) + ticks;
    search->status = WAY_FOUND;
}

/* The stage of the track after a move, or -1 if it is not allowed. */
static int stage_after(const struct best_first *search, int stage, int move)
{
    const struct track *track = search->tactics.track;
    if (!track)
        return 0;
    if (stage < track->count && move == track->moves[stage].move)
        return stage + 1;
    return stage >= track->fixed && move == MOVE_WAIT ? stage : -1;
}

/* To stop after a wait is no different from stopping before it, except at the start. */
static void try_hiding(struct best_first *search, const struct parent *parent)
{
    struct problem *problem = search->problem;
    const struct track *track = search->tactics.track;
    for (int i = parent->beats > 0; i < problem->model->move_count && search->status == SEARCHING;
         i++) {
        const int move = (MOVE_WAIT + i) % problem->model->move_count;
        if (stage_after(search, parent->stage, move) != (track ? track->count : 0))
            continue;
        search->way.safe_until =
            problem_hide(problem, parent->situation, move, (int)tick_of(search, parent->beats),
                         parent->loners, parent->loner_count);
        if (search->way.safe_until != NO_TICK)
            finish(search, parent->node, move, 0);
    }
}

/* It is false if the model has had to be asked. */
static bool make_move(struct best_first *search, const struct parent *parent, int move, int stage)
{
    struct model *model = search->problem->model;
    const struct track *track = search->tactics.track;
    if (model_step(model, parent->situation, move).end == BEAT_CAUGHT)
        return true;
    const struct beat beat =
        model_beat(model, parent->situation, move, parent->loners, parent->loner_count,
                   room_for_loners(search, parent->loner_count));
    if (beat.end == BEAT_WON &&
        tick_of(search, parent->beats) + beat.ticks < search->tactics.ceiling)
        finish(search, parent->node, move, beat.ticks);
    else if (beat.end == BEAT_WON)
        search->cut_by_ceiling = true;
    if (beat.end != BEAT_PLAYED)
        return beat.end != BEAT_ASKED;
    if (!track || stage == parent->stage ||
        cell_equal(situation_cell(&model->packing, (int)beat.next), track->moves[stage - 1].to))
        make_successor(
            search, (struct search_node){parent->node, parent->beats + 1, (unsigned)move & 31, 0},
            (int)beat.next, stage, parent->loner_count);
    return true;
}

/* It is false if it must be called again, once the model has answered. */
static bool expand(struct best_first *search, int node, int64_t cost)
{
    struct problem *problem = search->problem;
    const struct track *track = search->tactics.track;
    const int beat = problem->start->beat;
    struct parent parent = parent_in(search, interned(&search->states, node),
                                     interned_size(&search->states, node) / sizeof(uint32_t));
    parent.node = node;
    parent.beats = search->nodes[node].beats;
    unsigned tried = search->nodes[node].tried;
    problem->ledger.work += EXPANSION_WORK;
    if (problem->options->hide && !(tried & TRIED_HIDING))
        try_hiding(search, &parent);

    int64_t next_cost = INT64_MAX;
    bool answered = true;
    for (int move = 0; move < problem->model->move_count && search->status == SEARCHING; move++) {
        const int stage = stage_after(search, parent.stage, move);
        struct estimate estimate;
        if (tried >> move & 1 || stage < 0)
            continue;
        if (!estimate_move(&problem->estimator, parent.situation, move, &estimate)) {
            answered = false;
            continue;
        }
        if (track)
            estimate.guess = estimate_track(search, track->count - stage).guess + beat;
        if (tick_of(search, parent.beats) + estimate.least >= search->tactics.ceiling) {
            search->cut_by_ceiling |= estimate.least != NEVER;
            tried |= 1U << move;
            continue;
        }
        const int64_t move_cost = cost_of(search, parent.beats, estimate, beat);
        if (move_cost > cost)
            next_cost = move_cost < next_cost ? move_cost : next_cost;
        else if (make_move(search, &parent, move, stage))
            tried |= 1U << move;
        else
            answered = false;
    }
    search->nodes[node].tried = (tried | TRIED_HIDING) & (2 * TRIED_HIDING - 1);
    if (answered && next_cost < INT64_MAX)
        open_list_push(&search->open, next_cost, node);
    return answered;
}

/*
 * Batches let the model use all threads. They grow slowly, so as not to blunt a search that is
 * heading straight for the end, and never depend on how many threads there are.
 */
static void expand_batch(struct best_first *search)
{
    enum { STATES_PER_PLACE = 256, LARGEST_BATCH = 512 };
    struct words *batch = &search->batch;
    const int64_t cost = open_list_least(&search->open);
    open_list_take(&search->open,
                   clamp_int(search->states.count / STATES_PER_PLACE, 1, LARGEST_BATCH), batch);
    for (int i = 0; i < batch->count; i++) {
        __builtin_prefetch(&search->nodes[batch->items[i]]);
        __builtin_prefetch(interned(&search->states, (int)batch->items[i]));
    }
    do {
        int waiting = 0;
        for (int i = 0; i < batch->count && search->status == SEARCHING; i++)
            if (!expand(search, (int)batch->items[i], cost))
                batch->items[waiting++] = batch->items[i];
        batch->count = waiting;
    } while (batch->count > 0 && model_simulate(search->problem->model));
    add_successors(search);
}

void best_first_continue(struct best_first *search, int64_t work)
{
    const struct ledger *ledger = &search->problem->ledger;
    const int64_t began = ledger->work;
    while (search->status == SEARCHING && ledger->status == GOING && ledger->work - began <= work) {
        if (search->open.count == 0)
            search->status = EXHAUSTED;
        else
            expand_batch(search);
    }
    if (search->status == SEARCHING && search->open.count > 0)
        search->least = (int)(open_list_least(&search->open) / search->tactics.weight);
    search->work += ledger->work - began;
}

void best_first_begin(struct best_first *search, struct problem *problem, struct tactics tactics,
                      struct words loners)
{
    *search = (struct best_first){problem, tactics, loners, .way.safe_until = FOR_EVER};
    uint32_t *start = room_for_loners(search, loners.count);
    for (int i = 0; i < loners.count; i++)
        start[i] = loners.items[i];
    make_successor(search, (struct search_node){.parent = NO_NODE}, 0, 0, loners.count);
    add_successors(search);
}

size_t best_first_bytes(const struct best_first *search)
{
    return intern_set_bytes(&search->states) + sizeof *search->nodes * search->states.count +
           sizeof(uint32_t) * search->open.node_count + pair_map_bytes(&search->alike);
}

void best_first_drop_states(struct best_first *search)
{
    intern_set_free(&search->states);
    pair_map_free(&search->alike);
    free(search->nodes);
    open_list_free(&search->open);
    search->states = (struct intern_set){0};
    search->nodes = NULL;
}

void best_first_free(struct best_first *search)
{
    best_first_drop_states(search);
    moves_free(&search->way.moves);
    free(search->loners.items);
    free(search->batch.items);
    free(search->successors.items);
    *search = (struct best_first){0};
}
