/* The calls that find other agents, and that make and end them. */
#include "rule/interpreter.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "rule/motion.h"

#include <string.h>

/* The list of views must be at an index. An agent found again at the same distance gets the same
 * view, so that it is the same key of a table. */
static void push_view(lua_State *lua, int views, struct agent_view view)
{
    struct script *script = script_of(lua);
    const int known = script->view_of_capacity;
    if (view.index >= known) {
        script->view_of =
            grow(script->view_of, &script->view_of_capacity, view.index + 1, sizeof(int));
        memset(script->view_of + known, 0, sizeof(int) * (script->view_of_capacity - known));
    }
    int *place = &script->view_of[view.index];
    if (*place > 0 && *place <= script->views_used) {
        lua_rawgeti(lua, views, *place);
        const struct agent_view *earlier = lua_touserdata(lua, -1);
        if (earlier->kind == view.kind && earlier->index == view.index &&
            earlier->square == view.square)
            return;
        lua_pop(lua, 1);
    }
    *place = ++script->views_used;
    if (lua_rawgeti(lua, views, *place) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newuserdatauv(lua, sizeof view, 0);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, script->view_metatable);
        lua_setmetatable(lua, -2);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, views, *place);
    }
    *(struct agent_view *)lua_touserdata(lua, -1) = view;
}

void push_agent(lua_State *lua, struct agent_view view)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script_of(lua)->views);
    push_view(lua, lua_gettop(lua), view);
    lua_remove(lua, -2);
}

int find_near(lua_State *lua)
{
    struct script *script = script_of(lua);
    struct actor *actor = actor_of(lua, "near()");
    const float range = clamp_float(check_measure(lua, 1), 0, 2 * MAX_MAP_SIDE);
    actor_mark(actor,
               (struct mark){MARK_RING, 240, .x = actor->self.x, actor->self.y, .radius = range});
    if (actor->around->game)
        return game_near(lua, range);
    const int most = lua_isnoneornil(lua, 2)
                         ? MAX_AGENTS
                         : (int)clamp_float(check_measure(lua, 2), 0, MAX_AGENTS);
    struct neighbour_list *found = &script->neighbours;
    found->count = 0;
    actor->outcome.uses |= USES_OTHERS;
    if (actor->around->crowd)
        charge(lua,
               neighbours_within(crowd_neighbours(actor->around->crowd),
                                 (struct neighbour){actor->self.x, actor->self.y, actor->index},
                                 range, most, found));
    charge(lua, (double)WORK_PER_VIEW * found->count);

    lua_rawgeti(lua, LUA_REGISTRYINDEX, script->views);
    const int views = lua_gettop(lua);
    lua_createtable(lua, found->count, 0);
    for (int i = 0; i < found->count; i++) {
        push_view(lua, views,
                  (struct agent_view){0, found->items[i].index, found->items[i].square});
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

int find_agent(lua_State *lua)
{
    struct actor *actor = actor_of(lua, "agent()");
    if (actor->around->game)
        return game_agent(lua);
    actor->outcome.uses |= USES_OTHERS;
    const struct herd *herd = actor->around->crowd ? &actor->around->crowd->before : NULL;
    const double id = luaL_checknumber(lua, 1);
    const int i = herd && id >= 0 && id <= UINT32_MAX && id == floor(id)
                      ? find_id(herd->id, herd->count, (uint32_t)id)
                      : NO_AGENT;
    charge(lua, WORK_PER_VIEW);
    if (i == NO_AGENT || i == actor->index) {
        lua_pushnil(lua);
        return 1;
    }
    const float dx = herd->x[i] - actor->self.x, dy = herd->y[i] - actor->self.y;
    push_agent(lua, (struct agent_view){0, i, dx * dx + dy * dy});
    return 1;
}

int end_agent(lua_State *lua)
{
    struct actor *actor = actor_of(lua, "die()");
    if (actor->around->game)
        return game_die(lua);
    actor->outcome.uses |= USES_DEATH;
    actor->outcome.dies = true;
    return 0;
}

static void add_entry(struct births *births, struct birth_entry entry)
{
    if (!births)
        return;
    births->entries = grow(births->entries, &births->capacity, births->count + 1, sizeof entry);
    births->entries[births->count++] = entry;
}

int clone_me(lua_State *lua)
{

    struct actor *actor = actor_of(lua, "clone()");
    if (actor->around->game)
        return game_clone(lua);
    actor->outcome.uses |= USES_BIRTH;
    charge(lua, WORK_PER_CHILD);
    actor->outcome.children++;
    add_entry(actor->births, (struct birth_entry){BIRTH, actor->index, (float)current_line(lua)});
    if (lua_isnoneornil(lua, 1))
        return 0;
    /* What the table leaves out keeps a value that no call can give. */
    struct self given = {.state = -1};
    for (int f = 0; f < actor->kind->field_count; f++)
        given.field[f] = NAN;
    read_members(lua, 1, actor->kind, &given);
    if (given.state >= 0)
        add_entry(actor->births, (struct birth_entry){NEW_STATE, given.state, 0});
    for (int f = 0; f < actor->kind->field_count; f++)
        if (!isnan(given.field[f]))
            add_entry(actor->births, (struct birth_entry){NEW_FIELD, f, given.field[f]});
    return 0;
}

void open_agents(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"near", find_near}, {"agent", find_agent}, {"die", end_agent}, {"clone", clone_me}, {0}};
    luaL_setfuncs(lua, functions, 0);
}
