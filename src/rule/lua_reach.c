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
    bool helps, finds_others;
    uint64_t variables; /* that it may write */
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

/* The value on top is known to some code by a name, or else lies in a table. It pops it. */
static void visit_later(lua_State *lua, struct reach *reach, const char *code, const char *name)
{
    const lua_CFunction function = lua_tocfunction(lua, -1);
    if (is_game_table(lua, -1))
        reach->variables |=
            code ? variables_assigned(&script_of(lua)->rule->game, code, name) : UINT64_MAX;
    reach->helps |= function == game_create || function == game_warp || function == clone_me;
    reach->finds_others |= function == find_near || function == find_agent;
    reach->helps |= function == end_agent && (!code || !code_only_calls_bare(code, name));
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
    reach->bytes_read += strlen(text);

    reach->helps |= find_word(code, code, "blocks") != NULL;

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
        reach->variables = UINT64_MAX;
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
    kind->kind->may_write = reach.variables;
    kind->kind->may_help =
        reach.helps || reach.variables || (reach.finds_others && kind->has_entry[ENTRY_TOUCH]);
}
