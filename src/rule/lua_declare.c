/* The calls of a rule's top level. Every interpreter makes them, and only the first is heeded. */
#include "rule/interpreter.h"

#include "base/numbers.h"
#include "level/bundled.h"

#include <math.h>
#include <string.h>

/* NULL if the rule's tables have been made already. */
static struct rule *rule_to_declare(lua_State *lua, const char *what)
{
    const struct script *script = script_of(lua);
    if (script->actor)
        fail(lua, "%s belongs at the top level, outside any function", what);
    return script->declaring ? script->rule : NULL;
}

/* Makes sure that the argument is a table, if only an empty one, with none but these keys. */
static void check_options(lua_State *lua, int table, const char *what, const char *keys)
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
static bool push_option(lua_State *lua, int table, const char *key, int type)
{
    const int given = lua_getfield(lua, table, key);
    if (given != LUA_TNIL && given != type)
        fail(lua, "%s must be a %s, not %.60s", key, lua_typename(lua, type),
             describe(lua, -1).chars);
    return given != LUA_TNIL;
}

static const char *text_option(lua_State *lua, int table, const char *key, const char *otherwise)
{
    return push_option(lua, table, key, LUA_TSTRING) ? lua_tostring(lua, -1) : otherwise;
}

static double number_option(lua_State *lua, int table, const char *key)
{
    return push_option(lua, table, key, LUA_TNUMBER) ? lua_tonumber(lua, -1) : (double)NAN;
}

static int whole_option(lua_State *lua, int table, const char *key, int most, int otherwise)
{
    if (!push_option(lua, table, key, LUA_TNUMBER))
        return otherwise;
    const double value = lua_tonumber(lua, -1);
    if (!(value >= 0 && value <= most) || value != floor(value))
        fail(lua, "%s must be a whole number from 0 to %d, not %s", key, most,
             describe(lua, -1).chars);
    return (int)value;
}

static bool boolean_option(lua_State *lua, int table, const char *key)
{
    return push_option(lua, table, key, LUA_TBOOLEAN) && lua_toboolean(lua, -1);
}

static int insist(lua_State *lua, bool ok, const struct text *error)
{
    if (!ok)
        fail(lua, "%s", error->chars);
    return 0;
}

static void add_light(lua_State *lua, struct rule *rule, int reach)
{
    struct text error;
    insist(lua,
           rule_add_param(rule,
                          (struct param_declaration){"light", "cells", "How far its light reaches",
                                                     reach, 0, MAX_LIGHT_REACH},
                          &error),
           &error);
    rule->kinds->shines = true;
    rule->kinds->light_param = rule->param_count - 1;
    rule->params[rule->kinds->light_param].flags = PARAM_WHOLE;
}

static int declare_about(lua_State *lua)
{
    struct rule *rule = rule_to_declare(lua, "about{}");
    if (!rule)
        return 0;
    check_options(lua, 1, "about{}", "1 motto map count ways solid flies trail light");
    struct kind *kind = rule->kinds;
    const char *motto = text_option(lua, 1, "motto", rule->behaviour.motto),
               *home = text_option(lua, 1, "map", rule->behaviour.home);
    if (lua_geti(lua, 1, 1) != LUA_TNIL)
        motto = luaL_checkstring(lua, -1);
    if (!bundled_find(home))
        fail(lua,
             "map must name a bundled one (%s); give any other after the rule on the command line",
             bundled_names().chars);
    rule->behaviour.motto = rule_keep(rule, text_of("%.200s", motto).chars);
    rule->behaviour.home = bundled_find(home)->name;
    kind->census.usual = whole_option(lua, 1, "count", MAX_AGENTS, kind->census.usual);
    rule->params[RULE_TRAIL].initial = (float)whole_option(lua, 1, "trail", MAX_TRAIL_TICKS,
                                                           (int)rule->params[RULE_TRAIL].initial);
    const double ways = number_option(lua, 1, "ways");
    if (!isnan(ways) && ways != 4 && ways != 8)
        fail(lua, "ways must be 4 or 8");
    rule->pursuit.diagonals |= ways == 8;
    rule->solid |= boolean_option(lua, 1, "solid");
    kind->body = boolean_option(lua, 1, "flies") ? BODY_FLIES : kind->body;
    const int light = whole_option(lua, 1, "light", MAX_LIGHT_REACH, 0);
    if (light > 0)
        add_light(lua, rule, light);
    charge(lua, 1000);
    return 0;
}

static int declare_param(lua_State *lua)
{
    struct rule *rule = rule_to_declare(lua, "param()");
    if (!rule)
        return 0;
    struct param_declaration declared = {.name = luaL_checkstring(lua, 1)};
    if (lua_type(lua, 2) != LUA_TNUMBER)
        fail(lua, "the default of %.60s must be a number, not %.60s; for a switch, use 0 and 1",
             declared.name, describe(lua, 2).chars);
    check_options(lua, 3, "param()", "min max unit help");
    declared.initial = lua_tonumber(lua, 2);
    declared.min = number_option(lua, 3, "min");
    declared.max = number_option(lua, 3, "max");
    const struct text unit = text_of("%.24s", text_option(lua, 3, "unit", "")),
                      help = text_of("%.200s", text_option(lua, 3, "help", ""));
    declared.unit = unit.chars;
    declared.help = help.chars;
    /* Those that scurry adds are extra: count, trail, light, and in the end a grid rule's speed. */
    if (rule->param_count - (RULE_TRAIL + 1) - rule->kinds->shines == MAX_RULE_PARAMS)
        fail(lua, "the limit is %d parameters", MAX_RULE_PARAMS);
    struct text error;
    return insist(lua, rule_add_param(rule, declared, &error), &error);
}

static int declare_field(lua_State *lua)
{
    struct rule *rule = rule_to_declare(lua, "field()");
    if (!rule)
        return 0;
    const char *name = luaL_checkstring(lua, 1);
    const bool is_boolean = lua_isboolean(lua, 2);
    if (!is_boolean && lua_type(lua, 2) != LUA_TNUMBER)
        fail(lua, "the field %.60s must begin as a number or a boolean, not %.60s", name,
             describe(lua, 2).chars);
    struct text error;
    return insist(lua,
                  rule_add_field(rule, name,
                                 is_boolean ? lua_toboolean(lua, 2) : lua_tonumber(lua, 2),
                                 is_boolean, &error),
                  &error);
}

static int declare_state(lua_State *lua)
{
    struct rule *rule = rule_to_declare(lua, "state()");
    if (!rule)
        return 0;
    const char *name = luaL_checkstring(lua, 1);
    check_options(lua, 2, "state()", "glyph colour color resting");
    const int colour =
        whole_option(lua, 2, "colour", UINT8_MAX, whole_option(lua, 2, "color", UINT8_MAX, -1));
    struct text error;
    return insist(lua,
                  rule_add_state(rule, name, text_option(lua, 2, "glyph", NULL), colour,
                                 boolean_option(lua, 2, "resting"), &error),
                  &error);
}

/* Its parameters may be declared later, so they are checked with the finished tables. */
static int declare_preset(lua_State *lua)
{
    struct rule *rule = rule_to_declare(lua, "preset()");
    if (!rule)
        return 0;
    const char *name = luaL_checkstring(lua, 1);
    luaL_checktype(lua, 2, LUA_TTABLE);
    const int count = push_sorted_keys(lua, 2), keys = lua_gettop(lua);
    lua_pushliteral(lua, "");
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(lua, keys, i);
        const struct text key = describe(lua, -1);
        if (lua_gettable(lua, 2) != LUA_TNUMBER || strpbrk(key.chars, " ="))
            fail(lua,
                 "a preset holds parameters and numbers, as in { speed = 3 }; not %.60s = %.60s",
                 key.chars, describe(lua, -1).chars);
        const struct text value = text_float((float)fmax(fmin(lua_tonumber(lua, -1), 1e10), -1e10));
        lua_pop(lua, 1);
        lua_pushfstring(lua, "%s%s.%s=%s", i > 1 ? " " : "", rule->behaviour.name, key.chars,
                        value.chars);
        lua_concat(lua, 2);
    }
    struct text error;
    insist(lua, rule_add_preset(rule, name, lua_tostring(lua, -1), &error), &error);
    rule->preset_lines[rule->preset_count - 1] = current_line(lua);
    return 0;
}

void open_declarations(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"about", declare_about}, {"param", declare_param},   {"field", declare_field},
        {"state", declare_state}, {"preset", declare_preset}, {0},
    };
    luaL_setfuncs(lua, functions, 0);
}
