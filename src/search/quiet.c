#include "search/quiet.h"

#include "base/memory.h"
#include "search/blame.h"
#include "search/quiet_graph.h"
#include "sim/state.h"

/* With no enemies, on its first beat or where the game ended. It is false as world_step() is. */
static bool quieten(struct world *world)
{
    world->settings.value[TARGET_SPEED] = 0;
    for (int h = 0; h < world->herd_count; h++)
        world->herds[h].count = 0;
    world->declared.happened = false;
    return play_until(world, game_next_beat(world), false);
}

static void list_states(struct quiet_game *quiet, const struct quiet_graph *graph)
{
    struct model *model = graph->model;
    const struct world *start = model->packing.start;
    struct quiet_state *states = quiet->states = allocate(model->situation_count, sizeof *states);
    quiet->count = model->situation_count;
    states[0] = (struct quiet_state){.parent = -1, .tick = start->tick};
    for (int state = 0, met = 1; state < quiet->count; state++) {
        states[state].player = player_cell(situation_player(&model->packing, state));
        states[state].ticks_to_win = graph->ticks_to_win[state];
        states[state].lives_on = graph->lives_on[state];
        for (int move = 0; move < model->move_count; move++) {
            const struct beat step = model_step(model, state, move);
            if (step.end == BEAT_PLAYED && (int)step.next == met)
                states[met++] = (struct quiet_state){
                    .parent = state, .move = move, .tick = states[state].tick + start->beat};
        }
    }
    if (states[0].ticks_to_win != NO_TICK)
        quiet->clear = start->tick + states[0].ticks_to_win;
}

static void explore(struct quiet_game *quiet, const struct world *start,
                    const struct outwit_options *options, struct ledger *ledger)
{
    struct quiet_graph graph = {0};
    do {
        quiet_graph_free(&graph);
        ledger_begin(ledger, start);
        graph = quiet_graph_explore(start, ledger, most_work_for(options), most_bytes_for(options));
    } while (ledger->status == PLAN_CHANGED);
    quiet->end = graph.end;
    if (graph.end == END_PROOF)
        list_states(quiet, &graph);
    else
        quiet->swamped_by = blame_endless_field(&graph.model->packing);
    quiet_graph_free(&graph);
}

struct quiet_game quiet_game_explore(const struct world *world,
                                     const struct outwit_options *options)
{
    struct quiet_game quiet = {.end = END_PROOF, .clear = NO_TICK};
    struct ledger ledger = {0};
    struct world *start = world_clone(world);
    if (!quieten(start)) {
        ledger_note_failure(&ledger, start);
        quiet.end = ledger.status == RULE_FAILED ? END_FAILURE : END_ABANDONED;
    } else if (game_outcome(start) == WON) {
        quiet.clear = start->tick;
    } else if (game_outcome(start) == PLAYING) {
        explore(&quiet, start, options, &ledger);
    }
    quiet.effort = (double)ledger.work / WORK_PER_EFFORT;
    quiet.failure = ledger.failure;
    world_destroy(start);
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
    struct world *start = world_clone(world);
    if (quieten(start))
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
