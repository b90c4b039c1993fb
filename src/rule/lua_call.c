/* One call of one of a rule's functions, and what it returns. */
#include "rule/interpreter.h"

#include <string.h>

static inline int result_count(enum entry entry, const struct rule_kind *kind)
{
    const bool returns =
        entry == ENTRY_DECIDE ? kind->on_grid : entry > ENTRY_PATH && entry != ENTRY_EACH_TICK;
    return returns ? 3 : 0;
}

ALWAYS_INLINE int call_entry(struct script *script, struct actor *actor, bool follow_lines)
{
    const enum entry entry = script->entry;
    lua_State *lua = script->lua;
    actor->outcome =
        (struct call_outcome){.speed = -1, .uses = actor->around->notes_player ? 0 : USES_PLAYER};
    begin_work(script, follow_lines);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script->kind->entries[entry]);
    if (entry < ENTRY_PATH) {
        lua_pushvalue(lua, ME_INDEX);
    } else if (entry == ENTRY_MOVE) {
        lua_pushinteger(lua, actor->asked.x);
        lua_pushinteger(lua, actor->asked.y);
    }
    return lua_pcall(lua,
                     entry < ENTRY_PATH    ? 1
                     : entry == ENTRY_MOVE ? 2
                                           : 0,
                     result_count(entry, actor->kind), HANDLER_INDEX);
}

/* Where a call's results are. */
enum { DX = PARAMS_INDEX + 1, DY, SPEED };

/* Reads what the player's move() or an action returned. */
static bool take_player_step(lua_State *lua, struct cell *step, struct text *cause)
{
    if ((lua_isnil(lua, DX) || lua_isboolean(lua, DX)) && lua_isnil(lua, DY))
        return true;
    for (int index = DX; index <= DY; index++) {
        const double value = lua_tonumber(lua, index);
        if (lua_type(lua, index) != LUA_TNUMBER || floor(value) != value)
            return FAIL(cause,
                        "a move or an action must return dx, dy in whole cells, or nothing; it "
                        "returned %.60s, %.60s",
                        describe(lua, DX).chars, describe(lua, DY).chars);
        *(index == DX ? &step->x : &step->y) = (int)fmax(fmin(value, MAX_MAP_SIDE), -MAX_MAP_SIDE);
    }
    return true;
}

/* Reads what choose(me) returned. */
static bool take_step(lua_State *lua, struct call_outcome *outcome, struct text *cause)
{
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

static bool take_results(const struct script *script, struct call_outcome *outcome,
                         struct text *cause)
{
    lua_State *lua = script->lua;

    if (script->entry == ENTRY_DECIDE)
        return take_step(lua, outcome, cause);
    outcome->agrees = lua_toboolean(lua, DX);
    return script->entry == ENTRY_WINS || take_player_step(lua, &outcome->step, cause);
}

static struct text describe_change(const struct script *script, int changed)
{
    lua_State *lua = script->lua;
    lua_rawgeti(lua, WATCHED_INDEX, 2 * changed - 1);
    return describe_outliving(lua_getupvalue(lua, -1, script->watched[changed - 1]));
}

/* Some faults show only after the call. Nothing has changed, so a second call finds their line. */
RARE static void locate_fault(struct script *script, struct actor *actor)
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

RARE static void finish_decision(const struct actor *actor, enum entry entry,
                                 const struct self *before)
{
    const struct rule_kind *kind = actor->kind;
    const struct call_outcome *outcome = &actor->outcome;
    struct text *changes = &actor->probe->decision.changes;
    note_change(changes, "state", kind->states[before->state].name,
                kind->states[actor->self.state].name);
    for (int f = 0; f < kind->field_count; f++)
        note_change(changes, kind->fields[f].name,
                    field_format(&kind->fields[f], before->field[f]).chars,
                    field_format(&kind->fields[f], actor->self.field[f]).chars);
    if (actor->probe->why.chars[0] || entry != ENTRY_DECIDE)
        return;
    if (kind->on_grid)
        text_set(&actor->probe->why, "It chose %d, %d.", outcome->step.x, outcome->step.y);
    else
        text_set(&actor->probe->why, "It moved by %+.3f, %+.3f.",
                 (double)(actor->self.x - before->x), (double)(actor->self.y - before->y));
    text_add(&actor->probe->why, " Call why(...) to give its reason.");
}

/* Lua says only that something is nil. */
static void blame_missing_path(struct agent agent, struct text *cause)
{
    if (!agent.herd || !strstr(cause->chars, "nil"))
        return;
    const struct level_object *object = agent_object(agent.herd, agent.index);
    const struct text owner =
        object ? object_describe(&agent.herd->population->world->map, agent.herd->kind, object)
               : text_of("a %s that is not of the level", agent.herd->kind->name);
    text_set(cause, "%.300s; %s has no path: draw one, or test me.path first", cause->chars,
             owner.chars);
}

/* A member at a time: a wider load of what has just been stored would stall. */
static inline void self_copy(struct self *to, const volatile struct self *from,
                             const struct rule_kind *kind)
{
    to->id = from->id;
    to->state = from->state;
    to->blocked = from->blocked;
    to->x = from->x;
    to->y = from->y;
    to->heading = from->heading;
    for (int f = 0; f < kind->field_count; f++)
        to->field[f] = from->field[f];
}

/* After a call that failed: puts the agent back as it was, and words the failure. It is false. */
RARE static bool recover(struct script *script, int status, struct text *cause,
                         struct failure *failure)
{
    struct actor *actor = script->actor;
    const bool abandoned = script->abandoned;
    if (status != LUA_OK) {
        *cause = describe_error(script, status);
        blame_missing_path(script->lacks_path, cause);
        script->changed = 0;
    } else if (script->changed) {
        *cause = describe_change(script, script->changed);
    }
    self_copy(&actor->self, &script->before, actor->kind);
    if (!abandoned && status != LUA_ERRRUN && script->entry != ENTRY_PATH)
        locate_fault(script, actor);
    lua_settop(script->lua, PARAMS_INDEX);
    *failure = (struct failure){0};
    script->kind_line = actor->kind->kind ? actor->kind->kind->line : 0;
    return !abandoned && report_fault(script, cause->chars, failure);
}

ALWAYS_INLINE bool call_once(struct script *script, struct actor *actor, struct failure *failure)
{
    lua_State *lua = script->lua;
    self_copy(&script->before, &actor->self, actor->kind);
    struct text cause;
    const int status = call_entry(script, actor, actor->probe);
    script->changed = script->watched_count > 0 ? restore_watched(lua, WATCHED_INDEX) : 0;
    const bool has_results = result_count(script->entry, actor->kind) > 0;
    if (status == LUA_OK && !script->changed &&
        (!has_results || take_results(script, &actor->outcome, &cause))) {
        if (has_results)
            lua_settop(lua, PARAMS_INDEX);
        if (actor->probe)
            finish_decision(actor, script->entry, &script->before);
        return true;
    }

    return recover(script, status, &cause, failure);
}

/* A watch or a touch that has nothing to tell leaves the last move's reason showing. */
RARE static bool call_inspected(struct script *script, struct actor *actor, struct failure *failure)
{
    struct probe *probe = actor->probe;
    const struct probe last = *probe;
    *probe = (struct probe){probe->kind, probe->id, .decision.tick = actor->around->tick};
    const bool ok = call_once(script, actor, failure);
    if (ok && script->entry != ENTRY_DECIDE && !probe->why.chars[0] &&
        !probe->decision.changes.chars[0] &&
        (actor->kind->has_entry[ENTRY_DECIDE] || actor->kind->like.demo))
        *probe = last;
    return ok;
}

bool script_call(struct script *script, enum entry entry, struct actor *actor,
                 struct failure *failure)
{
    script->kind = &script->kinds[actor->kind->index];
    if (!script->kind->entries[entry])
        return true;
    script->actor = actor;
    script->entry = entry;
    return actor->probe ? call_inspected(script, actor, failure)
                        : call_once(script, actor, failure);
}
