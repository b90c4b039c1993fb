/* The parts of Lua's own library that a rule has, from a list of what is allowed. */
#include "rule/interpreter.h"

#include "base/exact_math.h"
#include "base/hash.h"

#include <math.h>
#include <string.h>

struct text describe(lua_State *lua, int index)
{
    const double number = lua_tonumber(lua, index);
    switch (lua_type(lua, index)) {
    case LUA_TSTRING:
        return text_of("%.1000s", lua_tostring(lua, index));
    case LUA_TNUMBER:
        if (lua_isinteger(lua, index))
            return text_of("%lld", (long long)lua_tointeger(lua, index));
        return isnan(number) ? text_of("NaN") : text_of("%.7g", number);
    case LUA_TBOOLEAN:
        return text_of("%s", lua_toboolean(lua, index) ? "true" : "false");
    case LUA_TNIL:
    case LUA_TNONE:
        return text_of("nil");
    case LUA_TUSERDATA:
        return text_of("an agent");
    default:
        return text_of("a %s", luaL_typename(lua, index));
    }
}

/* Replaces a value with one that prints the same everywhere: no address, and no sign on a NaN. */
static void hide_address(lua_State *lua, int index)
{
    if (lua_type(lua, index) == LUA_TNUMBER && isnan(lua_tonumber(lua, index))) {
        lua_pushnumber(lua, (double)NAN);
    } else if (!lua_topointer(lua, index) || lua_isstring(lua, index)) {
        return;
    } else if (push_metamethod(lua, index, "__tostring")) {
        lua_pushvalue(lua, index);
        lua_call(lua, 1, 1);
        if (!lua_isstring(lua, -1))
            fail(lua, "__tostring must return a string");
    } else {
        lua_pushstring(lua, lua_isuserdata(lua, index) ? "agent" : luaL_typename(lua, index));
    }
    lua_replace(lua, index);
}

static int to_string(lua_State *lua)
{
    luaL_checkany(lua, 1);
    hide_address(lua, 1);
    charge(lua, 16);
    luaL_tolstring(lua, 1, NULL);
    return 1;
}

/* Its upvalue is Lua's own function, whose work grows with its strings and its results. */
static int pay_by_size(lua_State *lua)
{
    size_t bytes = 0;
    const int arguments = lua_gettop(lua);
    for (int i = 1; i <= arguments; i++)
        bytes += lua_type(lua, i) == LUA_TSTRING ? lua_rawlen(lua, i) : 0;
    charge(lua, 4 * arguments + (double)bytes / BYTES_PER_WORK);
    const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    charge(lua, results);
    return results;
}

static int repeat_string(lua_State *lua)
{
    size_t length = 0, separator = 0;
    luaL_checklstring(lua, 1, &length);
    luaL_optlstring(lua, 3, "", &separator);
    charge(lua,
           (double)luaL_checkinteger(lua, 2) * (1 + (double)(length + separator) / BYTES_PER_WORK));
    return pay_by_size(lua);
}

static int format_string(lua_State *lua)
{
    for (const char *at = luaL_checkstring(lua, 1), *end = at + lua_rawlen(lua, 1);
         (at = memchr(at, '%', end - at)) && at + 1 < end; at++) {
        at += 1 + strspn(at + 1, "-+ #0123456789.");
        if (*at == 'p')
            fail(lua, "%%p is left out, as addresses differ from run to run");
        if (at == end)
            break;
    }
    for (int i = 2; i <= lua_gettop(lua); i++)
        hide_address(lua, i);
    charge(lua, 16 * lua_gettop(lua));
    return pay_by_size(lua);
}

static int roll(lua_State *lua)
{
    struct actor *actor = actor_of(lua, "math.random");
    actor->outcome.uses |= USES_DICE;
    const uint64_t bits = hash_add(actor->around->dice_key, (uint64_t)actor->self.id << 32 |
                                                                (uint32_t)actor->outcome.draws++);
    const int arguments = lua_gettop(lua);
    if (arguments == 0) {
        lua_pushnumber(lua, (double)(bits >> 11) * 0x1p-53);
        return 1;
    }
    const lua_Integer low = arguments > 1 ? luaL_checkinteger(lua, 1) : 1,
                      high = luaL_checkinteger(lua, arguments > 1 ? 2 : 1);
    luaL_argcheck(lua, low <= high, arguments > 1 ? 2 : 1, "interval is empty");
    const uint64_t choices = (uint64_t)high - (uint64_t)low + 1;
    lua_pushinteger(lua, (lua_Integer)((uint64_t)low + (choices ? bits % choices : bits)));
    return 1;
}

static double logarithm(lua_State *lua, double x)
{
    if (lua_isnoneornil(lua, 2))
        return exact_log(x);
    /* So that the logarithm of 1000 to base 10 does not round down to 2. */
    const double power = exact_log(x) / exact_log(luaL_checknumber(lua, 2));
    return fabs(power - round(power)) <= 1e-15 * fabs(power) ? round(power) : power;
}

#define MATH_FUNCTION(name, value)                                                                 \
    static int math_##name(lua_State *lua)                                                         \
    {                                                                                              \
        const double x = luaL_checknumber(lua, 1);                                                 \
        charge(lua, 8);                                                                            \
        lua_pushnumber(lua, value);                                                                \
        return 1;                                                                                  \
    }

MATH_FUNCTION(sin, exact_sin(x))
MATH_FUNCTION(cos, exact_cos(x))
MATH_FUNCTION(tan, exact_sin(x) / exact_cos(x))
MATH_FUNCTION(asin, exact_atan2(x, sqrt((1 - x) * (1 + x))))
MATH_FUNCTION(acos, exact_atan2(sqrt((1 - x) * (1 + x)), x))
MATH_FUNCTION(atan, exact_atan2(x, luaL_optnumber(lua, 2, 1)))
MATH_FUNCTION(pow, exact_pow(x, luaL_checknumber(lua, 2)))
MATH_FUNCTION(exp, exact_exp(x))
MATH_FUNCTION(log, logarithm(lua, x))

/* Copies members of the library under the top of the stack to the table on top, each behind `pay`
 * unless that is NULL. */
static void allow(lua_State *lua, const char *names, lua_CFunction pay)
{
    while (*names) {
        const struct text name = text_take(&names, " ");
        lua_getfield(lua, -2, name.chars);
        if (pay)
            lua_pushcclosure(lua, pay, 1);
        lua_setfield(lua, -2, name.chars);
    }
}

static void push_library(lua_State *lua, lua_CFunction open)
{
    lua_pushcfunction(lua, open);
    lua_call(lua, 0, 1);
}

void open_library(lua_State *lua)
{
    static const luaL_Reg exact[] = {
        {"sin", math_sin},    {"cos", math_cos},   {"tan", math_tan}, {"asin", math_asin},
        {"acos", math_acos},  {"atan", math_atan}, {"exp", math_exp}, {"log", math_log},
        {"atan2", math_atan}, {"pow", math_pow},   {"random", roll},  {0},
    };
    const int globals = lua_gettop(lua);
    push_library(lua, luaopen_base);
    lua_pushvalue(lua, globals);
    allow(lua, "assert error ipairs select type", NULL);
    allow(lua, "tonumber", pay_by_size);
    lua_pushcfunction(lua, to_string);
    lua_setfield(lua, globals, "tostring");

    push_library(lua, luaopen_math);
    lua_createtable(lua, 0, SPARSE);
    allow(lua,
          "abs ceil deg floor fmod huge max maxinteger min mininteger modf pi rad sqrt tointeger "
          "type ult",
          NULL);
    luaL_setfuncs(lua, exact, 0);
    make_strict(lua, "math");
    lua_setfield(lua, globals, "math");

    push_library(lua, luaopen_string);
    lua_newtable(lua);
    allow(lua, "len sub", NULL);
    allow(lua, "byte char lower reverse upper", pay_by_size);
    allow(lua, "rep", repeat_string);
    allow(lua, "format", format_string);
    make_strict(lua, "string");
    /* The methods of a string are these too. */
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_pushvalue(lua, -3);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 2);
    lua_setfield(lua, globals, "string");
    lua_settop(lua, globals);
}
