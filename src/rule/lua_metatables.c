/*
 * setmetatable and getmetatable. Lua never sees a rule's own metatable, as __mode would let the
 * collector show, and a chain of __index would run unpaid. If that metatable is frozen, a table
 * gets a checked copy. If it may still change, as in `setmetatable(o, self); self.__index = self`,
 * the table gets the forwarding metatable, which looks up each metamethod when it is needed.
 */
#include "rule/interpreter.h"

#include <string.h>

/* Their addresses are keys in the registry. The second maps a table to the rule's metatable. */
static const char forwarding_key, given_key;

/* Pushes one of the slots of a value's metatable, or nil. Returns its type. */
static int push_slot(lua_State *lua, int value, int slot)
{
    if (!lua_getmetatable(lua, value)) {
        lua_pushnil(lua);
        return LUA_TNIL;
    }
    const int type = lua_rawgeti(lua, -1, slot);
    lua_remove(lua, -2);
    return type;
}

bool is_frozen(lua_State *lua, int table)
{
    const bool frozen = push_slot(lua, table, FROZEN_CONTENTS) != LUA_TNIL;
    lua_pop(lua, 1);
    return frozen;
}

void push_contents(lua_State *lua, int table)
{
    table = lua_absindex(lua, table);
    if (push_slot(lua, table, FROZEN_CONTENTS) == LUA_TNIL)
        lua_copy(lua, table, -1);
}

bool push_given_metatable(lua_State *lua, int value)
{
    value = lua_absindex(lua, value);
    if (push_slot(lua, value, GIVEN_METATABLE) == LUA_TBOOLEAN) {
        lua_rawgetp(lua, LUA_REGISTRYINDEX, &given_key);
        lua_pushvalue(lua, value);
        lua_rawget(lua, -2);
        lua_replace(lua, -3);
        lua_pop(lua, 1);
    }
    return !lua_isnil(lua, -1);
}

/* Pushes what a table itself holds under a name. Returns whether that is anything. */
static bool push_own(lua_State *lua, int table, const char *name)
{
    push_contents(lua, table);
    lua_pushstring(lua, name);
    const int type = lua_rawget(lua, -2);
    lua_remove(lua, -2);
    return type != LUA_TNIL;
}

bool push_metamethod(lua_State *lua, int value, const char *event)
{
    const int top = lua_gettop(lua);
    const bool found = push_given_metatable(lua, value) && push_own(lua, -1, event);
    lua_copy(lua, -1, top + 1);
    lua_settop(lua, top + found);
    return found;
}

/* Replaces the __index on top with what it gives for a table, and for the key at index 2. */
static int apply_index(lua_State *lua, int table)
{
    charge(lua, 8);
    if (lua_type(lua, -1) == LUA_TFUNCTION) {
        lua_pushvalue(lua, table);
        lua_pushvalue(lua, 2);
        lua_call(lua, 2, 1);
    } else {
        lua_pushvalue(lua, 2);
        lua_gettable(lua, -2);
    }
    return 1;
}

int follow_index(lua_State *lua)
{
    lua_pushvalue(lua, lua_upvalueindex(1));
    return apply_index(lua, lua_isnone(lua, lua_upvalueindex(2)) ? 1 : lua_upvalueindex(2));
}

static int forward_index(lua_State *lua)
{
    return push_metamethod(lua, 1, "__index") ? apply_index(lua, 1) : 0;
}

/* What Lua does when neither operand has a metamethod. */
static int do_without(lua_State *lua, const char *event)
{
    if (strcmp(event, "__newindex") == 0)
        lua_rawset(lua, 1);
    else if (strcmp(event, "__len") == 0)
        lua_pushinteger(lua, (lua_Integer)lua_rawlen(lua, 1));
    else if (strcmp(event, "__eq") == 0)
        lua_pushboolean(lua, false);
    else if (strcmp(event, "__le") == 0)
        lua_pushboolean(lua, !lua_compare(lua, 2, 1, LUA_OPLT));
    else
        fail(lua, "that needs %s, which the table's metatable does not have", event);
    return 1;
}

/* Its upvalues are the event, and how many of the operands may have the metamethod. */
static int forward_event(lua_State *lua)
{
    const char *event = lua_tostring(lua, lua_upvalueindex(1));
    const int arguments = lua_gettop(lua), operands = (int)lua_tointeger(lua, lua_upvalueindex(2));
    charge(lua, 2 * arguments);
    for (int operand = 1; operand <= operands; operand++) {
        if (!push_metamethod(lua, operand, event))
            continue;
        lua_insert(lua, 1);
        lua_call(lua, arguments, LUA_MULTRET);
        return lua_gettop(lua);
    }
    return do_without(lua, event);
}

static void add_forwarders(lua_State *lua, const char *events, int operands)
{
    while (*events) {
        const struct text event = text_take(&events, " ");
        lua_pushstring(lua, event.chars);
        lua_pushinteger(lua, operands);
        lua_pushcclosure(lua, forward_event, 2);
        lua_setfield(lua, -2, event.chars);
    }
}

/* Raises an error if a metatable has what the sandbox cannot allow. */
static void check_metatable(lua_State *lua, int given)
{
    static const char *const left_out[] = {"__gc", "__mode"}, *const called[] = {"__newindex",
                                                                                 "__call"};
    for (int i = 0; i < 2; i++, lua_pop(lua, 2)) {
        if (push_own(lua, given, left_out[i]))
            fail(lua, "%s is left out, as the collector runs at different times in each thread",
                 left_out[i]);
        if (push_own(lua, given, called[i]) && !lua_isfunction(lua, -1))
            fail(lua, "%s must be a function", called[i]);
    }
}

void push_working_copy(lua_State *lua, int given)
{
    check_metatable(lua, given);
    push_contents(lua, given);
    lua_newtable(lua);
    const int copy = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, copy - 1); lua_pop(lua, 1)) {
        charge(lua, 4);
        const char *name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        /* By its whole length, or "__mode\0" would get past the check and be copied as __mode. */
        if (strncmp(name, "__", 2) != 0 || strcmp(name, "__name") == 0 ||
            strlen(name) != lua_rawlen(lua, -2))
            continue;
        lua_pushvalue(lua, -1);
        if (strcmp(name, "__index") == 0)
            lua_pushcclosure(lua, follow_index, 1);
        lua_setfield(lua, copy, name);
    }
    lua_pushvalue(lua, given);
    lua_rawseti(lua, copy, GIVEN_METATABLE);
    lua_remove(lua, copy - 1);
}

/* Notes a table's metatable, and pushes the one that forwards to it. */
static void push_forwarding(lua_State *lua, int table, int given)
{
    struct script *script = script_of(lua);
    check_metatable(lua, given);
    charge(lua, 4);

    if (!script->forwards) {
        lua_newtable(lua);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &given_key);
        script->forwards = true;
    }
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &given_key);
    lua_pushvalue(lua, table);
    lua_pushvalue(lua, given);
    lua_rawset(lua, -3);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &forwarding_key);
}

void end_forwarding(lua_State *lua)
{
    lua_pushnil(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &given_key);
    script_of(lua)->forwards = false;
}

static int get_metatable(lua_State *lua)
{
    luaL_checkany(lua, 1);
    if (!push_metamethod(lua, 1, "__metatable"))
        push_given_metatable(lua, 1);
    return 1;
}

int set_metatable(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
    if (is_frozen(lua, 1))
        fail(lua, "%s", describe_outliving("a table of the top level").chars);
    if (push_metamethod(lua, 1, "__metatable") ||
        (lua_getmetatable(lua, 1) && !push_given_metatable(lua, 1)))
        fail(lua, "that table's metatable cannot be changed");
    lua_settop(lua, 2);
    if (lua_istable(lua, 2) && push_slot(lua, 2, READY_METATABLE) == LUA_TNIL) {
        if (script_of(lua)->actor && is_frozen(lua, 2))
            push_working_copy(lua, 2);
        else
            push_forwarding(lua, 1, 2);
    }
    lua_setmetatable(lua, 1);
    lua_settop(lua, 1);
    return 1;
}

void open_metatables(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"getmetatable", get_metatable}, {"setmetatable", set_metatable}, {0}};
    luaL_setfuncs(lua, functions, 0);

    lua_newtable(lua);
    lua_pushcfunction(lua, forward_index);
    lua_setfield(lua, -2, "__index");
    add_forwarders(lua, "__newindex __call __len __unm __bnot __close", 1);
    add_forwarders(lua,
                   "__add __sub __mul __div __mod __pow __idiv __band __bor __bxor __shl __shr "
                   "__concat __eq __lt __le",
                   2);
    lua_pushboolean(lua, true);
    lua_rawseti(lua, -2, GIVEN_METATABLE);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &forwarding_key);
}
