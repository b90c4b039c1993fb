#include "search/quiet_graph.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "sim/state.h"

/* For each state, those from which a move leads to it. */
struct sources {
    size_t *ends;
    int *states;
};

static struct sources find_sources(const struct model *model)
{
    const size_t steps = (size_t)model->situation_count * model->move_count;
    const struct sources sources = {allocate(model->situation_count + 1, sizeof *sources.ends),
                                    allocate(steps, sizeof *sources.states)};
    for (size_t i = 0; i < steps; i++)
        if (model->steps[i].end == BEAT_PLAYED)
            sources.ends[model->steps[i].next]++;
    for (int state = 0; state < model->situation_count; state++)
        sources.ends[state + 1] += sources.ends[state];
    for (size_t i = 0; i < steps; i++)
        if (model->steps[i].end == BEAT_PLAYED)
            sources.states[--sources.ends[model->steps[i].next]] = (int)(i / model->move_count);
    return sources;
}

/* Backwards from the wins. One may come in the middle of a beat, so a state may be met twice. */
static void time_wins(struct quiet_graph *graph, struct sources sources)
{
    struct model *model = graph->model;
    int *ticks = graph->ticks_to_win = allocate(model->situation_count, sizeof *ticks);
    struct words queue = {0};
    for (int state = 0; state < model->situation_count; state++) {
        ticks[state] = NO_TICK;
        for (int move = 0; move < model->move_count; move++) {
            const struct beat step = model_step(model, state, move);
            if (step.end == BEAT_WON && (ticks[state] == NO_TICK || step.ticks < ticks[state]))
                ticks[state] = step.ticks;
        }
        if (ticks[state] != NO_TICK)
            *words_extend(&queue, 1) = state;
    }
    for (int i = 0; i < queue.count; i++) {
        const uint32_t state = queue.items[i];
        const int through = min_int(ticks[state] + model->packing.start->beat, MAX_TICKS);
        for (size_t s = sources.ends[state]; s < sources.ends[state + 1]; s++) {
            const int source = sources.states[s];
            if (ticks[source] != NO_TICK && ticks[source] <= through)
                continue;
            ticks[source] = through;
            *words_extend(&queue, 1) = source;
        }
    }
    free(queue.items);
}

/* A state is doomed when all its moves lead to states that are, or end the game. */
static void find_survivors(struct quiet_graph *graph, struct sources sources)
{
    struct model *model = graph->model;
    int *exits = allocate(model->situation_count, sizeof *exits);
    struct words doomed = {0};
    for (int state = 0; state < model->situation_count; state++) {
        for (int move = 0; move < model->move_count; move++)
            exits[state] += model_step(model, state, move).end == BEAT_PLAYED;
        if (exits[state] == 0)
            *words_extend(&doomed, 1) = state;
    }
    while (doomed.count > 0) {
        const uint32_t state = doomed.items[--doomed.count];
        for (size_t s = sources.ends[state]; s < sources.ends[state + 1]; s++)
            if (--exits[sources.states[s]] == 0)
                *words_extend(&doomed, 1) = sources.states[s];
    }
    graph->lives_on = allocate(model->situation_count, sizeof *graph->lives_on);
    for (int state = 0; state < model->situation_count; state++)
        graph->lives_on[state] = exits[state] > 0;
    free(doomed.items);
    free(exits);
}

/* Until every state has been met, it includes the room that timing them will need. */
size_t quiet_graph_bytes(const struct quiet_graph *graph)
{
    const struct model *model = graph->model;
    if (!model)
        return 0;
    const size_t kept = sizeof *graph->ticks_to_win + sizeof *graph->lives_on,
                 passing = sizeof(size_t) + sizeof(int) * (model->move_count + 2);
    return model_bytes(model) +
           (kept + (graph->ticks_to_win ? 0 : passing)) * model->situation_count;
}

static enum search_end visit_all(struct quiet_graph *graph)
{
    enum { BATCH = 128 };
    struct model *model = graph->model;
    while (graph->visited < model->situation_count) {
        if (model->ledger->work >= most_work_for(&graph->options))
            return END_EFFORT;
        if (quiet_graph_bytes(graph) > most_bytes_for(&graph->options))
            return END_MEMORY;
        for (const int end = min_int(graph->visited + BATCH, model->situation_count);
             graph->visited < end; graph->visited++)
            for (int move = 0; move < model->move_count; move++)
                model_step(model, graph->visited, move);
        if (!model_simulate(model))
            return END_ABANDONED;
    }
    return END_PROOF;
}

struct world *quiet_world_from(const struct world *world)
{
    struct world *quiet = world_clone(world);
    quiet->settings.value[TARGET_SPEED] = 0;
    for (struct herd *herd = quiet->herds; herd < quiet->herds + quiet->herd_count; herd++)
        herd->count = herd->kind->is_thing ? herd->count : 0;
    quiet->declared.happened &= !quiet->declared.kind || quiet->declared.kind->is_thing;
    return quiet;
}

static void begin_model(struct quiet_graph *graph)
{
    const struct game *game = demo_game(graph->start->demo);
    model_destroy(graph->model);
    ledger_begin(&graph->ledger, graph->start);
    graph->model = model_create(&graph->ledger, &graph->options);
    graph->visited = 0;
    if (graph->rough) {
        graph->model->move_count -= game->action_count;
        graph->model->ticks = game->by_turns;
    }
}

void quiet_graph_explore(struct quiet_graph *graph, const struct world *world)
{
    struct ledger *ledger = &graph->ledger;
    if (!graph->start) {
        graph->start = quiet_world_from(world);
        if (!play_until(graph->start, game_next_beat(world), false)) {
            ledger_note_failure(ledger, graph->start);
            graph->end = END_ABANDONED;
        } else if (game_outcome(graph->start) == PLAYING) {
            begin_model(graph);
        }
    }
    while (graph->model) {
        graph->end = visit_all(graph);
        if (ledger->status != PLAN_CHANGED)
            break;
        begin_model(graph);
    }
    if (ledger->status == RULE_FAILED)
        graph->end = END_FAILURE;
    if (graph->end != END_PROOF || !graph->model)
        return;
    const struct sources sources = find_sources(graph->model);
    time_wins(graph, sources);
    find_survivors(graph, sources);
    free(sources.ends);
    free(sources.states);
}

void quiet_graph_free(struct quiet_graph *graph)
{
    model_destroy(graph->model);
    world_destroy(graph->start);
    free(graph->ticks_to_win);
    free(graph->lives_on);
    *graph = (struct quiet_graph){0};
}
