/*
 * A search may leave an enemy out of a proof only if no call of it could ever help the player, even
 * in a state that was never tried. So this follows all that a kind's functions can reach, and errs
 * to the side of "it might".
 */
#include "rule/interpreter.h"

#include "rule/code.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES_READ = 8 << 20 }; /* after which it gives up */

struct reach {
    int globals, seen, list; /* indexes of the stack */
    const char *lines;       /* of the function in hand, with their strings */
    bool catches, meddles, finds_others, clones;
    uint64_t variables, kinds; /* that it may write, and create */
    size_t bytes_read;
};

/* The code knows `game` by this name. If it does more with it than name a member, any may be. */
static uint64_t variables_assigned(const struct game *game, const char *code, const char *name)
{
    const size_t length = strlen(name);
    for (const char *place = code; (place = find_word(code, place, name)); place++)
        if (place[length] != '.' || !isalpha((unsigned char)place[length + 1]))
            return UINT64_MAX;
    uint64_t assigned = 0;
    for (int i = 0; i < game->variable_count; i++)
        assigned |=
            (uint64_t)code_may_assign(code, text_of("%s.%s", name, game->variables[i].name).chars)
            << i;
    return assigned;
}

/* The code knows create() by this name. Unless it spells each kind out, any may be meant. */
static uint64_t kinds_created(const struct rule *rule, const char *lines, const char *code,
                              const char *name)
{
    if (!code || !code_only_calls_with_string(code, name) || strchr(lines, '\\'))
        return UINT64_MAX;
    uint64_t named = 0;
    for (int k = 0; rule->kinds[k].name; k++)
        named |= (uint64_t)(find_word(lines, lines, rule->kinds[k].name) != NULL) << k;
    return named;
}

/* The value on top is known to some code by a name, or else lies in a table. It pops it. */
static void visit_later(lua_State *lua, struct reach *reach, const char *code, const char *name)
{
    const lua_CFunction function = lua_tocfunction(lua, -1);
    if (is_game_table(lua, -1))
        reach->variables |=
            code ? variables_assigned(&script_of(lua)->rule->game, code, name) : UINT64_MAX;
    if (function == game_create)
        reach->kinds |= kinds_created(script_of(lua)->rule, reach->lines, code, name);
    reach->catches |= function == catch_player;
    reach->clones |= function == clone_me;
    reach->meddles |= function == game_warp;
    reach->finds_others |= function == find_near || function == find_agent;
    reach->meddles |= function == end_agent && (!code || !code_only_calls_bare(code, name));
    lua_pushvalue(lua, -1);
    if (!function && (lua_istable(lua, -1) || lua_isfunction(lua, -1)) &&
        lua_rawget(lua, reach->seen) == LUA_TNIL) {
        lua_pushvalue(lua, -2);
        lua_pushboolean(lua, true);
        lua_rawset(lua, reach->seen);
        lua_pushvalue(lua, -2);
        lua_rawseti(lua, reach->list, (lua_Integer)lua_rawlen(lua, reach->list) + 1);
    }
    lua_pop(lua, 2);
}

/* Pushes a text's lines from first to last, counted from 1. */
static const char *push_lines(lua_State *lua, const char *text, int first, int last)
{
    const char *end = text;
    for (int line = 1; *end && line <= last; end++)
        if (*end == '\n' && ++line == first)
            text = end + 1;
    return lua_pushlstring(lua, text, end - text);
}

static void visit_function(lua_State *lua, struct reach *reach, int function)
{
    const char *text = script_of(lua)->rule->text, *name;
    lua_Debug place;
    lua_pushvalue(lua, function);
    lua_getinfo(lua, ">S", &place);
    char *lines = code_of_lines(text, place.linedefined, place.lastlinedefined);
    const size_t size = strlen(lines) + 1;
    const char *code = memcpy(lua_newuserdatauv(lua, size, 0), lines, size);
    free(lines);
    reach->lines = push_lines(lua, text, place.linedefined, place.lastlinedefined);
    reach->bytes_read += 2 * strlen(text);
    reach->meddles |= find_word(code, code, "blocks") != NULL;
    for (int n = 1; (name = lua_getupvalue(lua, function, n)); n++) {
        if (strcmp(name, "_ENV") == 0 && lua_rawequal(lua, -1, reach->globals))
            lua_pop(lua, 1);
        else
            visit_later(lua, reach, code, name);
    }
    for (lua_pushnil(lua); lua_next(lua, reach->globals);) {
        name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        reach->bytes_read += size / 16;
        if (reach->bytes_read <= MOST_BYTES_READ && find_word(code, code, name))
            visit_later(lua, reach, code, name);
        else
            lua_pop(lua, 1);
    }
    if (reach->bytes_read > MOST_BYTES_READ || find_word(code, code, "_ENV"))
        reach->meddles = true;
}

static void visit_table(lua_State *lua, struct reach *reach, int table)
{
    push_given_metatable(lua, table);
    visit_later(lua, reach, NULL, NULL);
    push_contents(lua, table);
    for (lua_pushnil(lua); lua_next(lua, table + 1);) {
        visit_later(lua, reach, NULL, NULL);
        lua_pushvalue(lua, -1);
        visit_later(lua, reach, NULL, NULL);
    }
}

void find_reach(lua_State *lua, int table, int globals, struct rule_kind *kind)
{
    const int top = lua_gettop(lua);
    struct reach reach = {globals, top + 1, .list = top + 2};
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushvalue(lua, table);
    visit_later(lua, &reach, NULL, NULL);
    lua_pushliteral(lua, ""); /* any string leads to its library, which a game may add to */
    luaL_getmetafield(lua, -1, "__index");
    visit_later(lua, &reach, NULL, NULL);
    lua_settop(lua, reach.list);
    for (int next = 1;
         reach.bytes_read <= MOST_BYTES_READ && lua_rawgeti(lua, reach.list, next) != LUA_TNIL;
         next++, lua_settop(lua, reach.list))
        (lua_isfunction(lua, -1) ? visit_function : visit_table)(lua, &reach, reach.list + 1);
    lua_settop(lua, top);
    struct kind *own = kind->kind;
    own->may_catch = reach.catches || kind->like.rule;
    own->may_meddle = reach.meddles || (reach.finds_others && kind->has_entry[ENTRY_TOUCH]);
    own->may_write = reach.variables;
    own->may_create = reach.kinds | (uint64_t)reach.clones << (own - script_of(lua)->rule->kinds);
}
