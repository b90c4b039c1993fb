/* Agents as a rule sees them: `me`, the others, and the making and ending of them. */
#include "rule/interpreter.h"

#include "base/memory.h"
#include "base/numbers.h"

#include "rule/motion.h"
#include <math.h>
#include <string.h>

/* The rule's own fields come after these. */
enum member { NO_MEMBER, ID, X, Y, HEADING, STATE, IS_BLOCKED, DISTANCE, FIRST_FIELD };

static const char *const member_names[FIRST_FIELD] = {
    [ID] = "id",
    [X] = "x",
    [Y] = "y",
    [HEADING] = "heading",
    [STATE] = "state",
    [IS_BLOCKED] = "blocked",
    [DISTANCE] = "distance",
};

/* Another agent. Nothing outlives a call, so each call uses the same views again. */
struct agent_view {
    int index;
    float square; /* of its distance */
};

static struct member_name *bucket_for(struct script *script, const void *name)
{
    size_t bucket = ((uintptr_t)name >> 4) % NAME_BUCKETS;
    while (script->members[bucket].name && script->members[bucket].name != name)
        bucket = (bucket + 1) % NAME_BUCKETS;
    return &script->members[bucket];
}

static _Noreturn void fail_member(lua_State *lua, int key, const char *owner)
{
    const struct text name = describe(lua, key);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, script_of(lua)->members);
    fail_unknown(lua, lua_gettop(lua), owner, name.chars);
}

static inline int member_at(lua_State *lua, int key, const char *owner)
{
    const int member = bucket_for(script_of(lua), lua_topointer(lua, key))->member;
    if (member == NO_MEMBER)
        fail_member(lua, key, owner);
    return member;
}

void push_float(lua_State *lua, float value)
{
    if (fabsf(value) <= 0x1p24F && (float)(int)value == value)
        lua_pushinteger(lua, (int)value);
    else
        lua_pushnumber(lua, (double)value);
}

static void push_field(lua_State *lua, int field, float value)
{
    if (script_of(lua)->rule->fields[field].is_boolean)
        lua_pushboolean(lua, value != 0);
    else
        push_float(lua, value);
}

static void push_state(lua_State *lua, int state)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script_of(lua)->state_refs[state]);
}

static int read_me(lua_State *lua)
{
    struct actor *actor = script_of(lua)->actor;
    const struct self *self = &actor->self;
    const int member = member_at(lua, 2, "me");
    switch (member) {
    case ID:
        actor->outcome.uses |= USES_ID;
        lua_pushinteger(lua, self->id);
        break;
    case X:
    case Y:
        lua_pushnumber(lua, (double)(member == X ? self->x : self->y));
        break;
    case HEADING:
    case DISTANCE:
        push_float(lua, member == HEADING ? self->heading : 0);
        break;
    case STATE:
        push_state(lua, self->state);
        break;
    case IS_BLOCKED:
        lua_pushboolean(lua, self->blocked);
        break;
    default:
        push_field(lua, member - FIRST_FIELD, self->field[member - FIRST_FIELD]);
    }
    return 1;
}

static int read_other(lua_State *lua)
{
    const struct actor *actor = script_of(lua)->actor;
    const struct herd *herd = &actor->around->crowd->before;
    const struct agent_view view = *(const struct agent_view *)lua_touserdata(lua, 1);
    const int member = member_at(lua, 2, "agent"), i = view.index;
    switch (member) {
    case ID:
        lua_pushinteger(lua, herd->id[i]);
        break;
    case X:
    case Y:
        lua_pushnumber(lua, (double)(member == X ? herd->x[i] : herd->y[i]));
        break;
    case HEADING:
    case DISTANCE:
        push_float(lua, member == HEADING ? herd->heading[i] : sqrtf(view.square));
        break;
    case STATE:
        push_state(lua, herd->state[i]);
        break;
    case IS_BLOCKED:
        lua_pushboolean(lua, herd->field[actor->rule->field_count + BLOCKED][i] != 0);
        break;
    default:
        push_field(lua, member - FIRST_FIELD, herd->field[member - FIRST_FIELD][i]);
    }
    return 1;
}

static int check_state(lua_State *lua, int index)
{
    const struct script *script = script_of(lua);
    const void *name = lua_topointer(lua, index);
    for (int state = 0; state < script->rule->state_count; state++)
        if (script->state_names[state] == name)
            return state;
    struct text names = {0};
    for (int state = 0; state < script->rule->state_count; state++)
        text_list(&names, script->rule->states[state].name);
    fail(lua, "there is no state '%.60s'; declare it with state(), or use one of: %s",
         describe(lua, index).chars, names.chars);
}

static float check_field(lua_State *lua, int index, int member)
{
    if (member < FIRST_FIELD)
        fail(lua, "me.%s can only be read; %s", member_names[member],
             member == HEADING               ? "declare field(\"heading\", 0) to steer by it"
             : member != X && member != Y    ? "declare a field to keep a value"
             : script_of(lua)->rule->on_grid ? "return dx, dy to step"
                                             : "call move(dx, dy)");
    const struct field *field = &script_of(lua)->rule->fields[member - FIRST_FIELD];
    if (lua_type(lua, index) != (field->is_boolean ? LUA_TBOOLEAN : LUA_TNUMBER))
        fail(lua, "the field %s holds a %s, not %.60s", field->name,
             field->is_boolean ? "boolean" : "number", describe(lua, index).chars);
    const double value = field->is_boolean ? lua_toboolean(lua, index) : lua_tonumber(lua, index);
    if (!(fabs(value) <= (double)FLT_MAX))
        fail(lua, "the field %s cannot hold %s; is something divided by zero?", field->name,
             describe(lua, index).chars);
    return (float)value + 0.0F; /* minus zero would hash differently */
}

static int write_me(lua_State *lua)
{
    struct actor *actor = script_of(lua)->actor;
    const int member = member_at(lua, 2, "me");
    if (member == STATE) {
        actor->self.state = check_state(lua, 3);
        actor->outcome.state_set = true;
    } else {
        const float value = check_field(lua, 3, member);
        actor->self.field[member - FIRST_FIELD] = value;
    }
    return 0;
}

static int write_other(lua_State *lua)
{
    fail(lua, "another agent can only be read; let that one look at this one, and change itself");
}

/* Either operand may be `me`, which has no view. */
static int are_same_agent(lua_State *lua)
{
    const struct agent_view *a = lua_touserdata(lua, 1), *b = lua_touserdata(lua, 2);
    lua_pushboolean(lua, lua_rawlen(lua, 1) == lua_rawlen(lua, 2) && a->index == b->index);
    return 1;
}

/* The names stay in a table, so that their addresses do too. */
static void name_member(lua_State *lua, const char *name, int member)
{
    lua_pushstring(lua, name);
    const void *kept = lua_topointer(lua, -1);
    *bucket_for(script_of(lua), kept) = (struct member_name){kept, member};
    lua_pushboolean(lua, true);
    lua_rawset(lua, -3);
}

static void push_agent_metatable(lua_State *lua, lua_CFunction read, lua_CFunction write)
{
    lua_createtable(lua, 0, SPARSE);
    luaL_setfuncs(lua, (luaL_Reg[]){{"__index", read}, {"__newindex", write}, {0}}, 0);
    lua_pushliteral(lua, "agent");
    lua_setfield(lua, -2, "__name");
}

void push_me(lua_State *lua)
{
    struct script *script = script_of(lua);
    const struct rule *rule = script->rule;
    lua_newtable(lua);
    for (int member = ID; member < FIRST_FIELD; member++)
        name_member(lua, member_names[member], member);
    for (int field = 0; field < rule->field_count; field++)
        name_member(lua, rule->fields[field].name, FIRST_FIELD + field);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, script->members);
    for (int state = 0; state < rule->state_count; state++) {
        lua_pushstring(lua, rule->states[state].name);
        script->state_names[state] = lua_topointer(lua, -1);
        script->state_refs[state] = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    push_agent_metatable(lua, read_other, write_other);
    lua_pushcfunction(lua, are_same_agent);
    lua_setfield(lua, -2, "__eq");
    script->view_metatable = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_newtable(lua);
    script->views = luaL_ref(lua, LUA_REGISTRYINDEX);

    lua_newuserdatauv(lua, 0, 0);
    push_agent_metatable(lua, read_me, write_me);
    lua_setmetatable(lua, -2);
}

/* The list of views must be at an index. An agent found again at the same distance gets the same
 * view, so that it is the same key of a table. */
static void push_view(lua_State *lua, int views, struct agent_view view)
{
    struct script *script = script_of(lua);
    const int known = script->view_of_capacity;
    if (view.index >= known) {
        script->view_of =
            grow(script->view_of, &script->view_of_capacity, view.index + 1, sizeof(int));
        memset(script->view_of + known, 0, sizeof(int) * (script->view_of_capacity - known));
    }
    int *place = &script->view_of[view.index];
    if (*place > 0 && *place <= script->views_used) {
        lua_rawgeti(lua, views, *place);
        const struct agent_view *earlier = lua_touserdata(lua, -1);
        if (earlier->index == view.index && earlier->square == view.square)
            return;
        lua_pop(lua, 1);
    }
    *place = ++script->views_used;
    if (lua_rawgeti(lua, views, *place) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newuserdatauv(lua, sizeof view, 0);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, script->view_metatable);
        lua_setmetatable(lua, -2);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, views, *place);
    }
    *(struct agent_view *)lua_touserdata(lua, -1) = view;
}

enum { WORK_PER_VIEW = 50 };

static int find_near(lua_State *lua)
{
    struct script *script = script_of(lua);
    struct actor *actor = actor_of(lua, "near()");
    const float range = clamp_float(check_measure(lua, 1), 0, 2 * MAX_MAP_SIDE);
    const int most = lua_isnoneornil(lua, 2)
                         ? MAX_AGENTS
                         : (int)clamp_float(check_measure(lua, 2), 0, MAX_AGENTS);
    struct neighbour_list *found = &script->neighbours;
    found->count = 0;
    actor->outcome.uses |= USES_OTHERS;
    if (actor->around->crowd)
        charge(lua,
               neighbours_within(crowd_neighbours(actor->around->crowd),
                                 (struct neighbour){actor->self.x, actor->self.y, actor->index},
                                 range, most, found));
    charge(lua, (double)WORK_PER_VIEW * found->count);
    actor_mark(actor,
               (struct mark){MARK_RING, 240, .x = actor->self.x, actor->self.y, .radius = range});
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script->views);
    const int views = lua_gettop(lua);
    lua_createtable(lua, found->count, 0);
    for (int i = 0; i < found->count; i++) {
        push_view(lua, views, (struct agent_view){found->items[i].index, found->items[i].square});
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int find_agent(lua_State *lua)
{
    struct actor *actor = actor_of(lua, "agent()");
    actor->outcome.uses |= USES_OTHERS;
    const struct herd *herd = actor->around->crowd ? &actor->around->crowd->before : NULL;
    const double id = luaL_checknumber(lua, 1);
    const int i = herd && id >= 0 && id <= UINT32_MAX && id == floor(id)
                      ? find_id(herd->id, herd->count, (uint32_t)id)
                      : NO_AGENT;
    charge(lua, WORK_PER_VIEW);
    if (i == NO_AGENT || i == actor->index) {
        lua_pushnil(lua);
        return 1;
    }
    const float dx = herd->x[i] - actor->self.x, dy = herd->y[i] - actor->self.y;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script_of(lua)->views);
    push_view(lua, lua_gettop(lua), (struct agent_view){i, dx * dx + dy * dy});
    return 1;
}

static int die(lua_State *lua)
{
    struct actor *actor = actor_of(lua, "die()");
    actor->outcome.uses |= USES_DEATH;
    actor->outcome.dies = true;
    return 0;
}

static void add_entry(struct births *births, struct birth_entry entry)
{
    if (!births)
        return;
    births->entries = grow(births->entries, &births->capacity, births->count + 1, sizeof entry);
    births->entries[births->count++] = entry;
}

static int clone_me(lua_State *lua)
{
    enum { WORK_PER_CHILD = 1000 };
    struct actor *actor = actor_of(lua, "clone()");
    actor->outcome.uses |= USES_BIRTH;
    charge(lua, WORK_PER_CHILD);
    actor->outcome.children++;
    add_entry(actor->births, (struct birth_entry){BIRTH, actor->index, (float)current_line(lua)});
    if (lua_isnoneornil(lua, 1))
        return 0;
    luaL_checktype(lua, 1, LUA_TTABLE);
    push_contents(lua, 1);
    for (int i = 1, count = push_sorted_keys(lua, 1); i <= count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        const int member = member_at(lua, -1, "me");
        lua_rawget(lua, -3);
        add_entry(actor->births, member == STATE
                                     ? (struct birth_entry){NEW_STATE, check_state(lua, -1), 0}
                                     : (struct birth_entry){NEW_FIELD, member - FIRST_FIELD,
                                                            check_field(lua, -1, member)});
    }
    return 0;
}

void open_agents(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"near", find_near}, {"agent", find_agent}, {"die", die}, {"clone", clone_me}, {0}};
    luaL_setfuncs(lua, functions, 0);
}
