/*
 * A* over the world as it stands on each beat, before the player acts. A state's delay is how many
 * beats later than a clear run it could at best arrive. A step towards the goal adds none, a wait
 * adds one and a step away two. Each round makes only the moves that lead to its own delay, so a
 * state is first met by a fastest way, and states lie in order of delay with no queue to keep.
 * With no goal, every move adds one, and the search is breadth-first.
 */
#include "analysis/outwit.h"

#include "analysis/way_states.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"
#include "sim/state.h"
#include "sim/tick.h"

#include "sim/game.h"
#include <math.h>
#include <stdlib.h>

enum { NO_STATE = -1, STATES_PER_REPORT = 64 };

struct search {
    const struct quest *quest;
    struct world *world;
    struct flood routes; /* to the goal */
    int first_tick, last_tick;
    int delay; /* of this round */
    unsigned expansions;

    struct packer packer;
    struct intern_set states;
    struct intern_set stood; /* those that standing still has led through */
    int *parents, parent_capacity;
    int *fresh, fresh_count, fresh_capacity; /* of this round, and yet to be moved on from */

    bool over, must_restart;
    struct way way;
};

static void conclude(struct search *search, int outcome)
{
    search->over = true;
    search->way.outcome = outcome;
}

static int steps_left(const struct search *search, struct cell cell)
{
    return search->quest->hide ? 0 : flood_length(&search->routes, &search->world->map, cell);
}

static int64_t tick_of_beat(const struct search *search, int beats)
{
    return search->first_tick + (int64_t)beats * search->quest->beat;
}

/* The way to a state, or to none, and then one more step. */
static void win(struct search *search, int state, struct way_move last)
{
    const struct map *map = &search->world->map;
    struct way *way = &search->way;
    int capacity = 0;
    way->end_tick = last.tick;
    for (struct way_move move = last; state != NO_STATE; state = search->parents[state]) {
        const struct cell from = packed_target(&search->states, state, map);
        way->moves = grow(way->moves, &capacity, way->move_count + 1, sizeof move);
        if (!cell_equal(from, move.cell))
            way->moves[way->move_count++] = move;
        move = (struct way_move){move.tick - search->quest->beat, from};
    }
    for (int i = 0, j = way->move_count - 1; i < j; i++, j--) {
        const struct way_move later = way->moves[i];
        way->moves[i] = way->moves[j];
        way->moves[j] = later;
    }
    conclude(search, WAY_FOUND);
}

/* Runs the world up to a tick, or the last. It is false on a catch, or if the search is over. */
static bool survive_until(struct search *search, int64_t tick)
{
    struct world *world = search->world;
    while (world->tick < tick && world->tick < search->last_tick) {
        if (!world_step(world, NULL)) {
            search->way.failure = world->failure.cause;
            conclude(search, world->failure.cause.chars[0] ? WAY_FAILED : WAY_ABANDONED);
            return false;
        }
        if (world->uses & ~search->packer.uses) {
            search->over = search->must_restart = true;
            return false;
        }
        if (game_catch(world).happened)
            return false;
    }
    return true;
}

/* Keeps the world's state in a set, and minds the limits. */
static int keep(struct search *search, struct intern_set *set)
{
    struct way *way = &search->way;
    const int number = packer_add(&search->packer, set, search->world);
    way->states = search->states.count + search->stood.count;
    way->bytes = intern_set_bytes(&search->states) + intern_set_bytes(&search->stood) +
                 intern_set_bytes(&search->packer.parts) +
                 sizeof(int) * ((size_t)search->states.count + search->fresh_count);
    if (way->bytes > search->quest->most_bytes)
        conclude(search, WAY_TOO_LARGE);
    if (++search->expansions % STATES_PER_REPORT != 0)
        return number;
    if (task_abandoned())
        conclude(search, WAY_ABANDONED);
    if (search->quest->progress)
        search->quest->progress(search->quest->context, way);
    return number;
}

/* Whether the world's state is new. */
static bool add_state(struct search *search, int parent)
{
    const int count = search->states.count;
    if (keep(search, &search->states) < count)
        return false;
    search->parents = grow(search->parents, &search->parent_capacity, count + 1, sizeof parent);
    search->parents[count] = parent;
    if (!search->quest->hide) {
        search->fresh =
            grow(search->fresh, &search->fresh_capacity, search->fresh_count + 1, sizeof count);
        search->fresh[search->fresh_count++] = count;
    }
    return true;
}

/*
 * Whether standing still is safe for ever, as a state comes round again. Any that an earlier try
 * led through ends in a catch, or that try would have been the last.
 */
static bool can_stand(struct search *search)
{
    const int doomed = search->stood.count;
    while (search->world->tick < search->last_tick) {
        const int count = search->stood.count, number = keep(search, &search->stood);
        if (search->over || number < count)
            return !search->over && number >= doomed;
        if (!survive_until(search, (int64_t)search->world->tick + search->quest->beat))
            return false;
    }
    return search->way.bounded = true;
}

static void try_move(struct search *search, int state, struct way_move move)
{
    struct world *world = search->world;
    packer_load(&search->packer, &search->states, state, world);
    world->tick = move.tick;
    const bool steps = !cell_equal(move.cell, world->target), hide = search->quest->hide;
    world_move_target(world, move.cell);
    if (game_catch(world).happened)
        return;
    if (!hide && cell_equal(move.cell, search->quest->goal)) {
        win(search, state, move);
        return;
    }
    if (survive_until(search, (int64_t)move.tick + search->quest->beat) &&
        add_state(search, state) && hide && steps && !search->over && can_stand(search))
        win(search, state, move);
}

/* Makes those moves from a state that add so much to its delay, and so come to this round's. */
static void expand(struct search *search, int state, int added)
{
    const struct map *map = &search->world->map;
    const struct cell cell = packed_target(&search->states, state, map);
    const int left = steps_left(search, cell);
    const int beats = search->way.clear_steps + search->delay - added - left;
    for (enum direction way = EAST; way <= NO_DIRECTION && !search->over; way++) {
        const struct cell next = cell_step(cell, way);
        if ((way == NO_DIRECTION || map_open(map, next)) &&
            1 + steps_left(search, next) - left == added)
            try_move(search, state, (struct way_move){(int)tick_of_beat(search, beats), next});
    }
}

/* Depth first, so that a clear run is found without a look to either side. */
static void press_on(struct search *search)
{
    while (search->fresh_count > 0 && !search->over)
        expand(search, search->fresh[--search->fresh_count], 0);
}

static void search_rounds(struct search *search)
{
    /* The first states of the round before last, of the last, and of this one. */
    int older = 0, old = 0, present = 0;
    for (; !search->over && older < search->states.count; search->delay++) {
        const int64_t end = tick_of_beat(search, search->way.clear_steps + search->delay - 1);
        if (end > search->last_tick) {
            search->way.bounded = !search->quest->hide || old < present;
            return;
        }
        search->way.end_tick = max_int((int)end, search->first_tick);
        press_on(search);
        /* Waits come before steps away, as they make the plainer way. */
        for (int added = 1; added <= 2; added++) {
            const int first = added == 1 ? old : older, stop = added == 1 ? present : old;
            for (int state = first; state < stop && !search->over; state++) {
                expand(search, state, added);
                press_on(search);
            }
        }
        older = old;
        old = present;
        present = search->states.count;
    }
}

/* There are none from a wall, nor to one. */
static bool find_routes(struct search *search)
{
    const struct world *world = search->world;
    search->way.clear_steps = NO_ROUTE;
    if (!map_open(&world->map, search->quest->goal))
        return true;
    if (!flood_from(&search->routes, &world->map, search->quest->goal, ANY_LENGTH))
        return false;
    search->way.clear_steps = steps_left(search, world->target);
    return true;
}

static void search_all(struct search *search)
{
    const struct quest *quest = search->quest;
    struct world *world = search->world;
    struct way *way = &search->way;
    const struct way_move stay = {world->tick, world->target};
    if (!quest->hide && !find_routes(search)) {
        conclude(search, WAY_ABANDONED);
        return;
    }
    way->clear_tick = way->clear_steps > 0
                          ? (int)fmin((double)tick_of_beat(search, way->clear_steps - 1), MAX_TICKS)
                          : world->tick;
    if (way->clear_steps == NO_ROUTE || game_catch(world).happened)
        return;
    if (!quest->hide && way->clear_steps == 0) {
        win(search, NO_STATE, stay);
        return;
    }
    if (!survive_until(search, search->first_tick))
        return;
    add_state(search, NO_STATE);
    if (quest->hide && !search->over && can_stand(search))
        win(search, NO_STATE, stay);
    search_rounds(search);
}

struct way outwit(struct world *world, const struct quest *quest)
{
    char *saved = allocate(state_size(world), 1);
    state_save(world, saved);

    /* States count as one until the agents are seen to use something that tells them apart. */
    for (unsigned uses = USES_PLAYER | USES_DEATH;; uses |= world->uses) {
        const bool timed = uses & (USES_TICK | USES_DICE);
        struct search search = {
            .quest = quest,
            .world = world,
            .first_tick = world->tick + (quest->beat - world->tick % quest->beat) % quest->beat,
            .last_tick = quest->exhaustive && !timed ? MAX_TICKS : quest->last_tick,
            .packer.uses = uses,
            .way = {WAY_NONE, .end_tick = world->tick, .timed = timed},
        };
        world->settings.value[TARGET_SPEED] = 0;
        world->stroll = (struct stroll){0};
        world->uses = 0;
        search_all(&search);
        state_restore(world, saved);
        flood_free(&search.routes);
        packer_free(&search.packer);
        intern_set_free(&search.states);
        intern_set_free(&search.stood);
        free(search.parents);
        free(search.fresh);
        if (!search.must_restart) {
            free(saved);
            return search.way;
        }
    }
}

void way_free(struct way *way)
{
    free(way->moves);
    way->moves = NULL;
    way->move_count = 0;
}
