/* An interpreter: making it, calling into it, and holding it to its limits. */
#include "rule/interpreter.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/task.h"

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
static void set_hook(struct script *script, bool follow_lines)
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

static void begin_work(struct script *script, bool follow_lines)
{
    script->work_left = WORK_PER_CALL;
    script->longest_string = script->longest_loaded;
    script->line = script->views_used = 0;
    script->abandoned = false;
    if (script->forwards)
        end_forwarding(script->lua);
    set_hook(script, follow_lines);
}

static bool report_fault(const struct script *script, const char *cause, struct failure *failure)
{
    *failure = (struct failure){.line = script->line};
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

static struct text describe_error(const struct script *script, int status)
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

static void push_entries(lua_State *lua, int globals)
{
    struct script *script = script_of(lua);
    push_function(lua, globals, "spawn");
    const bool on_grid = push_function(lua, globals, "choose");
    if (push_function(lua, globals, "step") == on_grid)
        fail(lua, on_grid ? "it defines both choose(me) and step(me); keep one"
                          : "it must define function choose(me) to go from cell to cell, or "
                            "function step(me) to move freely, and not as a local");
    lua_remove(lua, on_grid ? -1 : -2);
    if (script->declaring)
        script->rule->on_grid = on_grid;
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

/* Runs the top level, and returns what stays at the foot of the stack. */
static int run_top_level(lua_State *lua)
{
    enum { TARGET = 1, PARAMS, GLOBALS };
    const char *text = skip_shebang(script_of(lua)->rule->text);
    lua_createtable(lua, 0, SPARSE);
    lua_createtable(lua, 0, SPARSE);
    lua_createtable(lua, 0, 4 * SPARSE);
    open_library(lua);
    open_tables(lua);
    open_metatables(lua);
    open_declarations(lua);
    open_world(lua);
    open_agents(lua);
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

    if (luaL_loadbufferx(lua, text, strlen(text), "=" CHUNK, "t") != LUA_OK)
        return lua_error(lua);
    lua_pushvalue(lua, GLOBALS);
    lua_setupvalue(lua, -2, 1);
    lua_call(lua, 0, 0);

    script_of(lua)->line = 0;
    push_entries(lua, GLOBALS);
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

struct script *script_prepare(struct rule *rule, const struct surroundings *around,
                              struct failure *failure)
{
    struct script **slot = &rule->scripts[pool_thread()];
    if (!*slot && !(*slot = open_script(rule, false, failure)))
        return NULL;
    struct script *script = *slot;
    const struct cell target = around->notes_player ? (struct cell){-1, -1} : around->target;
    if (!script->told || !cell_equal(script->target, target)) {
        script->target = target;
        tell(script->lua, tell_target, TARGET_INDEX);
    }
    bool same = script->told && script->single_precision == around->single_precision;
    for (int i = 0; same && i < rule->param_count; i++)
        same = script->param[i] == around->param[i];
    if (!same) {
        script->single_precision = around->single_precision;
        memcpy(script->param, around->param, sizeof(float) * rule->param_count);
        tell(script->lua, tell_params, PARAMS_INDEX);
    }
    script->told = true;
    return script;
}

static int call_entry(struct script *script, struct actor *actor, bool follow_lines)
{
    enum { RESULTS = 3 };
    lua_State *lua = script->lua;
    actor->outcome =
        (struct call_outcome){.speed = -1, .uses = actor->around->notes_player ? 0 : USES_PLAYER};
    begin_work(script, follow_lines);
    lua_pushvalue(lua, script->entry == ENTRY_SPAWN ? SPAWN_INDEX : DECIDE_INDEX);
    lua_pushvalue(lua, ME_INDEX);
    return lua_pcall(lua, 1, script->entry == ENTRY_DECIDE && script->rule->on_grid ? RESULTS : 0,
                     HANDLER_INDEX);
}

/* Reads what choose(me) returned. */
static bool take_step(lua_State *lua, struct call_outcome *outcome, struct text *cause)
{
    enum { DX = PARAMS_INDEX + 1, DY, SPEED };
    if (lua_isnil(lua, DX) && lua_isnil(lua, DY))
        return true;
    for (int index = DX; index <= DY; index++) {
        const double value = lua_tonumber(lua, index);
        if (lua_type(lua, index) != LUA_TNUMBER || !(value == -1 || value == 0 || value == 1))
            return FAIL(cause,
                        "choose(me) must return dx, dy, each -1, 0 or 1, or nothing; it returned "
                        "%.60s, %.60s",
                        describe(lua, DX).chars, describe(lua, DY).chars);
        *(index == DX ? &outcome->step.x : &outcome->step.y) = (int)value;
    }
    if (lua_isnil(lua, SPEED))
        return true;
    const double speed = lua_tonumber(lua, SPEED);
    if (lua_type(lua, SPEED) != LUA_TNUMBER || !(speed >= 0))
        return FAIL(cause,
                    "the third value from choose(me) must be a speed from 0 up; it returned %.60s",
                    describe(lua, SPEED).chars);
    outcome->speed = (float)(speed < TICKS_PER_SECOND ? speed : TICKS_PER_SECOND) + 0.0F;
    return true;
}

static struct text describe_change(const struct script *script, int changed)
{
    lua_State *lua = script->lua;
    lua_rawgeti(lua, WATCHED_INDEX, 2 * changed - 1);
    return describe_outliving(lua_getupvalue(lua, -1, script->watched[changed - 1]));
}

/* Some faults show only after the call. Nothing has changed, so a second call finds their line. */
static void locate_fault(struct script *script, struct actor *actor)
{
    const unsigned uses = actor->outcome.uses;
    actor->births = NULL;
    script->locating = true;
    lua_settop(script->lua, PARAMS_INDEX);
    call_entry(script, actor, true);
    lua_settop(script->lua, PARAMS_INDEX);
    restore_watched(script->lua, WATCHED_INDEX);
    script->locating = false;
    actor->outcome.uses = uses;
}

static void note_change(struct text *changes, const char *name, const char *before,
                        const char *after)
{
    if (strcmp(before, after) != 0)
        text_list(changes, text_of("%s %s -> %s", name, before, after).chars);
}

static void finish_decision(const struct actor *actor, const struct self *before)
{
    const struct rule *rule = actor->rule;
    const struct call_outcome *outcome = &actor->outcome;
    struct text *changes = &actor->probe->decision.changes;
    note_change(changes, "state", rule->states[before->state].name,
                rule->states[actor->self.state].name);
    for (int f = 0; f < rule->field_count; f++)
        note_change(changes, rule->fields[f].name,
                    field_format(&rule->fields[f], before->field[f]).chars,
                    field_format(&rule->fields[f], actor->self.field[f]).chars);
    if (actor->probe->why.chars[0])
        return;
    if (rule->on_grid)
        text_set(&actor->probe->why, "It chose %d, %d.", outcome->step.x, outcome->step.y);
    else
        text_set(&actor->probe->why, "It moved by %+.3f, %+.3f.",
                 (double)(actor->self.x - before->x), (double)(actor->self.y - before->y));
    text_add(&actor->probe->why, " Call why(...) to give its reason.");
}

bool script_call(struct script *script, enum entry entry, struct actor *actor,
                 struct failure *failure)
{
    lua_State *lua = script->lua;
    if (entry == ENTRY_SPAWN && lua_isnil(lua, SPAWN_INDEX))
        return true;
    struct self before;
    const size_t self_size =
        offsetof(struct self, field) + sizeof(float) * script->rule->field_count;
    memcpy(&before, &actor->self, self_size);
    if (actor->probe)
        *actor->probe = (struct probe){actor->probe->kind, actor->probe->id,
                                       .decision.tick = actor->around->tick};
    script->actor = actor;
    script->entry = entry;

    struct text cause;
    const int status = call_entry(script, actor, actor->probe);
    script->changed = script->watched_count > 0 ? restore_watched(lua, WATCHED_INDEX) : 0;
    if (status == LUA_OK && !script->changed &&
        (lua_gettop(lua) == PARAMS_INDEX || take_step(lua, &actor->outcome, &cause))) {
        lua_settop(lua, PARAMS_INDEX);
        if (actor->probe)
            finish_decision(actor, &before);
        return true;
    }
    const bool abandoned = script->abandoned;
    if (status != LUA_OK) {
        cause = describe_error(script, status);
        script->changed = 0;
    } else if (script->changed) {
        cause = describe_change(script, script->changed);
    }
    memcpy(&actor->self, &before, self_size);
    if (!abandoned && status != LUA_ERRRUN)
        locate_fault(script, actor);
    lua_settop(lua, PARAMS_INDEX);
    *failure = (struct failure){0};
    return !abandoned && report_fault(script, cause.chars, failure);
}
