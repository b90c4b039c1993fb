/* The declarations that make a rule a game. Every interpreter keeps their functions. */
#include "rule/interpreter.h"

#include "base/numbers.h"
#include "rule/game_tables.h"

#include <math.h>
#include <string.h>

/* As rule_to_declare(). */
static struct rule *game_to_declare(lua_State *lua, const char *what)
{
    struct rule *rule = rule_to_declare(lua, what);
    if (rule)
        note_declaration(lua, &rule->for_game, what);
    return rule;
}

/* Pops a function, and keeps it where the freezing of the top level will find it too. */
static void keep_game_entry(lua_State *lua, enum entry entry, const char *what)
{
    const struct script *script = script_of(lua);
    if (script->kinds[MAX_KINDS].entries[entry])
        fail(lua, "%s is declared twice", what);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script->declared);
    lua_pushvalue(lua, -2);
    lua_setfield(lua, -2, what);
    lua_pop(lua, 1);
    keep_entry(lua, MAX_KINDS, entry);
}

/* Returns a table of the kind's own, which starts as a copy of its options. */
static int declare_kind(lua_State *lua, bool is_thing)
{
    enum { NAME = 1, OPTIONS, TABLE, KINDS, NUMBERS };
    const struct script *script = script_of(lua);
    struct rule *rule = rule_to_declare(lua, is_thing ? "thing()" : "enemy()");
    const char *name = luaL_checkstring(lua, NAME);
    struct text error;
    insist(lua, !rule || game_add_kind(rule, name, is_thing, current_line(lua), &error), &error);
    lua_settop(lua, OPTIONS);
    lua_newtable(lua);
    if (!lua_isnil(lua, OPTIONS)) {
        luaL_checktype(lua, OPTIONS, LUA_TTABLE);
        for (lua_pushnil(lua); lua_next(lua, OPTIONS); lua_rawset(lua, TABLE)) {
            lua_pushvalue(lua, -2);
            lua_insert(lua, -2);
        }
        lua_pushcfunction(lua, set_metatable);
        lua_pushvalue(lua, TABLE);
        push_given_metatable(lua, OPTIONS);
        lua_call(lua, 2, 0);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script->declared);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script->kind_numbers);
    const lua_Integer number = (lua_Integer)lua_rawlen(lua, KINDS);
    lua_pushvalue(lua, TABLE);
    lua_rawseti(lua, KINDS, number + 1);
    for (int key = NAME; key <= TABLE; key += TABLE - NAME) {
        lua_pushvalue(lua, key);
        lua_pushinteger(lua, number);
        lua_rawset(lua, NUMBERS);
    }
    lua_settop(lua, TABLE);
    return 1;
}

static int declare_enemy(lua_State *lua)
{
    return declare_kind(lua, false);
}

static int declare_thing(lua_State *lua)
{
    return declare_kind(lua, true);
}

/* A text or a number, as the command line's option of that name would take it. */
static void keep_option(lua_State *lua, struct rule *rule, int table, const char *key,
                        const char **kept)
{
    if (lua_getfield(lua, table, key) == LUA_TNUMBER || push_option(lua, table, key, LUA_TSTRING))
        *kept = rule_keep(rule, lua_tostring(lua, -1));
}

/* It is checked here, so that a mistake has its line; the size of a tile may come later. */
static void check_quantity(lua_State *lua, const char *key, const char *given, const char *unit)
{
    struct quantity quantity;
    double number;
    struct text error;
    if (!given)
        return;
    if (!quantity_parse(given, &quantity) || !(quantity.number > 0))
        fail(lua, "%s must be a number above 0, not %.60s", key, given);
    if (unit ? !quantity_convert(quantity, unit, (struct scale){1, 0}, &number, &error)
             : *quantity.unit)
        fail(lua, "%s: %s", key, unit ? error.chars : "give a number with no unit");
}

static int declare_level(lua_State *lua)
{
    struct rule *rule = game_to_declare(lua, "level{}");
    if (!rule)
        return 0;
    struct game *game = &rule->game;
    check_options(lua, 1, "level{}", "solid walls player goal tile rate");
    keep_option(lua, rule, 1, "solid", &game->solid);
    keep_option(lua, rule, 1, "walls", &game->walls);
    keep_option(lua, rule, 1, "player", &game->player);
    keep_option(lua, rule, 1, "goal", &game->goal);
    keep_option(lua, rule, 1, "tile", &game->tile);
    keep_option(lua, rule, 1, "rate", &game->rate);
    check_quantity(lua, "tile", game->tile, NULL);
    check_quantity(lua, "rate", game->rate, NULL);
    return 0;
}

static int declare_player(lua_State *lua)
{
    struct rule *rule = game_to_declare(lua, "player{}");
    check_options(lua, 1, "player{}", "pace ways move");
    const bool has_move = push_option(lua, 1, "move", LUA_TFUNCTION);
    if (has_move)
        keep_game_entry(lua, ENTRY_MOVE, "the player's move");
    if (!rule)
        return 0;
    rule->game.has_move |= has_move;
    rule->game.eight_ways |= has_eight_ways(lua, 1);
    keep_option(lua, rule, 1, "pace", &rule->game.pace);
    check_quantity(lua, "pace", rule->game.pace, "cells/s");
    return 0;
}

static int declare_variable(lua_State *lua)
{
    struct rule *rule = game_to_declare(lua, "var()");
    const char *name = luaL_checkstring(lua, 1);
    const bool is_boolean = lua_isboolean(lua, 2);
    if (!is_boolean && lua_type(lua, 2) != LUA_TNUMBER)
        fail(lua, "the variable %.60s must begin as a number or a boolean, not %.60s", name,
             describe(lua, 2).chars);
    const struct variable variable = {
        name, is_boolean ? lua_toboolean(lua, 2) : lua_tonumber(lua, 2) + 0.0, is_boolean};
    struct text error;
    return insist(lua, !rule || game_add_variable(rule, variable, &error), &error);
}

/* Returns the rule as game_to_declare() does. */
static struct rule *declare_function(lua_State *lua, enum entry entry, const char *what)
{
    struct rule *rule = game_to_declare(lua, what);
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    lua_settop(lua, 1);
    keep_game_entry(lua, entry, what);
    return rule;
}

static int declare_wins(lua_State *lua)
{
    struct rule *rule = declare_function(lua, ENTRY_WINS, "wins()");
    if (rule)
        rule->game.has_wins = true;
    return 0;
}

static int declare_each_tick(lua_State *lua)
{
    struct rule *rule = declare_function(lua, ENTRY_EACH_TICK, "each_tick()");
    if (rule)
        rule->game.has_each_tick = true;
    return 0;
}

static int declare_action(lua_State *lua)
{
    struct rule *rule = game_to_declare(lua, "action()");
    const char *name = luaL_checkstring(lua, 1);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    check_options(lua, 3, "action()", "key");
    struct text error;
    insist(lua, !rule || game_add_action(rule, name, text_option(lua, 3, "key", NULL), &error),
           &error);
    enum entry entry = ENTRY_FIRST_ACTION;
    while (script_of(lua)->kinds[MAX_KINDS].entries[entry])
        entry++;
    lua_pushvalue(lua, 2);
    keep_game_entry(lua, entry, text_of("the action %.60s", name).chars);
    return 0;
}

static void keep_functions(lua_State *lua, int table, int kind)
{
    static const struct {
        const char *name;
        enum entry entry;
    } functions[] = {{"spawn", ENTRY_SPAWN}, {"choose", ENTRY_DECIDE}, {"step", ENTRY_DECIDE},
                     {"watch", ENTRY_WATCH}, {"touch", ENTRY_TOUCH},   {"path", ENTRY_PATH}};
    const struct script *script = script_of(lua);
    for (int i = 0; i < COUNT_OF(functions); i++, lua_settop(lua, table)) {
        const enum entry entry = functions[i].entry;
        if (!push_option(lua, table, functions[i].name, LUA_TFUNCTION))
            continue;
        if (script->kinds[kind].entries[entry])
            fail(lua, "a kind has choose(me) or step(me), and this one has both; keep one");
        if (entry == ENTRY_PATH)
            lua_pushcclosure(lua, call_path, 1);
        keep_entry(lua, kind, entry);
        if (script->declaring)
            script->rule->rule_kinds[kind].has_entry[entry] = true;
    }
}

/* Returns the further options that it allows, which are the parameters that it brings. */
static struct text read_like(lua_State *lua, struct rule *rule, struct rule_kind *kind, int table)
{
    const char *like = text_option(lua, table, "like", NULL);
    struct text error, options = {0};
    if (!like)
        return options;
    for (const char *keys = "choose step ways solid flies"; *keys; lua_pop(lua, 1)) {
        const struct text key = text_take(&keys, " ");
        if (lua_getfield(lua, table, key.chars) != LUA_TNIL)
            fail(lua, "%s moves like %.60s, so it can have no %s of its own", kind->kind->name,
                 like, key.chars);
    }
    insist(lua, game_set_like(rule, kind, like, &error), &error);
    for (int i = kind->like.first_param; i < rule->param_count; i++)
        text_add(&options, " %s", strchr(rule->params[i].name, '.') + 1);
    return options;
}

static void set_param(lua_State *lua, struct rule *rule, struct param_declaration declared)
{
    struct text error;
    if (!isnan(declared.initial))
        insist(lua, game_set_param(rule, declared, &error), &error);
}

static void read_params(lua_State *lua, struct rule *rule, struct rule_kind *kind, int table)
{
    struct kind *own = kind->kind;
    struct param_declaration speed = usual_speed(own->name);
    const bool has_speed = rule_find_param(rule, own->name, "speed") >= 0;
    if (rule->game.by_turns && kind->like.demo)
        speed.initial = TICKS_PER_SECOND;
    else if (has_speed || !kind->on_grid)
        speed.initial = (double)NAN;
    set_param(lua, rule, speed);
    for (int i = kind->like.first_param; kind->like.demo && i < rule->param_count;
         i++, lua_pop(lua, 1)) {
        const char *name = strchr(rule->params[i].name, '.') + 1;
        set_param(lua, rule,
                  (struct param_declaration){name, .initial = number_option(lua, table, name),
                                             .owner = own->name});
    }
    speed.initial = number_option(lua, table, "speed");
    set_param(lua, rule, speed);
    set_param(lua, rule,
              (struct param_declaration){"radius", "cells", "Half the side of its square body",
                                         number_option(lua, table, "radius"), 0, MAX_MAP_SIDE,
                                         own->name});

    const int trail = whole_option(lua, table, "trail", MAX_TRAIL_TICKS, -1),
              light = whole_option(lua, table, "light", MAX_LIGHT_REACH, 0);
    struct text error;
    insist(lua, light == 0 || own->shines || rule_add_light(rule, own, light, &error), &error);
    if (trail >= 0) {
        set_param(lua, rule,
                  (struct param_declaration){"trail", "ticks", rule->params[RULE_TRAIL].help, trail,
                                             0, MAX_TRAIL_TICKS, own->name});
        own->trail = TRAIL_DOTS;
        own->trail_param = rule_find_param(rule, own->name, "trail");
        rule->params[own->trail_param].flags = PARAM_WHOLE;
    } else if (!kind->like.demo && !kind->has_entry[ENTRY_DECIDE]) {
        own->trail = TRAIL_NONE;
    }
}

static void read_fields(lua_State *lua, struct rule_kind *kind, int table)
{
    if (!push_option(lua, table, "fields", LUA_TTABLE))
        return;
    const int fields = lua_gettop(lua), count = push_sorted_keys(lua, fields);
    for (int i = 1; i <= count; i++, lua_settop(lua, fields + 1)) {
        if (lua_rawgeti(lua, -1, i) != LUA_TSTRING)
            fail(lua, "fields holds names with their first values, as in { leg = 1 }");
        const char *name = lua_tostring(lua, -1);
        lua_getfield(lua, fields, name);
        int brought = 0;
        while (brought < kind->like.field_count && strcmp(kind->fields[brought].name, name) != 0)
            brought++;
        if (brought == kind->like.field_count ||
            lua_type(lua, -1) != (kind->fields[brought].is_boolean ? LUA_TBOOLEAN : LUA_TNUMBER))
            declare_field_of(lua, kind, name, lua_gettop(lua));
        else
            kind->initial[brought] = kind->fields[brought].is_boolean
                                         ? (float)lua_toboolean(lua, -1)
                                         : check_measure(lua, -1) + 0.0F;
    }
}

static void read_states(lua_State *lua, struct rule *rule, struct rule_kind *kind, int table)
{
    struct state look;
    struct text error;
    const int colour = colour_option(lua, table);
    insist(lua,
           game_set_look(rule, kind, text_option(lua, table, "glyph", NULL), colour, &look, &error),
           &error);
    const bool given = push_option(lua, table, "states", LUA_TTABLE);
    const int states = lua_gettop(lua), entry = states + 1;
    for (int i = 1, count = given ? push_sorted_keys(lua, states) : 0; i <= count; i++) {
        lua_settop(lua, states);
        if (lua_geti(lua, states, i) == LUA_TSTRING) {
            lua_createtable(lua, 1, 0);
            lua_insert(lua, entry);
            lua_rawseti(lua, entry, 1);
        }
        if (lua_istable(lua, entry))
            check_options(lua, entry, "a state", "1 name glyph colour color resting");
        const char *name = !lua_istable(lua, entry) ? NULL
                           : lua_geti(lua, entry, 1) == LUA_TSTRING
                               ? lua_tostring(lua, -1)
                               : text_option(lua, entry, "name", NULL);
        if (!name)
            fail(lua, "states is a list, as in { { \"calm\" }, { \"alert\", glyph = \"!\" } }");
        declare_state_of(lua, kind, name, entry, &look);
        kind->has_state_columns = true;
    }
    if (kind->state_count == 0)
        kind->states[kind->state_count++] = look;
}

static void read_kind(lua_State *lua, struct rule *rule, struct rule_kind *kind, int table,
                      int globals)
{
    struct kind *own = kind->kind;
    const struct text brought = read_like(lua, rule, kind, table);
    check_options(
        lua, table, text_of("%s %s", own->is_thing ? "the thing" : "the enemy", own->name).chars,
        text_of(
            "from choose step spawn watch touch like fields states speed radius glyph colour color "
            "ways solid flies light trail blocks path needed extra%s",
            brought.chars)
            .chars);
    luaL_checkstack(lua, 64, NULL);
    own->from = own->name;
    keep_option(lua, rule, table, "from", &own->from);
    own->is_needed = boolean_option(lua, table, "needed");
    own->is_extra = boolean_option(lua, table, "extra");
    if (own->is_needed && own->is_extra)
        fail(lua, "%s cannot be both needed and extra", own->name);
    if (!kind->like.demo) {
        kind->on_grid = push_option(lua, table, "choose", LUA_TFUNCTION);
        kind->kind->eight_ways = kind->diagonals = has_eight_ways(lua, table);
        kind->solid = boolean_option(lua, table, "solid");
        own->body = boolean_option(lua, table, "flies") ? BODY_FLIES : BODY_WALKS;
    }
    if (kind->solid && push_option(lua, table, "step", LUA_TFUNCTION))
        fail(lua, "solid is for a kind with choose(me), and %s has step(me)", own->name);
    const bool has_blocks = lua_getfield(lua, table, "blocks") != LUA_TNIL;
    kind->blocks = has_blocks ? check_blocking(lua, lua_gettop(lua)) : BLOCKS_NOTHING;
    find_reach(lua, table, globals, kind);
    own->may_meddle |= has_blocks;
    read_params(lua, rule, kind, table);
    read_fields(lua, kind, table);
    read_states(lua, rule, kind, table);
}

bool read_kinds(lua_State *lua, int globals)
{
    struct script *script = script_of(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script->declared);
    const int kinds = lua_gettop(lua), count = (int)lua_rawlen(lua, kinds);
    for (int k = 0; k < count; k++, lua_settop(lua, kinds)) {
        script->kind_line = script->rule->kinds[k].line;
        lua_rawgeti(lua, kinds, k + 1);
        keep_functions(lua, kinds + 1, k);
        if (script->declaring)
            read_kind(lua, script->rule, &script->rule->rule_kinds[k], kinds + 1, globals);
    }
    script->kind_line = 0;
    lua_pop(lua, 1);
    return count > 0;
}

void open_game_declarations(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"enemy", declare_enemy},         {"thing", declare_thing},   {"level", declare_level},
        {"player", declare_player},       {"var", declare_variable},  {"wins", declare_wins},
        {"each_tick", declare_each_tick}, {"action", declare_action}, {0},
    };
    struct script *script = script_of(lua);
    luaL_setfuncs(lua, functions, 0);
    lua_newtable(lua);
    script->declared = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_newtable(lua);
    script->kind_numbers = luaL_ref(lua, LUA_REGISTRYINDEX);
}
