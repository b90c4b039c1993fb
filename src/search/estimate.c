#include "search/estimate.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "sim/placement.h"

enum { UNGUIDED = -1 };

struct situation_note {
    bool made;
    int guide_state; /* where the same moves lead with no enemies, or UNGUIDED */
    struct estimate estimate;
    uint32_t progress; /* a hash of how far the game has come */
};

bool estimator_find_routes(struct estimator *estimator, const struct world *world)
{
    const struct game *game = demo_game(world->demo);
    const struct map *map = &world->map;
    estimator->routes_bound = map->goal_count > 0 && !game_has_leaps(game);
    estimator->routes.diagonals = game && game->eight_ways;
    return map->goal_count == 0 ||
           flood_from_all(&estimator->routes, map, map->goals, map->goal_count);
}

static void drop_guide(struct quiet_graph *guide)
{
    if (guide)
        quiet_graph_free(guide);
    free(guide);
}

void estimator_begin_draft(struct estimator *estimator, const struct outwit_options *options,
                           bool rough)
{
    estimator->draft = allocate(1, sizeof *estimator->draft);
    *estimator->draft = (struct quiet_graph){*options, .rough = rough};
}

void estimator_drop_draft(struct estimator *estimator)
{
    drop_guide(estimator->draft);
    estimator->draft = NULL;
}

bool estimator_continue_draft(struct estimator *estimator, struct ledger *ledger, int64_t work)
{
    struct quiet_graph *draft = estimator->draft;
    const int64_t before = draft->ledger.work;
    draft->options.effort = (double)(before + work) / WORK_PER_EFFORT;
    quiet_graph_explore(draft, ledger->start);
    estimator->guide_work += draft->ledger.work - before;
    ledger->work += draft->ledger.work - before;
    ledger_merge(ledger, &draft->ledger);
    if (!draft->ticks_to_win) {
        if (draft->end != END_EFFORT)
            estimator_drop_draft(estimator);
        return false;
    }
    drop_guide(estimator->guide);
    estimator->guide = draft;
    estimator->draft = NULL;
    if (draft->rough)
        estimator_begin_draft(estimator, &draft->options, false);
    return true;
}

size_t estimator_bytes(const struct estimator *estimator)
{
    return (estimator->guide ? quiet_graph_bytes(estimator->guide) : 0) +
           (estimator->draft ? quiet_graph_bytes(estimator->draft) : 0) +
           sizeof *estimator->notes * estimator->note_count;
}

void estimator_free(struct estimator *estimator)
{
    flood_free(&estimator->routes);
    drop_guide(estimator->guide);
    drop_guide(estimator->draft);
    free(estimator->notes);
}

static int ticks_of_beats(const struct world *world, int beats)
{
    const int64_t ticks = (int64_t)max_int(beats, 0) * world->beat;
    return ticks < MAX_TICKS ? (int)ticks : MAX_TICKS;
}

/* After so many steps `taken` to the cell. The last is made on a beat, and ends the way at once. */
static struct estimate estimate_route(const struct estimator *estimator, struct cell cell,
                                      int taken)
{
    const struct world *start = estimator->model->packing.start;
    if (!estimator->routes.depth)
        return (struct estimate){taken * start->beat, taken * start->beat};
    const int steps = flood_length(&estimator->routes, &start->map, cell);
    const int ticks = ticks_of_beats(start, taken + steps - 1);
    return (struct estimate){!estimator->routes_bound ? 0
                             : steps == NO_ROUTE      ? NEVER
                                                      : ticks,
                             ticks};
}

/* Of the cells of those near the player. It is a sum, so that their order does not matter. */
static uint32_t hash_near(const struct packing *packing, struct cell player, int near,
                          const uint32_t *records, int count)
{
    uint32_t sum = 0;
    for (int i = 0; i < count; i++) {
        const struct cell cell = record_cell(packing, (int)records[i]);
        if (cell_gap(cell, player) <= near)
            sum += (uint32_t)hash_add((uint64_t)cell.x << 32, cell.y);
    }
    return sum;
}

/* Without a guide: how many of each thing are left, which block, and the variables' signs. */
static uint32_t hash_progress(const struct packing *packing, int situation)
{
    const struct world *start = packing->start;
    uint64_t hash = 0;
    for (int v = 0; v < start->variable_count; v++)
        hash = hash_add(hash, situation_variable(packing, situation, v) > 0);
    for (const struct herd *herd = start->herds; herd < start->herds + start->herd_count; herd++) {
        const uint32_t *records = NULL;
        const int count = situation_herd(packing, situation, (int)(herd - start->herds), &records);
        for (int i = 0; herd->kind->is_thing && i < count; i++)
            hash = hash_add(hash, record_value(packing, (int)records[i], herd,
                                               game_field(herd, BLOCKS_FIELD)) > 0);
        hash = hash_add(hash, 2); /* the end of a herd */
    }
    return (uint32_t)hash;
}

/* Without a guide: things that are needed, or that the game counts, are gathered nearest first. */
static int guess_errands(const struct model *model, int situation, int to_goal)
{
    enum { BEATS_PER_THING = 8 };
    const struct world *start = model->packing.start;
    const struct cell player = situation_cell(&model->packing, situation);
    const uint64_t counted = model->ledger->usage[start->herd_count].herds_seen;
    int things = 0, nearest = INT32_MAX;
    for (int h = 0; h < start->herd_count; h++) {
        const struct kind *kind = start->herds[h].kind;
        const uint32_t *records = NULL;
        const int count = situation_herd(&model->packing, situation, h, &records);
        for (int i = 0; kind->has_touch && (kind->is_needed || has_bit(counted, h)) && i < count;
             i++, things++)
            nearest =
                min_int(nearest, cell_gap(player, record_cell(&model->packing, (int)records[i])));
    }
    const int crossing = start->map.width + start->map.height;
    return things == 0 ? to_goal
                       : ticks_of_beats(start, BEATS_PER_THING * things + nearest + crossing);
}

static void make_note(struct estimator *estimator, int situation, int guide_state)
{
    const struct model *model = estimator->model;
    struct situation_note note = {
        true, guide_state, estimate_route(estimator, situation_cell(&model->packing, situation), 0),
        0};
    const int guided =
        guide_state == UNGUIDED ? NO_TICK : estimator->guide->ticks_to_win[guide_state];
    if (guide_state != UNGUIDED && estimator->guide_bounds)
        note.estimate.least = guided == NO_TICK ? NEVER : guided;
    if (guided != NO_TICK) {
        note.estimate.guess = guided;
        note.progress = (uint32_t)hash_add(0, guided);
    } else if (!model->options->hide) {
        /* Straying from a guide that knows a way is the last thing to try. */
        const int lost = estimator->guide ? max_int(estimator->guide->ticks_to_win[0], 0) : 0;
        note.estimate.guess =
            min_int(guess_errands(model, situation, note.estimate.guess), MAX_TICKS - lost) + lost;
    }
    if (guided == NO_TICK)
        note.progress = hash_progress(&model->packing, situation);
    estimator->notes =
        grow(estimator->notes, &estimator->note_capacity, situation + 1, sizeof note);
    while (estimator->note_count <= situation)
        estimator->notes[estimator->note_count++].made = false;
    estimator->notes[situation] = note;
}

/* The guide's times are bounds if all that it leaves out can only hinder the player. */
static bool is_bound_by(const struct model *model, const struct quiet_graph *guide)
{
    const struct world *start = model->packing.start;
    const struct plan *plan = &model->packing.plan, *quiet = &guide->model->packing.plan;
    uint64_t left_out = 0;
    for (int h = 0; h < start->herd_count; h++)
        if (has_bit(plan->shared, h) && start->herds[h].count > 0 &&
            !(start->herds[h].kind->is_thing && has_bit(quiet->shared, h)))
            left_out |= UINT64_C(1) << h;
    /* Even a hinderer matters to a call that looks for it, and its young use ids up. */
    const bool missed =
        ledger_herds_heeded(&guide->ledger) & plan->hinderers || quiet->flags & KEEPS_NEW_IDS;
    return !guide->rough && !model->ledger->doubts_all && quiet->extras == plan->extras &&
           !(left_out & ~(missed ? 0 : plan->hinderers));
}

void estimator_use(struct estimator *estimator, struct model *model)
{
    estimator->model = model;
    estimator->note_count = 0;
    estimator->guide_bounds = estimator->guide && is_bound_by(model, estimator->guide);
    if (demo_game(model->packing.start->demo))
        make_note(estimator, 0, estimator->guide ? 0 : UNGUIDED);
}

struct estimate estimate_situation(const struct estimator *estimator, int situation)
{
    return estimator->note_count > 0
               ? estimator->notes[situation].estimate
               : estimate_route(estimator, situation_cell(&estimator->model->packing, situation),
                                0);
}

/* The guide's state after the same move. A rough guide stays as it is for a move that it lacks. */
static int follow_guide(const struct estimator *estimator, int situation, int move, int next)
{
    const int state = estimator->notes[situation].guide_state;
    const struct cell player = situation_cell(&estimator->model->packing, next);
    if (state == UNGUIDED)
        return UNGUIDED;
    struct model *guide = estimator->guide->model;
    const struct beat step = model_step(guide, state, move < guide->move_count ? move : MOVE_WAIT);
    if (step.end == BEAT_PLAYED &&
        cell_equal(situation_cell(&guide->packing, (int)step.next), player))
        return (int)step.next;
    return !estimator->guide_bounds && cell_equal(situation_cell(&guide->packing, state), player)
               ? state
               : UNGUIDED;
}

bool estimate_move(struct estimator *estimator, int situation, int move, struct estimate *estimate)
{
    struct model *model = estimator->model;
    if (estimator->note_count == 0) {
        const struct cell from = situation_cell(&model->packing, situation),
                          step = move_step(model->moves[move]);
        *estimate = estimate_route(estimator, (struct cell){from.x + step.x, from.y + step.y}, 1);
        return true;
    }
    const struct beat step = model_step(model, situation, move);
    const int next = (int)step.next, beat = model->packing.start->beat;
    *estimate = (struct estimate){step.end == BEAT_WON ? step.ticks : NEVER, step.ticks};
    if (step.end != BEAT_PLAYED)
        return step.end != BEAT_ASKED;
    if (next >= estimator->note_count || !estimator->notes[next].made)
        make_note(estimator, next, follow_guide(estimator, situation, move, next));
    *estimate = estimator->notes[next].estimate;
    estimate->least += estimate->least == NEVER ? 0 : beat;
    estimate->guess += beat;
    return true;
}

uint32_t estimate_likeness(const struct estimator *estimator, int situation, int near,
                           const uint32_t *loners, int count)
{
    const struct packing *packing = &estimator->model->packing;
    const struct cell player = situation_cell(packing, situation);
    uint32_t likeness = hash_near(packing, player, near, loners, count);
    for (int h = 0; h < packing->start->herd_count; h++) {
        const uint32_t *records = NULL;
        const int agents = situation_herd(packing, situation, h, &records);
        if (!packing->start->herds[h].kind->is_thing)
            likeness += hash_near(packing, player, near, records, agents);
    }
    return likeness + (estimator->note_count > 0 ? estimator->notes[situation].progress : 0);
}

void estimate_drop_behind(const struct estimator *estimator, int situation, int steps,
                          uint32_t *loners, int count)
{
    const struct packing *packing = &estimator->model->packing;
    const struct map *map = &packing->start->map;
    if (!estimator->routes.depth)
        return;
    const int farthest =
        flood_length(&estimator->routes, map, situation_cell(packing, situation)) + steps;
    for (int i = 0; i < count; i++)
        if (loners[i] != NOBODY &&
            flood_length(&estimator->routes, map, record_cell(packing, (int)loners[i])) > farthest)
            loners[i] = NOBODY;
}
