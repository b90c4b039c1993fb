/* The calls of a rule's top level. Every interpreter makes them, and only the first is heeded. */
#include "rule/interpreter.h"

#include "base/numbers.h"
#include "level/bundled.h"

#include <math.h>
#include <string.h>

struct rule *rule_to_declare(lua_State *lua, const char *what)
{
    const struct script *script = script_of(lua);
    if (script->actor)
        fail(lua, "%s belongs at the top level, outside any function", what);
    return script->declaring ? script->rule : NULL;
}

void note_declaration(lua_State *lua, struct declaration *first, const char *name)
{
    if (!first->name)
        *first = (struct declaration){name, current_line(lua)};
}

static void note_options(lua_State *lua, struct declaration *first, const char *const *keys)
{
    for (; *keys; keys++, lua_pop(lua, 1))
        if (lua_getfield(lua, 1, *keys) != LUA_TNIL)
            note_declaration(lua, first, *keys);
}

static int declare_about(lua_State *lua)
{
    struct rule *rule = rule_to_declare(lua, "about{}");
    if (!rule)
        return 0;
    check_options(lua, 1, "about{}", "1 motto map count ways solid flies trail light turns warps");
    note_options(lua, &rule->for_game, (const char *[]){"turns", "warps", NULL});
    note_options(lua, &rule->for_plain_rule,
                 (const char *[]){"count", "ways", "solid", "flies", "light", NULL});
    rule->game.by_turns |= boolean_option(lua, 1, "turns");
    rule->game.has_warps |= boolean_option(lua, 1, "warps");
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
    rule->rule_kinds->diagonals |= has_eight_ways(lua, 1);
    rule->rule_kinds->solid |= boolean_option(lua, 1, "solid");
    kind->body = boolean_option(lua, 1, "flies") ? BODY_FLIES : kind->body;
    const int light = whole_option(lua, 1, "light", MAX_LIGHT_REACH, 0);
    charge(lua, 1000);
    struct text error;
    return insist(lua, light == 0 || rule_add_light(rule, kind, light, &error), &error);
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

void declare_field_of(lua_State *lua, struct rule_kind *kind, const char *name, int value)
{
    const bool is_boolean = lua_isboolean(lua, value);
    if (!is_boolean && lua_type(lua, value) != LUA_TNUMBER)
        fail(lua, "the field %.60s must begin as a number or a boolean, not %.60s", name,
             describe(lua, value).chars);
    struct text error;
    insist(lua,
           rule_add_field(script_of(lua)->rule, kind, name,
                          is_boolean ? lua_toboolean(lua, value) : lua_tonumber(lua, value),
                          is_boolean, &error),
           &error);
}

static int declare_field(lua_State *lua)
{
    struct rule *rule = rule_to_declare(lua, "field()");
    if (rule) {
        note_declaration(lua, &rule->for_plain_rule, "a field");
        declare_field_of(lua, rule->rule_kinds, luaL_checkstring(lua, 1), 2);
    }
    return 0;
}

void declare_state_of(lua_State *lua, struct rule_kind *kind, const char *name, int table,
                      const struct state *usual)
{
    const int colour = colour_option(lua, table);
    const char *glyph = text_option(lua, table, "glyph", NULL);
    struct text error;
    insist(lua,
           rule_add_state(script_of(lua)->rule, kind, name, glyph, colour,
                          boolean_option(lua, table, "resting"), &error),
           &error);
    struct state *state = &kind->states[kind->state_count - 1];
    if (usual && !glyph)
        state->glyph = usual->glyph;
    if (usual && colour < 0 && state == kind->states)
        state->colour = usual->colour;
}

static int declare_state(lua_State *lua)
{
    struct rule *rule = rule_to_declare(lua, "state()");
    if (!rule)
        return 0;
    const char *name = luaL_checkstring(lua, 1);
    note_declaration(lua, &rule->for_plain_rule, "a state");
    check_options(lua, 2, "state()", "glyph colour color resting");
    declare_state_of(lua, rule->rule_kinds, name, 2, NULL);
    return 0;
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
        const struct text param =
            strchr(key.chars, '.') ? key : text_of("%s.%.60s", rule->behaviour.name, key.chars);
        lua_pushfstring(lua, "%s%s=%s", i > 1 ? " " : "", param.chars, value.chars);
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
