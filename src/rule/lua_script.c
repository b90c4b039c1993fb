/* An interpreter: making it, telling it of the world, and holding it to its limits. */
#include "rule/interpreter.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/pool.h"
#include "base/task.h"
#include "rule/game_run.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum { MEMORY_MIB = 256, LONGEST_STRING_KIB = 1024, INSTRUCTIONS_PER_HOOK = 250 };

#define CHUNK "rule"

void fail(lua_State *lua, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const struct text cause = text_of_list(format, arguments);
    va_end(arguments);
    lua_pushstring(lua, cause.chars);
    lua_error(lua);
    abort();
}

void abandon(lua_State *lua)
{
    script_of(lua)->abandoned = true;
    fail(lua, "abandoned");
}

void charge(lua_State *lua, double work)
{
    struct script *script = script_of(lua);
    if (work > (double)script->work_left)
        fail(lua, "%s used up its budget of %s instructions; is there an endless loop?",
             script->actor ? "one call" : "the top level", text_count(WORK_PER_CALL).chars);
    script->work_left -= work > 0 ? (int64_t)work : 0;
}

static void on_hook(lua_State *lua, lua_Debug *place);

/* Counting traps every instruction, so a brief rule goes without until it has a long string. */
static inline void set_hook(struct script *script, bool follow_lines)
{
    enum { LONGEST_UNCOUNTED = 1024 };
    const bool counts =
        !script->actor || !script->rule->is_brief || script->longest_string > LONGEST_UNCOUNTED;
    const int mask = (counts ? LUA_MASKCOUNT : 0) | (follow_lines ? LUA_MASKLINE : 0);
    if (mask || script->hook_mask)
        lua_sethook(script->lua, on_hook, mask, INSTRUCTIONS_PER_HOOK);
    script->hook_mask = mask;
}

/* Only long strings are charged: short ones are shared, and tables grow as the past left them. */
static void *reallocate_for_lua(void *context, void *block, size_t old_size, size_t size)
{
    enum { LONGEST_SHARED = 128 };
    struct script *script = context;
    const size_t before = block ? old_size : 0;
    if (size == 0) {
        script->bytes -= before;
        free(block);
        return NULL;
    }
    if (!block && old_size == LUA_TSTRING && size > LONGEST_SHARED) {
        if (size > LONGEST_STRING_KIB << 10)
            return NULL;
        script->work_left -= (int64_t)(size / BYTES_PER_WORK);
        script->longest_string = size > script->longest_string ? size : script->longest_string;
        if (script->actor && !(script->hook_mask & LUA_MASKCOUNT))
            set_hook(script, script->hook_mask & LUA_MASKLINE);
    }
    if (size > before && script->bytes - before + size > (size_t)MEMORY_MIB << 20)
        return NULL;
    void *moved = realloc(block, size);
    if (moved)
        script->bytes += size - before;
    return moved;
}

/* One instruction may compare the longest string, or copy every one of a function's `...`. */
static int instruction_cost(lua_State *lua, const lua_Debug *place)
{
    enum { BYTES_PER_COST = 256, VALUES_PER_COST = 8 };
    int cost = 1 + (int)(script_of(lua)->longest_string / BYTES_PER_COST);
    for (int values = 2 * VALUES_PER_COST; lua_getlocal(lua, place, -values); values *= 2) {
        lua_pop(lua, 1);
        cost += values / VALUES_PER_COST;
    }
    return cost;
}

static void on_hook(lua_State *lua, lua_Debug *place)
{
    struct script *script = script_of(lua);
    if (place->event == LUA_HOOKCOUNT) {
        if (task_abandoned())
            abandon(lua);
        charge(lua, INSTRUCTIONS_PER_HOOK * instruction_cost(lua, place));
        return;
    }
    if (script->locating && script->changed) {
        lua_rawgetp(lua, LUA_REGISTRYINDEX, &script->watched);
        if (restore_watched(lua, lua_gettop(lua)))
            abandon(lua);
        lua_pop(lua, 1);
    }
    script->line = place->currentline;
    struct probe *probe = script->actor ? script->actor->probe : NULL;
    const int index = script->line - 1;
    if (probe && index >= 0 && index < MAX_SOURCE_LINES) {
        probe->decision.ran[index / 8] |= (uint8_t)(1 << index % 8);
        probe->decision.last_line = script->line;
    }
}

int current_line(lua_State *lua)
{
    lua_Debug place;
    for (int level = 0; lua_getstack(lua, level, &place); level++)
        if (lua_getinfo(lua, "l", &place) && place.currentline > 0)
            return place.currentline;
    return 0;
}

static int on_error(lua_State *lua)
{
    if (!script_of(lua)->locating)
        script_of(lua)->line = current_line(lua);
    blame_unknown_name(lua);
    return 1;
}

void begin_work(struct script *script, bool follow_lines)
{
    script->work_left = WORK_PER_CALL;
    script->longest_string = script->longest_loaded;
    script->line = script->views_used = 0;
    script->lacks_path.herd = NULL;
    script->abandoned = false;
    if (script->forwards)
        end_forwarding(script->lua);
    set_hook(script, follow_lines);
}

bool report_fault(const struct script *script, const char *cause, struct failure *failure)
{
    *failure = (struct failure){.line = script->line ? script->line : script->kind_line};
    char *rest = NULL;
    /* Lua puts the place before its own errors, and before those that error() raises. */
    if (strncmp(cause, CHUNK ":", strlen(CHUNK ":")) == 0) {
        const long line = strtol(cause + strlen(CHUNK ":"), &rest, 10);
        if (line > 0 && line <= MAX_SOURCE_LINES + 1 && strncmp(rest, ": ", 2) == 0) {
            failure->line = (int)line;
            cause = rest + 2;
        }
    }
    const struct lines *source = &script->rule->source;
    failure->line = failure->line > source->count ? source->count : failure->line;
    return FAIL_AT(&failure->cause, source, failure->line - 1, "%.500s%s", cause,
                   strstr(cause, "stack overflow") ? "; is there an endless recursion?" : "");
}

struct text describe_error(const struct script *script, int status)
{
    if (status == LUA_ERRMEM)
        return text_of("it ran out of memory: a rule may have %d MiB, and strings of %d KiB; does "
                       "something grow without end?",
                       MEMORY_MIB, LONGEST_STRING_KIB);
    return lua_type(script->lua, -1) == LUA_TSTRING
               ? describe(script->lua, -1)
               : text_of("error() was given %s", describe(script->lua, -1).chars);
}

/* Pushes a global of the rule's own, which must be a function if it is there. */
static bool push_function(lua_State *lua, int globals, const char *name)
{
    lua_pushstring(lua, name);
    const int type = lua_rawget(lua, globals);
    if (type != LUA_TNIL && type != LUA_TFUNCTION)
        fail(lua, "%s must be a function, and is a %s", name, lua_typename(lua, type));
    return type == LUA_TFUNCTION;
}

void keep_entry(lua_State *lua, int kind, enum entry entry)
{
    script_of(lua)->kinds[kind].entries[entry] = max_int(luaL_ref(lua, LUA_REGISTRYINDEX), 0);
}

static void keep_plain_entries(lua_State *lua, int globals)
{
    struct script *script = script_of(lua);
    push_function(lua, globals, "spawn");
    keep_entry(lua, 0, ENTRY_SPAWN);
    const bool on_grid = push_function(lua, globals, "choose");
    if (push_function(lua, globals, "step") == on_grid)
        fail(lua, on_grid ? "it defines both choose(me) and step(me); keep one"
                          : "it must define function choose(me) to go from cell to cell, or "
                            "function step(me) to move freely, and not as a local; or be a game, "
                            "with an enemy() or a thing()");
    lua_remove(lua, on_grid ? -1 : -2);
    keep_entry(lua, 0, ENTRY_DECIDE);
    if (script->declaring)
        script->rule->rule_kinds->on_grid = on_grid;
}

static int read_global(lua_State *lua)
{
    const char *name = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "?";
    if (strcmp(name, "tick") == 0) {
        struct actor *actor = actor_of(lua, name);
        actor->outcome.uses |= USES_TICK;
        lua_pushinteger(lua, actor->around->tick);
    } else if (strcmp(name, "width") == 0) {
        lua_pushinteger(lua, actor_of(lua, name)->around->map->width);
    } else if (strcmp(name, "height") == 0) {
        lua_pushinteger(lua, actor_of(lua, name)->around->map->height);
    } else {
        return read_unknown(lua, "");
    }
    return 1;
}

/*
 * Pushes the rule's text as a function. A local is quicker to read than a global, so the names that
 * most calls use are made locals at the start of the first line, unless the text may assign to
 * them.
 */
static void push_chunk(lua_State *lua, const struct rule *rule)
{
    struct text names = {0};
    for (const char *rest = "p dt math move along angle ray sees spots open free route why";
         *rest;) {
        const struct text name = text_take(&rest, " ");
        if (has_word(rule->code, name.chars) && !code_may_assign(rule->code, name.chars))
            text_list(&names, name.chars);
    }
    const char *text = skip_shebang(rule->text);
    if (names.chars[0] && !has_word(rule->code, "_ENV")) {
        char *quicker;
        if (asprintf(&quicker, "local %s = %s;%s", names.chars, names.chars, text) < 0)
            out_of_memory();
        const int status = luaL_loadbufferx(lua, quicker, strlen(quicker), "=" CHUNK, "t");
        free(quicker);
        if (status == LUA_OK)
            return;
        lua_pop(lua, 1); /* the rule may need all of Lua's 200 locals for itself */
    }
    if (luaL_loadbufferx(lua, text, strlen(text), "=" CHUNK, "t") != LUA_OK)
        lua_error(lua);
}

/* Runs the top level, and returns what stays at the foot of the stack. */
static int run_top_level(lua_State *lua)
{
    enum { TARGET = 1, PARAMS, GLOBALS };

    lua_createtable(lua, 0, SPARSE);
    lua_createtable(lua, 0, SPARSE);
    lua_createtable(lua, 0, 4 * SPARSE);
    open_library(lua);
    open_tables(lua);
    open_metatables(lua);
    open_declarations(lua);
    open_world(lua);
    open_agents(lua);
    open_game_declarations(lua);
    open_game(lua);
    open_objects(lua);
    for (int table = TARGET; table <= PARAMS; table++) {
        lua_pushvalue(lua, table);
        make_strict(lua, table == TARGET ? "target" : "p");
        lua_setfield(lua, GLOBALS, table == TARGET ? "target" : "p");
    }
    open_target(lua, TARGET);
    lua_getfield(lua, GLOBALS, "target");
    script_of(lua)->target_tables[0] = lua_topointer(lua, -1);
    script_of(lua)->target_tables[1] = lua_topointer(lua, TARGET);
    lua_pop(lua, 1);
    lua_newtable(lua);
    lua_pushcfunction(lua, read_global);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, GLOBALS);

    push_chunk(lua, script_of(lua)->rule);
    lua_pushvalue(lua, GLOBALS);
    lua_setupvalue(lua, -2, 1);
    lua_call(lua, 0, 0);

    script_of(lua)->line = 0;
    if (!read_kinds(lua, GLOBALS))
        keep_plain_entries(lua, GLOBALS);
    push_me(lua);
    lua_pushvalue(lua, GLOBALS);
    freeze_top_level(lua);
    lua_pushvalue(lua, TARGET);
    lua_pushvalue(lua, PARAMS);
    return PARAMS_INDEX - HANDLER_INDEX;
}

static struct script *open_script(struct rule *rule, bool declaring, struct failure *failure)
{
    struct script *script = allocate_aligned(1, sizeof *script);
    script->rule = rule;
    script->declaring = declaring;
    script->bearing.degrees = (double)NAN;

    script->kinds = allocate(MAX_KINDS + 1, sizeof *script->kinds);
    lua_State *lua = script->lua = lua_newstate(reallocate_for_lua, script);
    if (!lua)
        out_of_memory();
    *(struct script **)lua_getextraspace(lua) = script;
    lua_pushcfunction(lua, on_error);
    lua_pushcfunction(lua, run_top_level);
    begin_work(script, true);
    const int status = lua_pcall(lua, 0, LUA_MULTRET, HANDLER_INDEX);
    script->declaring = false;
    script->longest_loaded = script->longest_string;
    if (status == LUA_OK)
        return script;
    if (script->abandoned)
        *failure = (struct failure){0};
    else
        report_fault(script, describe_error(script, status).chars, failure);
    script_close(script);
    return NULL;
}

bool script_declare(struct rule *rule, struct text *error)
{
    struct failure failure;
    struct script *first = open_script(rule, true, &failure);
    /* Its tables are not finished yet, so the interpreters that run it are made afresh. */
    script_close(first);
    return first || FAIL(error, "%s", failure.cause.chars);
}

void script_close(struct script *script)
{
    if (!script)
        return;
    lua_close(script->lua);
    route_cache_free(&script->routes);
    free(script->neighbours.items);
    free(script->watched);
    free(script->view_of);
    free(script->nearby);
    free(script->kinds);
    contents_release(script->contents);
    free(script);
}

static int tell_target(lua_State *lua)
{
    const struct cell target = script_of(lua)->target;
    for (int i = 0; i < 2; i++) {
        lua_pushstring(lua, i == 0 ? "x" : "y");
        if (target.x < 0)
            lua_pushnil(lua);
        else
            lua_pushnumber(lua, (i == 0 ? target.x : target.y) + 0.5);
        lua_rawset(lua, 1);
    }
    return 0;
}

/* A parameter is kept as a float, but reads as the decimal that was written. */
static int tell_params(lua_State *lua)
{
    const struct script *script = script_of(lua);
    for (int i = 0; i < script->rule->param_count; i++) {
        const float value = script->param[i];
        lua_pushstring(lua, rule_param_name(script->rule, i));
        if (script->single_precision || value == truncf(value))
            push_float(lua, value);
        else
            lua_pushnumber(lua, param_decimal(value));
        if (script->rule->behaviour.game) { /* a kind may have the game's own name */
            lua_pushvalue(lua, -1);
            lua_setfield(lua, 1, script->rule->params[i].name);
        }
        lua_rawset(lua, 1);
    }
    return 0;
}

static void tell(lua_State *lua, lua_CFunction fill, int table)
{
    lua_pushcfunction(lua, fill);
    lua_pushvalue(lua, table);
    if (lua_pcall(lua, 1, 0, 0) != LUA_OK)
        out_of_memory();
}

struct script *script_open(struct rule *rule, struct failure *failure)
{
    return open_script(rule, false, failure);
}

/* A level's objects may be more than an interpreter has room for. */
static bool tell_game(struct script *script, struct game_run *run, struct failure *failure)
{
    struct contents *contents = run->world->map.contents;
    if (script->told && script->contents == contents &&
        script->paths_hash == run->world->paths_hash)
        return true;
    contents_release(script->contents);
    script->contents = contents_share(contents);
    script->paths_hash = run->world->paths_hash;
    script->actor = NULL;
    begin_work(script, false);
    lua_pushcfunction(script->lua, tell_level);
    lua_pushlightuserdata(script->lua, run);
    const int status = lua_pcall(script->lua, 1, 0, 0);
    lua_settop(script->lua, PARAMS_INDEX);
    script->told &= status == LUA_OK;
    return status == LUA_OK ||
           report_fault(script, "the level's objects need more memory than a game may have",
                        failure);
}

bool script_tell(struct script *script, const struct surroundings *around, struct failure *failure)
{
    const struct rule *rule = script->rule;
    if (around->game && !tell_game(script, around->game, failure))
        return false;
    const struct cell target = around->notes_player ? (struct cell){-1, -1} : around->target;
    if (!script->told || !cell_equal(script->target, target)) {
        script->target = target;
        tell(script->lua, tell_target, TARGET_INDEX);
    }
    if (!script->told || script->single_precision != around->single_precision ||
        memcmp((const char *)script->param, (const char *)around->param,
               sizeof(float) * rule->param_count) != 0) {
        script->single_precision = around->single_precision;
        memcpy(script->param, around->param, sizeof(float) * rule->param_count);
        tell(script->lua, tell_params, PARAMS_INDEX);
    }
    script->told = true;
    return true;
}

struct script *script_prepare(struct rule *rule, const struct surroundings *around,
                              struct failure *failure)
{
    struct script **slot = &rule->scripts[pool_thread()];
    if (!*slot)
        *slot = script_open(rule, failure);
    return *slot && script_tell(*slot, around, failure) ? *slot : NULL;
}
