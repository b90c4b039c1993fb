/* The shortest play after which the quiet game goes on, but cannot be won. */
#include "check/trial.h"

#include "sim/placement.h"

#include <stdlib.h>

/* The first that is no extra, or else the first, as it was at the start. It may have no herd. */
static struct agent first_that_matters(const struct world *start, const struct id_list *touched)
{
    struct agent extra = {0};
    for (int i = 0; i < touched->count; i++) {
        for (int h = 0; h < start->herd_count; h++) {
            const struct agent agent = world_find(start, start->herds[h].kind, touched->id[i]);
            if (agent.herd && !agent.herd->kind->is_extra)
                return agent;
            extra = extra.herd ? extra : agent;
        }
    }
    return extra;
}

/* Makes the move that leads to a state, and says what it does. *cell becomes that of a thing. */
static struct text describe_step(struct level_trial *trial, struct world *world,
                                 const struct quiet_state *state, struct cell *cell)
{
    double before[MAX_VARIABLES] = {0};
    for (int i = 0; i < world->variable_count; i++)
        before[i] = world->variables[i];
    enum move moves[MAX_MOVES];
    game_moves(world->demo, moves);
    const enum move move = moves[state->move];
    struct text text = move == MOVE_WAIT
                           ? text_of("waiting at %s", describe_cell(trial, world->target).chars)
                           : text_of("the move %s from %s", game_move_name(world->demo, move),
                                     describe_cell(trial, world->target).chars);
    struct id_list touched = {0};
    world->touched = &touched;
    game_play(world, move);
    if (touched.count == 0)
        play_until(world, state->tick, false);
    world->touched = NULL;
    const struct agent thing = first_that_matters(trial->quiet, &touched);
    if (thing.herd) {
        const struct agent now = world_find(world, thing.herd->kind, thing.herd->id[thing.index]);
        const bool opened = thing.herd->kind->blocks &&
                            (!now.herd || game_field(now.herd, BLOCKS_FIELD)[now.index] == 0);
        text_add(&text, " %s %s",
                 opened     ? "opens"
                 : now.herd ? "touches"
                            : "takes",
                 describe_agent(trial, thing).chars);
        *cell = herd_cell(thing.herd, thing.index);
    } else {
        text_add(&text, " cannot be undone");
    }
    for (int i = 0; i < world->variable_count; i++) {
        const struct variable *variable = &demo_game(world->demo)->variables[i];
        if (world->variables[i] != before[i] && variable->is_boolean)
            text_add(&text, ", and %s turns %s", variable->name, before[i] == 0 ? "true" : "false");
        else if (world->variables[i] != before[i])
            text_add(&text, ", and %s goes from %g to %g", variable->name, before[i],
                     world->variables[i]);
    }
    free(touched.id);
    return text;
}

/* States come in order of time, so the first that is doomed follows one that is not. */
void find_softlock(struct level_trial *trial, const struct quiet_game *quiet)
{
    int doomed = 0;
    while (doomed < quiet->count &&
           (quiet->states[doomed].ticks_to_win != NO_TICK || !quiet->states[doomed].lives_on))
        doomed++;
    struct world *world =
        doomed > 0 && doomed < quiet->count ? trial_open_world(trial, true) : NULL;
    if (!world)
        return;
    const struct quiet_state *state = &quiet->states[doomed];
    struct solution before = quiet_game_way_to(quiet, trial->quiet, state->parent),
                    way = quiet_game_way_to(quiet, trial->quiet, doomed);
    struct replay replay = replay_begin(world, &before.inputs);
    trial_replay(trial, &replay, quiet->states[state->parent].tick);
    struct cell cell = state->player;
    const struct text step = describe_step(trial, world, state, &cell);
    trial_add(trial, FINDING_SOFTLOCK, &cell,
              text_of("%s; then the level cannot be won", step.chars),
              evidence_of(trial, &way, state->tick, true));
    solution_free(&before);
    solution_free(&way);
    world_destroy(world);
}
