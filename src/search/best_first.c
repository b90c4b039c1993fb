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
 * A state is these, and then its loners' records, rising. It holds the beat only when lasting until
 * the last tick would do, for then an earlier arrival is not always the better.
 */
enum { STATE_SITUATION, STATE_STAGE, STATE_BEAT, STATE_LONERS };

enum { NO_NODE = -1, TRIED_HIDING = 1 << MAX_MOVES };

struct node {
    int parent, beats;
    unsigned move : 5;              /* from the parent */
    unsigned tried : MAX_MOVES + 1; /* a bit for each move */
};

/* The lowest cost comes first, then the nearest to the end, and then the newest. */
struct open_node {
    int64_t cost;
    int left, node;
};

static bool comes_before(struct open_node a, struct open_node b)
{
    return a.cost != b.cost   ? a.cost < b.cost
           : a.left != b.left ? a.left < b.left
                              : a.node > b.node;
}

static void push(struct best_first *search, struct open_node entry)
{
    if (search->open_count == search->open_capacity)
        search->open =
            grow(search->open, &search->open_capacity, search->open_count + 1, sizeof entry);
    int at = search->open_count++;
    for (; at > 0 && comes_before(entry, search->open[(at - 1) / 2]); at = (at - 1) / 2)
        search->open[at] = search->open[(at - 1) / 2];
    search->open[at] = entry;
}

static struct open_node pop(struct best_first *search)
{
    struct open_node *open = search->open;
    const struct open_node first = open[0], last = open[--search->open_count];
    int at = 0;
    for (int child; (child = 2 * at + 1) < search->open_count; at = child) {
        child += child + 1 < search->open_count && comes_before(open[child + 1], open[child]);
        if (!comes_before(open[child], last))
            break;
        open[at] = open[child];
    }
    open[at] = last;
    return first;
}

static int64_t tick_of(const struct best_first *search, int beats)
{
    const struct world *start = search->problem->start;
    return start->tick + (int64_t)beats * start->beat;
}

/* `moved` is the ticks of the estimate that a move about to be made will take. */
static struct open_node entry_for(const struct best_first *search, int node,
                                  struct estimate estimate, int moved)
{
    const int weight = search->tactics.weight;
    const int left = (weight == UNWEIGHTED ? estimate.least : estimate.guess) - moved;
    const int64_t tick = tick_of(search, search->nodes[node].beats) + moved;
    return (struct open_node){UNWEIGHTED * tick + (int64_t)weight * left, left, node};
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

/* That in `next_state`. A state that is met sooner than before is searched again. */
static void add_state(struct best_first *search, int loner_count, struct node node)
{
    struct problem *problem = search->problem;
    const struct track *track = search->tactics.track;
    uint32_t *state = search->next_state.items, *loners = state + STATE_LONERS;
    const int situation = (int)state[STATE_SITUATION], known = search->states.count;
    loner_count = tidy_loners(loners, loner_count);
    state[STATE_BEAT] = problem->options->hide && problem->options->has_last_tick ? node.beats : 0;
    problem->ledger.work += STATE_WORK;

    int32_t *alike = NULL;
    if (search->tactics.width > 0) {
        alike = pair_map_at(&search->alike, situation_player(&problem->model->packing, situation),
                            problem_likeness(problem, situation, loners, loner_count));
        if (*alike >= search->tactics.width) {
            search->cut_by_width = true;
            return;
        }
    }
    const int number = intern(&search->states, state, sizeof *state * (STATE_LONERS + loner_count));
    if (number < known && search->nodes[number].beats <= node.beats)
        return;
    if (alike && number == known)
        ++*alike;
    if (number >= search->node_capacity)
        search->nodes = grow(search->nodes, &search->node_capacity, number + 1, sizeof node);
    search->nodes[number] = node;
    push(search, entry_for(search, number,
                           track ? estimate_track(search, track->count - (int)state[STATE_STAGE])
                                 : problem_estimate(problem, situation),
                           0));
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
static int stage_after(const struct best_first *search, int move)
{
    const struct track *track = search->tactics.track;
    const int stage = (int)search->state.items[STATE_STAGE];
    if (!track)
        return 0;
    if (stage < track->count && move == track->moves[stage].move)
        return stage + 1;
    return stage >= track->fixed && move == search->problem->model->wait ? stage : -1;
}

/* To stop after a wait is no different from stopping before it, except at the start. */
static void try_hiding(struct best_first *search, int node)
{
    struct problem *problem = search->problem;
    const struct track *track = search->tactics.track;
    const uint32_t *state = search->state.items;
    const int beats = search->nodes[node].beats;
    search->nodes[node].tried |= TRIED_HIDING;
    for (int i = 0; i < problem->model->move_count && search->status == SEARCHING; i++) {
        const int move = (problem->model->wait + i) % problem->model->move_count;
        if ((i == 0 && beats > 0) || stage_after(search, move) != (track ? track->count : 0))
            continue;
        search->way.safe_until =
            problem_hide(problem, (int)state[STATE_SITUATION], move, (int)tick_of(search, beats),
                         state + STATE_LONERS, search->state.count - STATE_LONERS);
        if (search->way.safe_until != NO_TICK)
            finish(search, node, move, 0);
    }
}

/* It is false if the model has had to be asked. */
static bool make_move(struct best_first *search, int node, int move, int stage)
{
    struct model *model = search->problem->model;
    const struct track *track = search->tactics.track;
    const uint32_t *state = search->state.items;
    const int count = search->state.count - STATE_LONERS, situation = (int)state[STATE_SITUATION];
    uint32_t *next = search->next_state.items;
    if (model_step(model, situation, move).end == BEAT_CAUGHT)
        return true;
    const struct beat beat =
        model_beat(model, situation, move, state + STATE_LONERS, count, next + STATE_LONERS);
    const int beats = search->nodes[node].beats;
    if (beat.end == BEAT_WON && tick_of(search, beats) + beat.ticks < search->tactics.ceiling)
        finish(search, node, move, beat.ticks);
    if (beat.end != BEAT_PLAYED)
        return beat.end != BEAT_ASKED;
    if (track && stage > (int)state[STATE_STAGE] &&
        !cell_equal(player_cell(situation_player(&model->packing, (int)beat.next)),
                    track->moves[stage - 1].to))
        return true;
    next[STATE_SITUATION] = beat.next;
    next[STATE_STAGE] = stage;
    add_state(search, count, (struct node){node, beats + 1, (unsigned)move & 31, 0});
    return true;
}

/* It is false if it must be called again, once the model has answered. */
static bool expand(struct best_first *search, struct open_node entry)
{
    struct problem *problem = search->problem;
    const struct track *track = search->tactics.track;
    const int node = entry.node, beat = problem->start->beat;
    const size_t size = interned_size(&search->states, node);
    memcpy(search->state.items, interned(&search->states, node), size);
    search->state.count = (int)(size / sizeof(uint32_t));
    problem->ledger.work += EXPANSION_WORK;
    if (problem->options->hide && !(search->nodes[node].tried & TRIED_HIDING))
        try_hiding(search, node);

    const int situation = (int)search->state.items[STATE_SITUATION];
    struct open_node again = {INT64_MAX, 0, node};
    unsigned tried = search->nodes[node].tried;
    bool answered = true;
    for (int move = 0; move < problem->model->move_count && search->status == SEARCHING; move++) {
        const int stage = stage_after(search, move);
        struct estimate estimate;
        if (tried >> move & 1 || stage < 0)
            continue;
        if (!problem_estimate_move(problem, situation, move, &estimate)) {
            answered = false;
            continue;
        }
        if (track)
            estimate.guess = estimate_track(search, track->count - stage).guess + beat;
        if (tick_of(search, search->nodes[node].beats) + estimate.least >=
            search->tactics.ceiling) {
            search->cut_by_ceiling |= estimate.least != NEVER;
            tried |= 1U << move;
            continue;
        }
        const struct open_node child = entry_for(search, node, estimate, beat);
        if (child.cost > entry.cost)
            again = comes_before(child, again) ? child : again;
        else if (make_move(search, node, move, stage))
            tried |= 1U << move;
        else
            answered = false;
    }
    search->nodes[node].tried = tried & (2 * TRIED_HIDING - 1);
    if (answered && again.cost < INT64_MAX)
        push(search, again);
    return answered;
}

/*
 * Batches let the model use all threads. They grow slowly, so as not to blunt a search that is
 * heading straight for the end, and never depend on how many threads there are.
 */
static void expand_batch(struct best_first *search)
{
    enum { STATES_PER_PLACE = 256, LARGEST_BATCH = 1024 };
    const int most = clamp_int(search->states.count / STATES_PER_PLACE, 1, LARGEST_BATCH);
    const int64_t cost = search->open[0].cost;
    struct open_node *batch = search->batch =
        grow(search->batch, &search->batch_capacity, most, sizeof *batch);
    int count = 0;
    while (count < most && search->open_count > 0 && search->open[0].cost == cost)
        batch[count++] = pop(search);
    do {
        int waiting = 0;
        for (int i = 0; i < count && search->status == SEARCHING; i++)
            if (!expand(search, batch[i]))
                batch[waiting++] = batch[i];
        count = waiting;
    } while (count > 0 && model_simulate(search->problem->model));
}

void best_first_continue(struct best_first *search, int64_t work)
{
    const struct ledger *ledger = &search->problem->ledger;
    const int64_t began = ledger->work;
    while (search->status == SEARCHING && ledger->status == GOING && ledger->work - began <= work) {
        if (search->open_count == 0)
            search->status = EXHAUSTED;
        else
            expand_batch(search);
    }
    if (search->status == SEARCHING && search->open_count > 0)
        search->least = (int)(search->open[0].cost / search->tactics.weight);
    search->work += ledger->work - began;
}

void best_first_begin(struct best_first *search, struct problem *problem, struct tactics tactics,
                      struct words loners)
{
    *search = (struct best_first){problem, tactics, loners, .way.safe_until = FOR_EVER};
    words_extend(&search->state, STATE_LONERS + loners.count);
    uint32_t *state = words_extend(&search->next_state, STATE_LONERS + loners.count);
    state[STATE_SITUATION] = state[STATE_STAGE] = 0;
    for (int i = 0; i < loners.count; i++)
        state[STATE_LONERS + i] = loners.items[i];
    add_state(search, loners.count, (struct node){.parent = NO_NODE});
}

size_t best_first_bytes(const struct best_first *search)
{
    return intern_set_bytes(&search->states) + sizeof *search->nodes * search->states.count +
           sizeof *search->open * search->open_count + pair_map_bytes(&search->alike);
}

void best_first_drop_states(struct best_first *search)
{
    intern_set_free(&search->states);
    pair_map_free(&search->alike);
    free(search->nodes);
    free(search->open);
    search->states = (struct intern_set){0};
    search->nodes = NULL;
    search->open = NULL;
    search->open_count = 0;
}

void best_first_free(struct best_first *search)
{
    best_first_drop_states(search);
    moves_free(&search->way.moves);
    free(search->loners.items);
    free(search->batch);
    free(search->state.items);
    free(search->next_state.items);
    *search = (struct best_first){0};
}
