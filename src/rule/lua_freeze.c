/*
 * Keeps a call from changing anything that outlives it. Once the top level has run, every table
 * that it made is frozen: its contents move to a hidden one, so that each write meets __newindex.
 * Lua has no such trap for an upvalue, so those that the text may assign to are compared after
 * every call.
 */
#include "rule/interpreter.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

struct text describe_outliving(const char *name)
{
    return text_of(
        "%.60s is changed by a call, so it would outlive a rewind and differ between threads; "
        "declare a field for what an agent must remember, or make it a local of the function",
        name);
}

/* The two tables that scurry fills in for each call. The other strict tables are libraries. */
static bool is_surroundings(const char *name)
{
    return strcmp(name, "p") == 0 || strcmp(name, "target") == 0;
}

static int read_missing(lua_State *lua)
{
    const char *owner = lua_tostring(lua, lua_upvalueindex(1));
    if (is_surroundings(owner))
        actor_of(lua, text_of("%s.%.60s", owner, describe(lua, 2).chars).chars);
    return read_unknown(lua, owner);
}

/* Its upvalues are the contents, and the variable's name; or nil for the globals. */
static int refuse_write(lua_State *lua)
{
    lua_pushvalue(lua, 2);
    lua_rawget(lua, lua_upvalueindex(1));
    /* Classes often set again what they have set already. */
    if (lua_rawequal(lua, -1, 3))
        return 0;
    const char *name = lua_tostring(lua, lua_upvalueindex(2));
    if (name && is_surroundings(name))
        fail(lua, "%s.%.60s can only be read; declare a field for what an agent must remember",
             name, describe(lua, 2).chars);
    if (!script_of(lua)->actor) { /* the top level may add to a library */
        lua_settop(lua, 3);
        lua_rawset(lua, lua_upvalueindex(1));
        return 0;
    }
    if (name && strcmp(describe(lua, 2).chars, "__index") == 0)
        fail(lua, "%.60s.__index is changed by a call; set it at the top level too", name);
    fail(lua, "%s", describe_outliving(name ? name : describe(lua, 2).chars).chars);
}

static int measure_contents(lua_State *lua)
{
    push_contents(lua, 1);
    lua_pushinteger(lua, (lua_Integer)lua_rawlen(lua, -1));
    return 1;
}

/* Makes the metatable on top one that gives the contents and refuses writes, and pops it. */
static void close_over(lua_State *lua, int table, int contents, const char *name)
{
    lua_pushvalue(lua, contents);
    lua_rawseti(lua, -2, FROZEN_CONTENTS);
    lua_pushvalue(lua, contents);
    lua_setfield(lua, -2, "__index");
    lua_pushvalue(lua, contents);
    lua_pushstring(lua, name);
    lua_pushcclosure(lua, refuse_write, 2);
    lua_setfield(lua, -2, "__newindex");
    if (lua_getfield(lua, -1, "__len") == LUA_TNIL) {
        lua_pushcfunction(lua, measure_contents);
        lua_setfield(lua, -3, "__len");
    }
    lua_pop(lua, 1);
    lua_setmetatable(lua, table);
}

/* Pops a function, and makes it what the table's missing keys are read by. */
static void set_fallback(lua_State *lua, int table)
{
    lua_createtable(lua, 0, 1);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, table);
}

void make_read_only(lua_State *lua, const char *name)
{
    const int contents = lua_gettop(lua);
    lua_newtable(lua);
    lua_newtable(lua);
    close_over(lua, contents + 1, contents, name);
    lua_remove(lua, contents);
}

void make_strict(lua_State *lua, const char *name)
{
    lua_pushstring(lua, name);
    lua_pushcclosure(lua, read_missing, 1);
    set_fallback(lua, lua_gettop(lua) - 1);
    make_read_only(lua, name);
}

/* The stack during the walk. The list holds values yet to be visited, with their names. */
enum { WALK_GLOBALS = 1, WALK_WATCHED, WALK_SEEN, WALK_LIST, WALK_VALUE, WALK_NAME };

static bool see_first_time(lua_State *lua, int index)
{
    lua_pushvalue(lua, index);
    const bool first = lua_rawget(lua, WALK_SEEN) == LUA_TNIL;
    lua_pop(lua, 1);
    lua_pushvalue(lua, index);
    lua_pushboolean(lua, true);
    lua_rawset(lua, WALK_SEEN);
    return first;
}

static void visit_later(lua_State *lua, int index, const char *name)
{
    index = lua_absindex(lua, index);
    if (!(lua_istable(lua, index) || lua_isfunction(lua, index)) || !see_first_time(lua, index))
        return;
    const lua_Integer length = (lua_Integer)lua_rawlen(lua, WALK_LIST);
    lua_pushvalue(lua, index);
    lua_rawseti(lua, WALK_LIST, length + 1);
    lua_pushstring(lua, name);
    lua_rawseti(lua, WALK_LIST, length + 2);
}

static void visit_function(lua_State *lua)
{
    struct script *script = script_of(lua);
    const char *name;
    for (int n = 1; (name = lua_getupvalue(lua, WALK_VALUE, n)); n++, lua_pop(lua, 2)) {
        lua_pushlightuserdata(lua, lua_upvalueid(lua, WALK_VALUE, n));
        if (*name && !see_first_time(lua, lua_gettop(lua)))
            continue;
        visit_later(lua, -2, *name ? name : lua_tostring(lua, WALK_NAME));
        if (!*name)
            continue;
        charge(lua, (double)strlen(script->rule->code) / 64);
        if (strcmp(name, "_ENV") != 0 && lua_istable(lua, -2) && is_frozen(lua, -2) &&
            code_only_reads_members(script->rule->code, name)) {
            push_contents(lua, -2); /* as open_shortcuts() does for a global */
            lua_setupvalue(lua, WALK_VALUE, n);
        }
        if (!code_may_assign(script->rule->code, name))
            continue;
        script->watched =
            grow(script->watched, &script->watched_capacity, script->watched_count + 1, sizeof n);
        script->watched[script->watched_count++] = n;
        lua_pushvalue(lua, WALK_VALUE);
        lua_rawseti(lua, WALK_WATCHED, 2 * script->watched_count - 1);
        lua_pushvalue(lua, -2);
        lua_rawseti(lua, WALK_WATCHED, 2 * script->watched_count);
    }
}

/* Moves the contents to a table that it pushes. Returns whether any name is a metamethod's. */
static bool push_moved_contents(lua_State *lua, const char *name)
{
    bool has_metamethods = false;
    lua_createtable(lua, (int)lua_rawlen(lua, WALK_VALUE) & 0xfffff, 0);
    const int contents = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, WALK_VALUE);) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "a table";
        has_metamethods |= strncmp(key, "__", 2) == 0;
        visit_later(lua, -2, name ? name : key);
        visit_later(lua, -1, name ? name : key);
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, contents);
        lua_pushvalue(lua, -1);
        lua_pushnil(lua);
        lua_rawset(lua, WALK_VALUE);
    }
    return has_metamethods;
}

/* A library is frozen from the start, but what the top level added to it is not. */
static void visit_library(lua_State *lua, const char *name)
{
    push_contents(lua, WALK_VALUE);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        visit_later(lua, -2, name);
        visit_later(lua, -1, name);
    }
}

static void visit_table(lua_State *lua)
{
    const bool is_globals = lua_rawequal(lua, WALK_VALUE, WALK_GLOBALS);
    const char *name = is_globals ? NULL : lua_tostring(lua, WALK_NAME);
    const bool has_metatable = push_given_metatable(lua, WALK_VALUE);
    const int given = lua_gettop(lua), contents = given + 1;
    visit_later(lua, given, name ? name : "a metatable");
    if (has_metatable)
        push_working_copy(lua, given);
    else
        lua_newtable(lua);
    const bool has_metamethods = push_moved_contents(lua, name);
    lua_insert(lua, contents);

    if (is_globals && lua_getmetatable(lua, WALK_VALUE)) {
        lua_setmetatable(lua, contents);
    } else if (lua_getfield(lua, -1, "__index") != LUA_TNIL) {
        lua_getupvalue(lua, -1, 1);
        lua_pushvalue(lua, WALK_VALUE);
        lua_pushcclosure(lua, follow_index, 2);
        set_fallback(lua, contents);
    }
    lua_settop(lua, contents + 1);
    close_over(lua, WALK_VALUE, contents, name);
    if (has_metamethods && lua_getmetatable(lua, WALK_VALUE)) {
        push_working_copy(lua, WALK_VALUE);
        lua_rawseti(lua, -2, READY_METATABLE);
    }
}

/*
 * Reading through __index takes twice as long. So a global that the text never assigns to goes back
 * in its table, and if only its members are ever read, it stands for its contents.
 */
static void open_shortcuts(lua_State *lua)
{
    enum { LONGEST_SEARCH = 1 << 22 };
    const char *code = script_of(lua)->rule->code;
    if (find_word(code, code, "_ENV") ||
        (size_t)push_sorted_keys(lua, WALK_GLOBALS) * strlen(code) > LONGEST_SEARCH)
        return;
    const int names = lua_gettop(lua), contents = names + 1;
    push_contents(lua, WALK_GLOBALS);
    for (int i = 1; lua_rawgeti(lua, names, i) == LUA_TSTRING; i++, lua_settop(lua, contents)) {
        const char *name = lua_tostring(lua, -1);
        if (code_may_assign(code, name))
            continue;
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, contents) == LUA_TTABLE && code_only_reads_members(code, name)) {
            push_contents(lua, -1);
            lua_remove(lua, -2);
        }
        lua_rawset(lua, WALK_GLOBALS);
    }
}

static int walk(lua_State *lua)
{
    lua_newtable(lua);
    lua_newtable(lua);
    lua_newtable(lua);
    visit_later(lua, WALK_GLOBALS, "_ENV");
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script_of(lua)->declared);
    visit_later(lua, -1, "a kind");
    /* Any string leads to this library, even if no global does. */
    lua_pushliteral(lua, "");
    luaL_getmetafield(lua, -1, "__index");
    visit_later(lua, -1, "string");
    lua_settop(lua, WALK_LIST);
    for (lua_Integer next = 1; lua_rawgeti(lua, WALK_LIST, next) != LUA_TNIL; next += 2) {
        lua_rawgeti(lua, WALK_LIST, next + 1);
        if (lua_isfunction(lua, WALK_VALUE))
            visit_function(lua);
        else if (is_frozen(lua, WALK_VALUE))
            visit_library(lua, lua_tostring(lua, WALK_NAME));
        else
            visit_table(lua);
        lua_settop(lua, WALK_LIST);
    }
    open_shortcuts(lua);
    lua_settop(lua, WALK_WATCHED);
    lua_pushvalue(lua, WALK_WATCHED);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &script_of(lua)->watched);
    return 1;
}

void freeze_top_level(lua_State *lua)
{
    lua_pushcfunction(lua, walk);
    lua_insert(lua, -2);
    lua_call(lua, 1, 1);
}

static bool is_same_value(lua_State *lua, int a, int b)
{
    if (lua_rawequal(lua, a, b))
        return lua_isinteger(lua, a) == lua_isinteger(lua, b);
    return lua_type(lua, a) == LUA_TNUMBER && isnan(lua_tonumber(lua, a)) &&
           isnan(lua_tonumber(lua, b));
}

int restore_watched(lua_State *lua, int list)
{
    const struct script *script = script_of(lua);
    const int top = lua_gettop(lua);
    int changed = 0;
    for (int i = script->watched_count; i >= 1; i--) {
        lua_rawgeti(lua, list, 2 * i - 1);
        lua_getupvalue(lua, top + 1, script->watched[i - 1]);
        lua_rawgeti(lua, list, 2 * i);
        if (!is_same_value(lua, top + 2, top + 3)) {
            lua_setupvalue(lua, top + 1, script->watched[i - 1]);
            changed = i;
        }
        lua_settop(lua, top);
    }
    return changed;
}
