/* The tables of options that declarations take. */
#include "rule/interpreter.h"

#include <math.h>

/* Makes sure that the argument is a table, if only an empty one, with none but these keys. */
void check_options(lua_State *lua, int table, const char *what, const char *keys)
{
    lua_settop(lua, table);
    if (lua_isnil(lua, table)) {
        lua_newtable(lua);
        lua_replace(lua, table);
    }
    luaL_checktype(lua, table, LUA_TTABLE);
    for (int i = 1, count = push_sorted_keys(lua, table); i <= count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        const struct text key = describe(lua, -1);
        struct spelling spelling = {.typed = key.chars};
        for (const char *rest = keys; *rest;)
            spelling_offer(&spelling, text_take(&rest, " ").chars);
        if (spelling.distance > 0)
            fail(lua, "%s has no option '%.60s'; the nearest is %s", what, key.chars,
                 spelling.nearest.chars);
    }
}

/* Pushes an option, and says whether it was given. It must be of the type. */
bool push_option(lua_State *lua, int table, const char *key, int type)
{
    const int given = lua_getfield(lua, table, key);
    if (given != LUA_TNIL && given != type)
        fail(lua, "%s must be a %s, not %.60s", key, lua_typename(lua, type),
             describe(lua, -1).chars);
    return given != LUA_TNIL;
}

const char *text_option(lua_State *lua, int table, const char *key, const char *otherwise)
{
    return push_option(lua, table, key, LUA_TSTRING) ? lua_tostring(lua, -1) : otherwise;
}

double number_option(lua_State *lua, int table, const char *key)
{
    return push_option(lua, table, key, LUA_TNUMBER) ? lua_tonumber(lua, -1) : (double)NAN;
}

int whole_option(lua_State *lua, int table, const char *key, int most, int otherwise)
{
    if (!push_option(lua, table, key, LUA_TNUMBER))
        return otherwise;
    const double value = lua_tonumber(lua, -1);
    if (!(value >= 0 && value <= most) || value != floor(value))
        fail(lua, "%s must be a whole number from 0 to %d, not %s", key, most,
             describe(lua, -1).chars);
    return (int)value;
}

bool boolean_option(lua_State *lua, int table, const char *key)
{
    return push_option(lua, table, key, LUA_TBOOLEAN) && lua_toboolean(lua, -1);
}

int insist(lua_State *lua, bool ok, const struct text *error)
{
    if (!ok)
        fail(lua, "%s", error->chars);
    return 0;
}

int colour_option(lua_State *lua, int table)
{
    return whole_option(lua, table, "colour", UINT8_MAX,
                        whole_option(lua, table, "color", UINT8_MAX, -1));
}

bool has_eight_ways(lua_State *lua, int table)
{
    const double ways = number_option(lua, table, "ways");
    if (!isnan(ways) && ways != 4 && ways != 8)
        fail(lua, "ways must be 4 or 8");
    return ways == 8;
}
