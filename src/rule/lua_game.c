/* What a game's calls have beyond a plain rule's: its variables, and agents of several kinds. */
#include "rule/interpreter.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "rule/game_run.h"

#include <stdlib.h>
#include <string.h>

struct game_run *game_of(lua_State *lua, const char *what)
{
    struct game_run *run = actor_of(lua, what)->around->game;
    if (!run)
        fail(lua, "%s is for a game, which declares an enemy() or a thing()", what);
    return run;
}

struct game_run *game_to_change(lua_State *lua, const char *what)
{
    struct game_run *run = game_of(lua, what);
    if (run->entry == ENTRY_WINS || run->entry == ENTRY_PATH)
        fail(lua, "%s may only look, so it cannot use %s",
             run->entry == ENTRY_WINS ? "wins" : "path", what);
    return run;
}

/* The upvalue of both metamethods has each variable's number by its name. */
static int check_variable(lua_State *lua)
{
    const struct game *game = &game_of(lua, "game")->rule->game;
    const int numbers = lua_upvalueindex(1);
    for (bool listed = false;; listed = true) {
        lua_pushvalue(lua, 2);
        if (lua_rawget(lua, numbers) == LUA_TNUMBER)
            return (int)lua_tointeger(lua, -1);
        if (game->variable_count == 0)
            fail(lua, "there is no game.%.60s; declare it with var()", describe(lua, 2).chars);
        if (listed)
            fail_unknown(lua, lua_absindex(lua, -2), "game", describe(lua, 2).chars);
        for (int i = 0; i < game->variable_count; i++) {
            lua_pushinteger(lua, i);
            lua_setfield(lua, numbers, game->variables[i].name);
        }
        lua_pushvalue(lua, numbers);
    }
}

static int read_variable(lua_State *lua)
{
    const int i = check_variable(lua);
    const struct game_run *run = script_of(lua)->actor->around->game;
    const double value = run->world->variables[i];
    run->usage->variables_read |= UINT64_C(1) << i;
    if (run->rule->game.variables[i].is_boolean)
        lua_pushboolean(lua, value != 0);
    else
        push_number(lua, value);
    return 1;
}

static int write_variable(lua_State *lua)
{
    const int i = check_variable(lua);
    const struct game_run *run = game_to_change(lua, "an assignment to game");
    const struct variable *variable = &run->rule->game.variables[i];
    if (lua_type(lua, 3) != (variable->is_boolean ? LUA_TBOOLEAN : LUA_TNUMBER) ||
        isnan(lua_tonumber(lua, 3)))
        fail(lua, "game.%s holds a %s, not %.60s", variable->name,
             variable->is_boolean ? "boolean" : "number", describe(lua, 3).chars);
    run->usage->variables_written |= UINT64_C(1) << i;
    run->world->variables[i] =
        variable->is_boolean ? lua_toboolean(lua, 3) : lua_tonumber(lua, 3) + 0.0;
    return 0;
}

bool is_game_table(lua_State *lua, int index)
{
    return luaL_testudata(lua, index, "game") != NULL;
}

static const char *const blocking_names[] = {
    [BLOCKS_PLAYER] = "player", [BLOCKS_WALKERS] = "walkers"};

enum blocking check_blocking(lua_State *lua, int index)
{
    if (lua_isboolean(lua, index))
        return lua_toboolean(lua, index) ? BLOCKS_ALL : BLOCKS_NOTHING;
    const struct text given = describe(lua, index);
    for (enum blocking blocks = BLOCKS_PLAYER; blocks < BLOCKS_ALL; blocks++)
        if (strcmp(given.chars, blocking_names[blocks]) == 0)
            return blocks;
    fail(lua, "blocks must be true, false, \"player\" or \"walkers\", not %.60s", given.chars);
}

void push_blocking(lua_State *lua, enum blocking blocks)
{
    if (blocks == BLOCKS_NOTHING || blocks == BLOCKS_ALL)
        lua_pushboolean(lua, blocks == BLOCKS_ALL);
    else
        lua_pushstring(lua, blocking_names[blocks]);
}

/* By its name, or its table. */
static int check_kind(lua_State *lua, int index)
{
    const struct script *script = script_of(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script->kind_numbers);
    lua_pushvalue(lua, index);
    const int kind = lua_rawget(lua, -2) == LUA_TNUMBER ? (int)lua_tointeger(lua, -1) : NO_HERD;
    lua_pop(lua, 2);
    if (kind != NO_HERD)
        return kind;
    const struct text given = describe(lua, index);
    struct spelling spelling = {.typed = given.chars};
    for (const struct kind *other = script->rule->kinds; other->name; other++)
        spelling_offer(&spelling, other->name);
    fail(lua, "there is no kind '%.60s'; the nearest is %s", given.chars, spelling.nearest.chars);
}

static const struct herd *look_at(const struct game_run *run, int kind)
{
    run->usage->uses |= USES_OTHERS;
    run->usage->herds_seen |= UINT64_C(1) << kind;
    return game_herd_seen(run, kind);
}

/* One that has died is gone at once, but for those who see the others as the tick began. */
static bool is_present(const struct game_run *run, int kind, const struct herd *herd, int agent)
{
    return run->entry == ENTRY_DECIDE ||
           motion(&run->rule->rule_kinds[kind], herd, DYING)[agent] == 0;
}

static int count_kind(lua_State *lua)
{
    const struct game_run *run = game_of(lua, "count()");
    const int kind = check_kind(lua, 1);
    const struct herd *herd = look_at(run, kind);
    int count = 0;
    for (int i = 0; i < herd->count; i++)
        count += is_present(run, kind, herd, i);
    charge(lua, (double)herd->count / BYTES_PER_WORK);
    lua_pushinteger(lua, count);
    return 1;
}

struct nearby {
    struct agent_view view;
    uint32_t id;
};

static int compare_nearby(const void *a, const void *b)
{
    const struct nearby *first = a, *second = b;
    if (first->view.square != second->view.square)
        return first->view.square < second->view.square ? -1 : 1;
    return (first->id > second->id) - (first->id < second->id);
}

static struct agent_view view_from(const struct self *self, int kind, const struct herd *herd,
                                   int agent)
{
    const float dx = herd->x[agent] - self->x, dy = herd->y[agent] - self->y;
    return (struct agent_view){kind, agent, dx * dx + dy * dy};
}

static const struct neighbours *index_of(struct game_run *run, int kind)
{
    struct neighbours *index = &run->neighbours[kind];
    const struct herd *herd = game_herd_seen(run, kind);
    if (run->indexed >> kind & 1)
        return index;
    neighbours_reset(index, herd->count);
    for (int i = 0; i < herd->count; i++)
        neighbours_offer(index, (struct neighbour){herd->x[i], herd->y[i], i},
                         is_present(run, kind, herd, i));
    neighbours_sort(index);
    run->indexed |= UINT64_C(1) << kind;
    return index;
}

int game_near(lua_State *lua, float range)
{
    struct script *script = script_of(lua);
    struct actor *actor = script->actor;
    struct game_run *run = actor->around->game;
    const int kind_index = lua_type(lua, 2) == LUA_TSTRING || lua_istable(lua, 2) ? 2 : 3;
    const int only = lua_isnoneornil(lua, kind_index) ? NO_HERD : check_kind(lua, kind_index);
    const int most = kind_index == 2 || lua_isnoneornil(lua, 2)
                         ? MAX_GAME_AGENTS
                         : (int)clamp_float(check_measure(lua, 2), 0, MAX_GAME_AGENTS);
    struct neighbour_list *found = &script->neighbours;
    actor->outcome.uses |= actor->herd ? 0 : USES_PLAYER;
    int count = 0;
    for (int kind = 0; kind < run->world->herd_count; kind++) {
        const struct herd *herd = only == NO_HERD || only == kind ? look_at(run, kind) : NULL;
        if (!herd || herd->count == 0)
            continue;
        const struct neighbour seeker = {actor->self.x, actor->self.y,
                                         actor->kind->index == kind && actor->herd ? actor->index
                                                                                   : NO_NEIGHBOUR};
        found->count = 0;
        charge(lua, neighbours_within(index_of(run, kind), seeker, range, most, found));
        script->nearby = grow(script->nearby, &script->nearby_capacity, count + found->count + 1,
                              sizeof *script->nearby);
        for (const struct found_neighbour *one = found->items; found->count-- > 0; one++)
            script->nearby[count++] =
                (struct nearby){{kind, one->index, one->square}, herd->id[one->index]};
    }
    charge(lua, (double)WORK_PER_VIEW * count);
    if (count > 1)
        qsort(script->nearby, count, sizeof *script->nearby, compare_nearby);
    count = min_int(most, count);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        push_agent(lua, script->nearby[i].view);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

/* Only the level's own agents are always of the same kind. */
static int herd_of_id(const struct game_run *run, uint32_t id)
{
    const struct world *world = run->world;
    for (int i = id < (uint32_t)map_object_count(&world->map) ? (int)id : INT_MAX;
         i < map_object_count(&world->map); i++)
        if (world->placements[i].herd != NO_HERD && world->placements[i].id == id)
            return world->placements[i].herd;
    return NO_HERD;
}

/* Its argument is an id, or an object that may have one. */
int game_agent(lua_State *lua)
{
    const struct actor *actor = script_of(lua)->actor;
    const struct game_run *run = actor->around->game;
    if (lua_istable(lua, 1) && lua_getfield(lua, 1, "id") == LUA_TNIL)
        return 1;
    const double id = luaL_checknumber(lua, lua_istable(lua, 1) ? -1 : 1);
    const bool is_id = id >= 0 && id <= UINT32_MAX && id == floor(id);
    const int only = is_id ? herd_of_id(run, (uint32_t)id) : NO_HERD;
    charge(lua, WORK_PER_VIEW + (double)map_object_count(&run->world->map) / WORK_PER_VIEW);
    run->usage->uses |= (only == NO_HERD ? USES_ID : 0) | (actor->herd ? 0 : USES_PLAYER);
    for (int kind = 0; is_id && kind < run->world->herd_count; kind++) {
        const struct herd *herd = only == NO_HERD || only == kind ? look_at(run, kind) : NULL;
        const int i = herd ? find_id(herd->id, herd->count, (uint32_t)id) : NO_AGENT;
        if (i != NO_AGENT && !(actor->herd && actor->self.id == herd->id[i]) &&
            is_present(run, kind, herd, i)) {
            push_agent(lua, view_from(&actor->self, kind, herd, i));
            return 1;
        }
    }
    lua_pushnil(lua);
    return 1;
}

static bool is_own_object(lua_State *lua, int index)
{
    const struct actor *actor = script_of(lua)->actor;
    return actor->herd && lua_istable(lua, index) &&
           lua_getfield(lua, index, "id") == LUA_TNUMBER && lua_tonumber(lua, -1) == actor->self.id;
}

/* An agent that has gone is nil, so die(nil) must do nothing, and never end the caller. */
int game_die(lua_State *lua)
{
    struct game_run *run = game_to_change(lua, "die()");
    charge(lua, (double)world_agent_count(run->world) / BYTES_PER_WORK);
    run->indexed = run->entry == ENTRY_DECIDE ? run->indexed : 0;
    if (is_own_object(lua, 1)) {
        lua_settop(lua, 0);
    } else if (lua_istable(lua, 1)) {
        game_agent(lua);
        lua_replace(lua, 1);
    }
    if (lua_isnil(lua, 1))
        return 0;
    const struct agent other = other_agent_at(lua, 1);
    if (other.herd) {
        run->usage->herds_changed |= UINT64_C(1) << (other.herd - run->world->herds);
        game_kill(other.herd, other.index);
        return 0;
    }
    if (!lua_isnone(lua, 1) && !lua_isuserdata(lua, 1))
        fail(lua, "die() takes an agent, as near() and agent() give, not %.60s",
             describe(lua, 1).chars);
    struct actor *actor = agent_of(lua, "die()");
    actor->outcome.uses |= USES_DEATH;
    game_kill(actor->herd, actor->index);
    return 0;
}

static void check_on_map(lua_State *lua, const char *what, double x, double y)
{
    const struct map *map = script_of(lua)->actor->around->map;
    if (!(x >= 0 && y >= 0 && x < map->width && y < map->height))
        fail(lua, "%s was given %g,%g, which is off the map of %d by %d cells", what, x, y,
             map->width, map->height);
}

static int add_newcomer(lua_State *lua, const char *what, struct newcomer *newcomer, int members)
{
    struct game_run *run = game_to_change(lua, what);
    struct actor *actor = script_of(lua)->actor;
    charge(lua, WORK_PER_CHILD);
    if (!lua_isnoneornil(lua, members))
        read_members(lua, members, &run->rule->rule_kinds[newcomer->herd], &newcomer->self);
    check_on_map(lua, what, (double)newcomer->self.x, (double)newcomer->self.y);
    if (world_agent_count(run->world) + run->newcomer_count >= MAX_GAME_AGENTS ||
        run->world->populations->next_id > UINT32_MAX - MAX_GAME_AGENTS)
        fail(lua, "%s would pass the limit of %s agents; let more die", what,
             text_count(MAX_GAME_AGENTS).chars);
    actor->outcome.uses |= USES_BIRTH | (actor->herd ? 0 : USES_PLAYER);
    run->usage->herds_changed |= UINT64_C(1) << newcomer->herd;
    run->newcomers =
        grow(run->newcomers, &run->newcomer_capacity, run->newcomer_count + 1, sizeof *newcomer);
    run->newcomers[run->newcomer_count++] = *newcomer;
    return 0;
}

int game_clone(lua_State *lua)
{
    const struct actor *actor = agent_of(lua, "clone()");
    return add_newcomer(lua, "clone()", &(struct newcomer){actor->kind->index, actor->self}, 1);
}

int game_create(lua_State *lua)
{
    const struct game_run *run = game_of(lua, "create()");
    const struct actor *actor = script_of(lua)->actor;
    struct newcomer newcomer = {.herd = check_kind(lua, 1)};
    self_begin(&newcomer.self, &run->rule->rule_kinds[newcomer.herd], run->world->target,
               actor->self.x, actor->self.y);
    newcomer.self.heading = self_heading(actor->kind, &actor->self);
    return add_newcomer(lua, "create()", &newcomer, 2);
}

int game_warp(lua_State *lua)
{
    struct game_run *run = game_to_change(lua, "warp()");
    const struct position to = {(double)check_measure(lua, 1), (double)check_measure(lua, 2)};
    const bool of_player = !lua_isnoneornil(lua, 3);
    if (!run->rule->game.has_warps)
        fail(lua,
             "a game that calls warp() must declare about { warps = true }, so that searches know");
    if (of_player && !is_target(lua, 3))
        fail(lua,
             "warp() takes `target` to move the player, or nothing to move this agent; not %.60s",
             describe(lua, 3).chars);
    check_on_map(lua, "warp()", to.x, to.y);
    const struct cell cell = position_cell(to);
    if (!map_open(&run->world->map, cell) &&
        (of_player || agent_of(lua, "warp()")->kind->kind->body != BODY_FLIES))
        fail(lua, "warp() was given %d,%d, which is a wall", cell.x, cell.y);
    if (of_player) {
        run->usage->warps_player = run->warps_player = true;
        run->player_to = cell;
    } else {
        agent_of(lua, "warp() with no `target`");
        run->warps_self = true;
        run->self_to = to;
    }
    return 0;
}

void open_game(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"create", game_create}, {"count", count_kind}, {"warp", game_warp}, {0}};
    luaL_setfuncs(lua, functions, 0);
    lua_newuserdatauv(lua, 0, 0);
    luaL_newmetatable(lua, "game");
    lua_newtable(lua);
    luaL_setfuncs(lua,
                  (luaL_Reg[]){{"__index", read_variable}, {"__newindex", write_variable}, {0}}, 1);
    lua_setmetatable(lua, -2);
    lua_setfield(lua, -2, "game");
}
