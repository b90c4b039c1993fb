#include "search/solution.h"

#include "base/memory.h"
#include "sim/tick.h"

void moves_add(struct moves *moves, int move)
{
    moves->items = grow(moves->items, &moves->capacity, moves->count + 1, sizeof *moves->items);
    moves->items[moves->count++] = (uint8_t)move;
}

void moves_reverse(struct moves *moves)
{
    for (int i = 0, j = moves->count - 1; i < j; i++, j--) {
        const uint8_t later = moves->items[i];
        moves->items[i] = moves->items[j];
        moves->items[j] = later;
    }
}

struct moves moves_copy(const struct moves *moves)
{
    return (struct moves){duplicate(moves->items, moves->count, sizeof *moves->items), moves->count,
                          moves->count};
}

void moves_free(struct moves *moves)
{
    free(moves->items);
    *moves = (struct moves){0};
}

enum outcome outcome_for(const struct world *world, bool hiding)
{
    return !hiding ? game_outcome(world) : game_catch(world).happened ? CAUGHT : PLAYING;
}

bool play_until(struct world *world, int tick, bool hiding)
{
    while (world->tick < tick && outcome_for(world, hiding) == PLAYING)
        if (!world_step(world, NULL))
            return false;
    return true;
}

bool solution_play(struct solution *solution, struct world *world, const struct moves *moves,
                   int last_tick, bool hiding)
{
    enum move choices[MAX_MOVES];
    game_moves(world->demo, choices);
    for (int i = 0; i < moves->count; i++) {
        if (!play_until(world, world->tick + (i > 0 ? world->beat : 0), hiding))
            return false;
        struct timed_move move = {world->tick, choices[moves->items[i]], .from = world->target};
        struct input input;
        if (outcome_for(world, hiding) != PLAYING || !game_input_for(world, move.move, &input))
            continue;
        if (!game_play(world, move.move))
            return false;
        move.to = world->target;
        inputs_add(&solution->inputs, input);
        solution->moves =
            grow(solution->moves, &solution->capacity, solution->count + 1, sizeof move);
        solution->moves[solution->count++] = move;
    }
    return play_until(world, last_tick, hiding);
}

int solution_wait(const struct solution *solution, int index, int first_tick, int beat)
{
    const int free_from = index > 0 ? solution->moves[index - 1].tick + beat : first_tick;
    return (solution->moves[index].tick - free_from) / beat;
}

void solution_free(struct solution *solution)
{
    free(solution->moves);
    inputs_free(&solution->inputs);
    *solution = (struct solution){0};
}
