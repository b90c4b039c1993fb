/* next, pairs and the table library: in the same order in every process, and paid for. */
#include "rule/interpreter.h"

typedef bool order(lua_State *lua, int a, int b);

static int rank_of_type(lua_State *lua, int key)
{
    const int type = lua_type(lua, key);
    if (type != LUA_TNUMBER && type != LUA_TSTRING && type != LUA_TBOOLEAN)
        fail(lua, "a key that is %s has no fixed place in the order; use ids or a list",
             describe(lua, key).chars);
    return type == LUA_TNUMBER ? 0 : type == LUA_TSTRING ? 1 : 2;
}

static bool key_comes_before(lua_State *lua, int a, int b)
{
    const int first = rank_of_type(lua, a), second = rank_of_type(lua, b);
    if (first != second)
        return first < second;
    if (lua_isboolean(lua, a))
        return lua_toboolean(lua, a) < lua_toboolean(lua, b);
    return lua_compare(lua, a, b, LUA_OPLT);
}

/* A comparison of two values costs more if they may be long strings. */
static void charge_comparisons(lua_State *lua, double count)
{
    charge(lua, count * (4 + (double)script_of(lua)->longest_string / 256));
}

/* A merge sort: stable, with no pivot to choose. The sorted list replaces the one on top. */
static void sort_list(lua_State *lua, lua_Integer count, order *comes_before)
{
    const int from = lua_gettop(lua), to = from + 1, left = from + 2, right = from + 3;
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer run = 1; run < count; run *= 2) {
        charge_comparisons(lua, (double)count);
        for (lua_Integer first = 1; first <= count; first += 2 * run) {
            const lua_Integer middle = first + run,
                              end = middle + run <= count ? middle + run : count + 1;
            for (lua_Integer a = first, b = middle, out = first; out < end; out++) {
                lua_rawgeti(lua, from, a);
                lua_rawgeti(lua, from, b);
                const bool second = b < end && (a == middle || comes_before(lua, right, left));
                lua_pushvalue(lua, second ? right : left);
                lua_rawseti(lua, to, out);
                lua_settop(lua, to);
                *(second ? &b : &a) += 1;
            }
        }
        lua_insert(lua, from);
    }
    lua_settop(lua, from);
}

int push_sorted_keys(lua_State *lua, int table)
{
    push_contents(lua, table);
    lua_newtable(lua);
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, -3);) {
        lua_pop(lua, 1);
        rank_of_type(lua, -1);
        charge(lua, 4);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, ++count);
    }
    lua_remove(lua, -2);
    sort_list(lua, count, key_comes_before);
    return count;
}

static int next_in_order(lua_State *lua)
{
    enum { AFTER = 2, CONTENTS, BEST, BEST_VALUE, KEY, VALUE };
    luaL_checktype(lua, 1, LUA_TTABLE);
    reveal_target(lua, 1);
    lua_settop(lua, AFTER);
    push_contents(lua, 1);
    lua_settop(lua, KEY);
    for (; lua_next(lua, CONTENTS); lua_pop(lua, 1)) {
        charge_comparisons(lua, 1);
        rank_of_type(lua, KEY);
        if ((lua_isnil(lua, AFTER) || key_comes_before(lua, AFTER, KEY)) &&
            (lua_isnil(lua, BEST) || key_comes_before(lua, KEY, BEST))) {
            lua_copy(lua, KEY, BEST);
            lua_copy(lua, VALUE, BEST_VALUE);
        }
    }
    return 2;
}

/* Its upvalues are the keys and the place of the last one given: a hint that changes no result. */
static int next_listed(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    lua_Integer place = lua_isnil(lua, 2) ? 0 : lua_tointeger(lua, lua_upvalueindex(2));
    lua_geti(lua, lua_upvalueindex(1), place);
    if (!lua_rawequal(lua, -1, 2))
        return next_in_order(lua);
    push_contents(lua, 1);
    while (lua_geti(lua, lua_upvalueindex(1), ++place) != LUA_TNIL) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, -3) != LUA_TNIL) {
            lua_pushinteger(lua, place);
            lua_replace(lua, lua_upvalueindex(2));
            return 2;
        }
        lua_pop(lua, 2);
        charge(lua, 1);
    }
    return 1;
}

static int pairs_in_order(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    reveal_target(lua, 1);
    if (push_metamethod(lua, 1, "__pairs")) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    push_sorted_keys(lua, 1);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_listed, 2);
    lua_pushvalue(lua, 1);
    return 2;
}

/* Never by the rule's __len, which could answer one way for the charge and another for the work. */
static lua_Integer length_of_list(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (push_metamethod(lua, 1, "__len"))
        fail(lua, "the table functions cannot use a table's own __len");
    return luaL_len(lua, 1);
}

static bool value_comes_before(lua_State *lua, int a, int b)
{
    if (lua_isnil(lua, 2))
        return lua_compare(lua, a, b, LUA_OPLT);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, a);
    lua_pushvalue(lua, b);
    lua_call(lua, 2, 1);
    return lua_toboolean(lua, -1);
}

static int sort(lua_State *lua)
{
    const lua_Integer count = length_of_list(lua);
    if (!lua_isnoneornil(lua, 2))
        luaL_checktype(lua, 2, LUA_TFUNCTION);
    charge(lua, 4 * (double)count);
    lua_settop(lua, 2);
    lua_newtable(lua);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_geti(lua, 1, i);
        lua_rawseti(lua, -2, i);
    }
    sort_list(lua, count > 0 ? count : 0, value_comes_before);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, -1, i);
        lua_seti(lua, 1, i);
    }
    return 0;
}

/* Its upvalues are Lua's own function, and the argument that says where in the list that begins. */
static int pay_for_span(lua_State *lua)
{
    const int first = (int)lua_tointeger(lua, lua_upvalueindex(2));
    const lua_Integer length = length_of_list(lua);
    const double from = (double)luaL_optinteger(lua, first, 1),
                 to = (double)luaL_optinteger(lua, first + 1, length);
    charge(lua, 4 * (to - from + 1));
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/* The same for insert and remove, which shift the rest of the list if given so many arguments. */
static int pay_for_shift(lua_State *lua)
{
    const lua_Integer length = length_of_list(lua);
    if (lua_gettop(lua) >= lua_tointeger(lua, lua_upvalueindex(2)))
        charge(lua, 2 * ((double)length - lua_tonumber(lua, 2)));
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static int pay_for_arguments(lua_State *lua)
{
    charge(lua, 2 * lua_gettop(lua));
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

void open_tables(lua_State *lua)
{
    static const luaL_Reg globals[] = {{"next", next_in_order}, {"pairs", pairs_in_order}, {0}};
    static const struct {
        const char *name;
        lua_CFunction pay;
        int argument;
    } paid[] = {
        {"concat", pay_for_span, 3},  {"unpack", pay_for_span, 2},  {"move", pay_for_span, 2},
        {"insert", pay_for_shift, 3}, {"remove", pay_for_shift, 2}, {"pack", pay_for_arguments, 0},
    };
    luaL_setfuncs(lua, globals, 0);
    lua_pushcfunction(lua, luaopen_table);
    lua_call(lua, 0, 1);
    lua_newtable(lua);
    for (size_t i = 0; i < sizeof paid / sizeof *paid; i++) {
        lua_getfield(lua, -2, paid[i].name);
        lua_pushinteger(lua, paid[i].argument);
        lua_pushcclosure(lua, paid[i].pay, 2);
        lua_setfield(lua, -2, paid[i].name);
    }
    lua_pushcfunction(lua, sort);
    lua_setfield(lua, -2, "sort");
    lua_getfield(lua, -1, "unpack");
    lua_setfield(lua, -4, "unpack"); /* where Lua 5.1 has it */
    make_strict(lua, "table");
    lua_setfield(lua, -3, "table");
    lua_pop(lua, 1);
}
