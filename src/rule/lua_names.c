/*
 * Names that do not exist. In a call, reading one is an error. At the top level it gives nil, for
 * the sake of `Enemy = Enemy or {}`, and is noted in case an error follows from it.
 */
#include "rule/interpreter.h"

#include "base/numbers.h"

#include <string.h>

/* Its address is a key in the registry: for each line, a list of the last name missed there. */
static const char missed_key;
enum { MISSED_TABLE = 1, MISSED_OWNER, MISSED_NAME };

/* Words why a table lacks a name. Returns whether it looks like a mistake, and not a test. */
static bool explain_unknown(lua_State *lua, int table, const char *owner, const char *name,
                            struct text *explanation)
{
    enum { LIKELY_TYPO = 2 };
    static const char *const left_out[][2] = {
        {"io os require dofile loadfile load package debug",
         "a rule cannot reach files, the clock or other code"},
        {"pcall xpcall coroutine collectgarbage rawget rawset rawequal rawlen utf8 _G",
         "scurry-rule(5) lists what a rule has of Lua"},
        {"string.find string.match string.gmatch string.gsub",
         "patterns can take any amount of time"},
        {"math.randomseed", "the dice follow --seed"},
    };
    const struct text prefix = text_of("%s%s", owner, *owner ? "." : ""),
                      whole = text_of("%s%.60s", prefix.chars, name);
    for (int i = 0; i < COUNT_OF(left_out); i++) {
        for (const char *names = left_out[i][0]; *names;) {
            if (strcmp(text_take(&names, " ").chars, whole.chars) == 0) {
                text_set(explanation, "%s is left out: %s", whole.chars, left_out[i][1]);
                return true;
            }
        }
    }
    struct spelling spelling = {.typed = name};
    for (const char *computed = *owner ? "" : "tick width height"; *computed;)
        spelling_offer(&spelling, text_take(&computed, " ").chars);
    for (int i = 1, count = push_sorted_keys(lua, table); i <= count; i++, lua_pop(lua, 1))
        if (lua_rawgeti(lua, -1, i) == LUA_TSTRING)
            spelling_offer(&spelling, lua_tostring(lua, -1));
    lua_pop(lua, 1);
    const char *nearest = spelling.nearest.chars;
    const struct text offered = strpbrk(nearest, ".-") ? text_of("%s[\"%.90s\"]", owner, nearest)
                                                       : text_of("%s%.60s", prefix.chars, nearest);
    text_set(explanation, "there is no %s; the nearest name is %s", whole.chars, offered.chars);
    return spelling.distance <= LIKELY_TYPO;
}

void fail_unknown(lua_State *lua, int table, const char *owner, const char *name)
{
    struct text explanation;
    explain_unknown(lua, table, owner, name, &explanation);
    fail(lua, "%s", explanation.chars);
}

int read_unknown(lua_State *lua, const char *owner)
{
    if (script_of(lua)->actor)
        fail_unknown(lua, 1, owner, describe(lua, 2).chars);
    if (lua_type(lua, 2) != LUA_TSTRING)
        return 0;
    charge(lua, 16);
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &missed_key) == LUA_TNIL) {
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &missed_key);
    }
    lua_createtable(lua, MISSED_NAME, 0);
    lua_pushvalue(lua, 1);
    lua_rawseti(lua, -2, MISSED_TABLE);
    lua_pushstring(lua, owner);
    lua_rawseti(lua, -2, MISSED_OWNER);
    lua_pushvalue(lua, 2);
    lua_rawseti(lua, -2, MISSED_NAME);
    lua_rawseti(lua, -2, current_line(lua));
    return 0;
}

/* Leaves the explanation alone if the line missed no name, or only one that was defined later. */
static bool explain_line(lua_State *lua, int missed, int line, struct text *explanation)
{
    const int top = lua_gettop(lua), entry = top + 1;
    bool is_mistake = false;
    if (lua_rawgeti(lua, missed, line) != LUA_TNIL) {
        for (int i = MISSED_TABLE; i <= MISSED_NAME; i++)
            lua_rawgeti(lua, entry, i);
        push_contents(lua, entry + MISSED_TABLE);
        lua_pushvalue(lua, entry + MISSED_NAME);
        is_mistake =
            lua_rawget(lua, -2) == LUA_TNIL &&
            explain_unknown(lua, entry + MISSED_TABLE, lua_tostring(lua, entry + MISSED_OWNER),
                            describe(lua, entry + MISSED_NAME).chars, explanation);
    }
    lua_settop(lua, top);
    return is_mistake;
}

void blame_unknown_name(lua_State *lua)
{
    const int error = lua_gettop(lua), missed = error + 1;
    struct script *script = script_of(lua);
    if (lua_type(lua, error) != LUA_TSTRING || script->abandoned ||
        lua_rawgetp(lua, LUA_REGISTRYINDEX, &missed_key) == LUA_TNIL) {
        lua_settop(lua, error);
        return;
    }
    /* The search may itself fail, and must not then begin again. */
    lua_pushnil(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &missed_key);
    script->work_left = WORK_PER_CALL;

    const struct text cause = describe(lua, error);
    struct text hint = {0}, elsewhere;
    if (!script->actor)
        explain_line(lua, missed, current_line(lua), &hint);
    const bool is_about_nil = has_word(cause.chars, "nil");
    for (int line = script->rule->source.count; is_about_nil && !*hint.chars && line > 0; line--)
        if (explain_line(lua, missed, line, &elsewhere))
            text_set(&hint, "at line %d, %s", line, elsewhere.chars);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &missed_key);
    if (*hint.chars)
        lua_pushfstring(lua, "%s; %s", cause.chars, hint.chars);
}
