/* The order of a game's tick: the player's move, and then everyone else's. */
#include "rule/game_run.h"

#include "base/numbers.h"
#include "base/task.h"
#include "rule/like.h"

#include <string.h>

static bool touch(struct game_run *run, struct agent agent)
{
    struct world *world = run->world;
    const uint32_t id = agent.herd->id[agent.index];
    struct actor actor;
    game_field(agent.herd, TOUCHING_FIELD)[agent.index] = 1;
    if (world->touched)
        id_list_add(world->touched, id);
    if (kind_catches_by_touch(agent.herd->kind))
        game_declare_catch(world, agent.herd, id, "");
    return !agent.herd->kind->has_touch ||
           game_call(run, ENTRY_TOUCH, agent.herd, agent.index, &actor);
}

/* Notes who has parted from the player. Returns a bit for each herd with one yet to touch it. */
static uint64_t part(const struct world *world)
{
    uint64_t herds = 0;
    for (int h = 0; h < world->herd_count; h++) {
        const struct herd *herd = &world->herds[h];
        float *touching = game_field(herd, TOUCHING_FIELD);
        for (int i = 0; i < herd->count; i++) {
            if (!agent_meets(herd, i, world->target))
                touching[i] = 0;
            else if (touching[i] == 0)
                herds |= UINT64_C(1) << h;
        }
    }
    return herds;
}

/* Touches each agent that has come to the player, or that the player has been warped to. */
static bool meet(struct game_run *run)
{
    enum { MOST_WARPS = 16 }; /* gates that lead on for longer are met again after the next tick */
    struct world *world = run->world;
    uint64_t herds;
    for (int round = 0; round < MOST_WARPS && (herds = part(world)); round++) {
        struct id_order order;
        id_order_begin(&order, world, herds);
        for (struct agent agent; (agent = id_order_next(&order)).herd;)
            if (game_field(agent.herd, TOUCHING_FIELD)[agent.index] == 0 &&
                game_touches(agent.herd, agent.index) && !touch(run, agent))
                return false;
    }
    return true;
}

static bool judge(struct game_run *run)
{
    struct world *world = run->world;
    const bool has_wins = run->rule->game.has_wins;
    struct actor actor;
    world->won = world->map.goal_count > 0 ? map_is_goal(&world->map, world->target) : has_wins;
    if (!world->won || !has_wins)
        return true;
    const bool ok = game_call(run, ENTRY_WINS, NULL, NO_AGENT, &actor);
    world->won = ok && actor.outcome.agrees;
    return ok;
}

/* A blocker bars entry only, so one that the player is in already does not count. */
static bool is_barred(const struct world *world, struct cell cell)
{
    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++)
        for (int i = 0; i < herd->count; i++)
            if (game_field(herd, BLOCKS_FIELD)[i] != BLOCKS_NOTHING &&
                agent_covers(herd, i, cell) && !agent_covers(herd, i, world->target))
                return true;
    return false;
}

static bool enter(struct game_run *run, struct cell cell)
{
    struct world *world = run->world;
    const struct cell from = world->target;
    if (cell_equal(cell, from) || !map_open(&world->map, cell))
        return true;
    world->facing = (struct cell){sign_int(cell.x - from.x), sign_int(cell.y - from.y)};
    uint64_t herds = 0;
    for (int h = 0; h < world->herd_count; h++)
        for (int i = 0; i < world->herds[h].count; i++)
            herds |= (uint64_t)agent_meets(&world->herds[h], i, cell) << h;
    struct id_order order;
    id_order_begin(&order, world, herds);
    bool warped = false;
    for (struct agent agent; (agent = id_order_next(&order)).herd;) {
        if (!agent_meets(agent.herd, agent.index, cell) || game_is_dying(agent.herd, agent.index))
            continue;
        run->warps_player = false;
        if (!touch(run, agent))
            return false;
        warped |= run->warps_player;
    }
    if (!warped && !is_barred(world, cell))
        world->target = cell;
    return true;
}

/* Asks the game's own functions how far a move takes the player. */
static bool make_move(struct game_run *run, enum move move)
{
    struct world *world = run->world;
    struct cell step = move_step(move);
    if (move >= MOVE_FIRST_ACTION || run->rule->game.has_move) {
        struct actor actor;
        actor.asked = step;
        const enum entry entry =
            move < MOVE_FIRST_ACTION ? ENTRY_MOVE : ENTRY_FIRST_ACTION + (move - MOVE_FIRST_ACTION);
        if (!game_call(run, entry, NULL, NO_AGENT, &actor))
            return false;
        step = run->warps_player ? (struct cell){0, 0} : actor.outcome.step;
    }
    return enter(run, (struct cell){world->target.x + step.x, world->target.y + step.y});
}

/* A move, or else a jump to a cell. It may be part of an input, which cannot be left half done. */
static void move_player(struct world *world, enum move move, const struct cell *cell)
{
    struct game_run *run = game_run_of(world);
    struct task *task = task_current(), never_abandoned = {0};
    task_adopt(&never_abandoned);
    run->probe = NULL;
    run->newcomer_count = 0;
    world->won = false;
    bool ok = !world_has_failed(world);
    if (ok && (cell || move != MOVE_WAIT) &&
        (ok = cell ? enter(run, *cell) : make_move(run, move))) {
        game_settle(run);
        ok = meet(run);
        game_settle(run);
    }
    if (ok && !run->rule->game.by_turns)
        judge(run);
    task_adopt(task);
}

static void play(struct world *world, enum move move)
{
    move_player(world, move, NULL);
}

static void put(struct world *world, struct cell cell)
{
    move_player(world, MOVE_WAIT, &cell);
}

static void populate(struct world *world)
{
    if (game_place_objects(world))
        play(world, MOVE_WAIT);
}

static bool decide(struct game_run *run, const struct herd *herd, int i)
{
    const struct rule_kind *kind = rule_kind_of(herd);
    struct actor actor;
    float carried = 0;
    if (kind->on_grid && !glide(kind, herd, i, &carried))
        return true;
    if (!game_call(run, ENTRY_DECIDE, herd, i, &actor))
        return false;
    if (kind->on_grid)
        set_out(kind, herd, i, &actor.self, &actor.outcome, carried);
    return true;
}

/* Makes one sort of call for every agent that has it. */
static bool call_all(struct game_run *run, enum entry entry)
{
    uint64_t herds = 0;
    for (int h = 0; h < run->world->herd_count; h++)
        herds |=
            (uint64_t)(run->rule->rule_kinds[h].has_entry[entry] && run->world->herds[h].count > 0)
            << h;
    if (herds && entry == ENTRY_WATCH)
        game_begin_calls(run);
    struct id_order order;
    struct actor actor;
    id_order_begin(&order, run->world, herds);
    for (struct agent agent; (agent = id_order_next(&order)).herd;)
        if (task_abandoned() ||
            !(entry == ENTRY_DECIDE ? decide(run, agent.herd, agent.index)
                                    : game_call(run, entry, agent.herd, agent.index, &actor)))
            return false;
    return true;
}

static bool move_agents(struct game_run *run)
{
    struct world *world = run->world;
    const struct rule_kind *kinds = run->rule->rule_kinds;
    for (int h = 0; h < world->herd_count; h++)
        if (game_kind_moves(&kinds[h]) && world->herds[h].count + run->before[h].count > 0)
            herd_copy(&run->before[h], &world->herds[h]);
    game_begin_calls(run);
    if (!call_all(run, ENTRY_DECIDE))
        return false;
    for (int h = 0; h < world->herd_count; h++)
        if (kinds[h].like.demo && !like_step(&world->herds[h]))
            return false;
    return true;
}

static bool step(struct population *population, struct observer *observer)
{
    struct game_run *run = population->cache;
    struct actor actor;
    run->probe = observer->probe;
    run->newcomer_count = 0;
    const bool ok = !world_has_failed(run->world) &&
                    (!run->rule->game.has_each_tick ||
                     game_call(run, ENTRY_EACH_TICK, NULL, NO_AGENT, &actor)) &&
                    move_agents(run) && call_all(run, ENTRY_WATCH) && meet(run);
    run->probe = NULL;
    if (ok)
        game_settle(run);
    return ok && judge(run);
}

static void totals(const struct population *population, double *values)
{
    const struct world *world = population->world;
    const struct herd *end = world->herds + world->herd_count;
    for (const struct herd *herd = world->herds; herd < end; herd++)
        *values++ = herd->count;
    for (const struct herd *herd = world->herds; herd < end; herd++)
        for (int i = 0; rule_kind_of(herd)->has_state_columns && herd->kind->states[i].name; i++)
            *values++ = herd_count_state(herd, i);
    memcpy(values, world->variables, sizeof *values * world->variable_count);
}

static bool claims(const struct herd *herd, int agent, struct cell cell)
{
    const struct rule_kind *kind = rule_kind_of(herd);
    return kind->like.demo ? like_claims(herd, agent, cell) : rule_claims(herd, agent, cell);
}

static void forget(struct herd *herd)
{
    forget_cones(herd);
    if (rule_kind_of(herd)->like.demo)
        like_forget(herd);
}

void game_attach(struct rule *rule)
{
    struct behaviour *behaviour = &rule->behaviour;
    behaviour->spawn = game_spawn;
    behaviour->step = step;
    behaviour->totals = totals;
    behaviour->claims = claims;
    behaviour->ignores = USES_ANYTHING;
    behaviour->forget = forget;
    behaviour->cache_size = sizeof(struct game_run);
    behaviour->free_cache = game_free_run;
    rule->pursuit.needs_simulation = "is a game";
    rule->game.open = game_open;
    rule->game.populate = populate;
    rule->game.add = game_add;
    rule->game.play = play;
    rule->game.put = put;
}
