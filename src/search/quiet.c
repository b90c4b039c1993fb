#include "search/quiet.h"

#include "base/memory.h"
#include "search/blame.h"
#include "search/quiet_graph.h"

void quiet_game_list_touched(struct quiet_game *quiet, const bool *flags, const struct world *start)
{
    quiet->touched = allocate(start->populations->next_id, sizeof *quiet->touched);
    for (uint32_t id = 0; id < start->populations->next_id; id++)
        if (flags[id])
            quiet->touched[quiet->touched_count++] = id;
}

static void list_states(struct quiet_game *quiet, const struct quiet_graph *graph)
{
    struct model *model = graph->model;
    const struct world *start = model->packing.start;
    struct quiet_state *states = quiet->states = allocate(model->situation_count, sizeof *states);
    quiet->count = model->situation_count;
    states[0] = (struct quiet_state){.parent = -1, .tick = start->tick};
    for (int state = 0, met = 1; state < quiet->count; state++) {
        states[state].player = situation_cell(&model->packing, state);
        states[state].ticks_to_win = graph->ticks_to_win[state];
        states[state].lives_on = graph->lives_on[state];
        for (int move = 0; move < model->move_count; move++) {
            const struct beat step = model_step(model, state, move);
            if (step.end == BEAT_PLAYED && (int)step.next == met)
                states[met++] = (struct quiet_state){
                    .parent = state, .move = move, .tick = states[state].tick + start->beat};
        }
    }
    quiet_game_list_touched(quiet, model->touched, start);
    if (states[0].ticks_to_win != NO_TICK)
        quiet->clear = start->tick + states[0].ticks_to_win;
}

struct quiet_game quiet_game_explore(const struct world *world,
                                     const struct outwit_options *options)
{
    struct quiet_graph graph = {{.effort = options->effort, .memory_mib = options->memory_mib},
                                .ledger.shares_all = true};
    quiet_graph_explore(&graph, world);
    struct quiet_game quiet = {graph.end, .clear = NO_TICK, .uses = ledger_uses(&graph.ledger),
                               .effort = ledger_effort(&graph.ledger),
                               .failure = graph.ledger.failure};
    if (graph.ticks_to_win)
        list_states(&quiet, &graph);
    else if (graph.model)
        quiet.swamped_by = blame_for_states(graph.model);
    else if (graph.end == END_PROOF && game_outcome(graph.start) == WON)
        quiet.clear = graph.start->tick;
    quiet_graph_free(&graph);
    return quiet;
}

struct solution quiet_game_way_to(const struct quiet_game *quiet, const struct world *world,
                                  int state)
{
    struct moves moves = {0};
    for (int at = state; quiet->states[at].parent >= 0; at = quiet->states[at].parent)
        moves_add(&moves, quiet->states[at].move);
    moves_reverse(&moves);
    struct solution solution = {0};
    struct world *start = quiet_world_from(world);
    if (play_until(start, game_next_beat(start), false))
        solution_play(&solution, start, &moves, quiet->states[state].tick, false);
    world_destroy(start);
    moves_free(&moves);
    return solution;
}

void quiet_game_free(struct quiet_game *quiet)
{
    free(quiet->states);
    free(quiet->touched);
    *quiet = (struct quiet_game){0};
}
