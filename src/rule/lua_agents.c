/* The members of agents, as a call reads and writes them: of `me`, and of the others. */
#include "rule/interpreter.h"

#include "base/numbers.h"

#include "rule/game_run.h"
#include <math.h>
#include <string.h>

/* Only a game has those from KIND on. A kind's own fields come last, and win over those. */
enum member {
    NO_MEMBER,
    X,
    Y,
    HEADING,
    STATE,
    ID,
    IS_BLOCKED,
    DISTANCE,
    KIND,
    NAME,
    PROPS,
    PATH,
    TOUCHING,
    BLOCKS,
    FIRST_FIELD
};

static const char *const member_names[FIRST_FIELD] = {
    [ID] = "id",
    [X] = "x",
    [Y] = "y",
    [HEADING] = "heading",
    [STATE] = "state",
    [IS_BLOCKED] = "blocked",
    [DISTANCE] = "distance",
    [KIND] = "kind",
    [NAME] = "name",
    [PROPS] = "props",
    [PATH] = "path",
    [TOUCHING] = "touching",
    [BLOCKS] = "blocks",
};

/* A short search beats a hash here, as the processor guesses its end and need not wait for it. */
static inline struct member_name *entry_for(struct script_kind *names, const void *name)
{
    struct member_name *entry = names->members;
    while (entry->name != name && entry->name)
        entry++;
    return entry;
}

RARE static _Noreturn void fail_member(lua_State *lua, const struct script_kind *names, int key,
                                       const char *owner)
{
    const struct text name = describe(lua, key);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, names);
    fail_unknown(lua, lua_gettop(lua), owner, name.chars);
}

static inline int member_at(lua_State *lua, struct script_kind *names, int key, const char *owner)
{
    const int member = entry_for(names, lua_topointer(lua, key))->member;
    if (member == NO_MEMBER)
        fail_member(lua, names, key, owner);
    return member;
}

void push_float(lua_State *lua, float value)
{
    if (fabsf(value) <= 0x1p24F && (float)(int)value == value)
        lua_pushinteger(lua, (int)value);
    else
        lua_pushnumber(lua, (double)value);
}

void push_number(lua_State *lua, double value)
{
    if (fabs(value) <= 0x1p53 && floor(value) == value)
        lua_pushinteger(lua, (lua_Integer)value);
    else
        lua_pushnumber(lua, value);
}

static inline void push_field(lua_State *lua, const struct rule_kind *kind, int field, float value)
{
    if (kind->fields[field].is_boolean)
        lua_pushboolean(lua, value != 0);
    else
        push_float(lua, value);
}

/* The agent may be one of a copy of its herd. */
RARE static void push_game_member(lua_State *lua, int member, const struct herd *herd, int i)
{
    struct script *script = script_of(lua);
    if (member == KIND) {
        lua_pushstring(lua, herd->kind->name);
    } else if (member == BLOCKS) {
        push_blocking(lua, (enum blocking)game_field(herd, BLOCKS_FIELD)[i]);
    } else if (member == TOUCHING) {
        const struct actor *actor = script->actor;
        const bool is_me = herd == actor->herd && i == actor->index;
        if (is_me) { /* it may have moved in this call */
            herd->x[i] = actor->self.x;
            herd->y[i] = actor->self.y;
        }
        script->actor->outcome.uses |= USES_PLAYER;
        lua_pushboolean(lua, game_touches(herd, i) || (is_me && script->entry == ENTRY_TOUCH));
    } else {
        push_object_member(lua, agent_object_index(herd, i), member_names[member]);
        if (lua_isnil(lua, -1))
            script->lacks_path = (struct agent){herd, i};
    }
}

static int read_me(lua_State *lua)
{
    const void *name = lua_topointer(lua, 2);
    const struct script *script = script_of(lua);
    struct actor *actor = script->actor;
    const struct self *self = &actor->self;
    const int member = entry_for(script->kind, name)->member;
    if (member == X || member == Y) {
        lua_pushnumber(lua, (double)(member == X ? self->x : self->y));
        return 1;
    }
    if (member >= FIRST_FIELD) {
        push_field(lua, actor->kind, member - FIRST_FIELD, self->field[member - FIRST_FIELD]);
        return 1;
    }
    switch (member) {
    case ID:
        actor->outcome.uses |= USES_ID;
        lua_pushinteger(lua, self->id);
        break;
    case NO_MEMBER:
        fail_member(lua, script->kind, 2, "me");
    case HEADING:
    case DISTANCE:
        push_float(lua, member == HEADING ? self->heading : 0);
        break;
    case STATE:
        lua_rawgeti(lua, LUA_REGISTRYINDEX, script->kind->state_refs[self->state]);
        break;
    case IS_BLOCKED:
        lua_pushboolean(lua, self->blocked);
        break;
    default:
        push_game_member(lua, member, actor->herd, actor->index);
    }
    return 1;
}

static int read_other(lua_State *lua)
{
    const struct script *script = script_of(lua);
    const struct surroundings *around = script->actor->around;
    const struct agent_view view = *(const struct agent_view *)lua_touserdata(lua, 1);
    const struct herd *herd =
        around->game ? game_herd_seen(around->game, view.kind) : &around->crowd->before;
    const struct rule_kind *kind = &script->rule->rule_kinds[view.kind];
    const int member = member_at(lua, &script->kinds[view.kind], 2,
                                 around->game ? kind->kind->name : "agent"),
              i = view.index;
    if (member >= FIRST_FIELD) {
        push_field(lua, kind, member - FIRST_FIELD, herd->field[member - FIRST_FIELD][i]);
        return 1;
    }
    switch (member) {
    case ID:
        script->actor->outcome.uses |= around->game ? USES_ID : 0;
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
        lua_rawgeti(lua, LUA_REGISTRYINDEX, script->kinds[view.kind].state_refs[herd->state[i]]);
        break;
    case IS_BLOCKED:
        lua_pushboolean(lua, motion(kind, herd, BLOCKED)[i] != 0);
        break;
    default:
        push_game_member(lua, member, herd, i);
    }
    return 1;
}

RARE static _Noreturn void fail_state(lua_State *lua, const struct rule_kind *kind, int index)
{
    struct text names = {0};
    for (int state = 0; state < kind->state_count; state++)
        text_list(&names, kind->states[state].name);
    fail(lua, "there is no state '%.60s'; declare it %s, or use one of: %s",
         describe(lua, index).chars, kind->kind->from ? "in `states`" : "with state()",
         names.chars);
}

static inline int check_state(lua_State *lua, const struct rule_kind *kind, int index)
{
    const void *name = lua_topointer(lua, index);
    const struct script *script = script_of(lua);
    for (int state = 0; state < kind->state_count; state++)
        if (script->kinds[kind->index].state_names[state] == name)
            return state;
    fail_state(lua, kind, index);
}

ALWAYS_INLINE float check_field(lua_State *lua, const struct rule_kind *kind, int index, int member)
{
    if (member < FIRST_FIELD)
        fail(lua, "me.%s can only be read; %s", member_names[member],
             member == HEADING            ? "declare field(\"heading\", 0) to steer by it"
             : member != X && member != Y ? "declare a field to keep a value"
             : kind->on_grid              ? "return dx, dy to step"
                                          : "call move(dx, dy)");
    const struct field *field = &kind->fields[member - FIRST_FIELD];
    if (lua_type(lua, index) != (field->is_boolean ? LUA_TBOOLEAN : LUA_TNUMBER))
        fail(lua, "the field %s holds a %s, not %.60s", field->name,
             field->is_boolean ? "boolean" : "number", describe(lua, index).chars);
    const double value = field->is_boolean ? lua_toboolean(lua, index) : lua_tonumber(lua, index);
    if (!(fabs(value) <= (double)FLT_MAX))
        fail(lua, "the field %s cannot hold %s; is something divided by zero?", field->name,
             describe(lua, index).chars);
    return (float)value + 0.0F; /* minus zero would hash differently */
}

ALWAYS_INLINE void set_member(lua_State *lua, const struct rule_kind *kind, struct self *self,
                              int member, int value)
{
    if (member == STATE) {
        self->state = check_state(lua, kind, value);
    } else if (member == HEADING && kind->kind->from) {
        self->heading = heading_from((double)check_measure(lua, value));
    } else {
        const float number = check_field(lua, kind, value, member);
        self->field[member - FIRST_FIELD] = number;
    }
}

RARE static void set_blocks(lua_State *lua, struct agent agent)
{
    const struct actor *actor = script_of(lua)->actor;
    if (actor->herd && !actor->herd->kind->may_meddle)
        fail(lua, "give %s the option blocks = false, so that searches know that it may block",
             actor->herd->kind->name);
    actor->around->game->usage->changes_blocks = true;
    game_field(agent.herd, BLOCKS_FIELD)[agent.index] = (float)check_blocking(lua, 3);
}

static int write_me(lua_State *lua)
{
    const struct script *script = script_of(lua);
    struct actor *actor = script->actor;
    const int member = member_at(lua, script->kind, 2, "me");
    if (member == STATE)
        actor->outcome.state_set = true;
    if (member == BLOCKS)
        set_blocks(lua, (struct agent){actor->herd, actor->index});
    else
        set_member(lua, actor->kind, &actor->self, member, 3);
    return 0;
}

struct agent other_agent_at(lua_State *lua, int index)
{
    if (lua_type(lua, index) != LUA_TUSERDATA ||
        lua_rawlen(lua, index) != sizeof(struct agent_view))
        return (struct agent){0};
    const struct agent_view *view = lua_touserdata(lua, index);
    return (struct agent){&script_of(lua)->actor->around->game->world->herds[view->kind],
                          view->index};
}

static int write_other(lua_State *lua)
{
    const struct script *script = script_of(lua);
    const struct game_run *run = script->actor->around->game;
    if (!run || (run->entry != ENTRY_TOUCH && run->entry < ENTRY_EACH_TICK))
        fail(lua,
             "another agent can only be read%s; let that one look at this one, and change itself",
             run ? " here, but in touch, each_tick and the player's moves" : "");
    const struct agent_view *view = lua_touserdata(lua, 1);
    const struct agent other = {&run->world->herds[view->kind], view->index};
    const struct rule_kind *kind = rule_kind_of(other.herd);
    const int member = member_at(lua, &script->kinds[kind->index], 2, kind->kind->name);
    run->usage->herds_changed |= UINT64_C(1) << kind->index;
    if (member == BLOCKS) {
        set_blocks(lua, other);
        return 0;
    }
    struct self self;
    self_load(&self, kind, other.herd, other.index);
    set_member(lua, kind, &self, member, 3);
    self_store(&self, kind, other.herd, other.index);
    return 0;
}

void read_members(lua_State *lua, int table, const struct rule_kind *kind, struct self *self)
{
    luaL_checktype(lua, table, LUA_TTABLE);
    push_contents(lua, table);
    for (int i = 1, count = push_sorted_keys(lua, table); i <= count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        const int member = member_at(lua, &script_of(lua)->kinds[kind->index], -1,
                                     kind->kind->from ? kind->kind->name : "me");
        lua_rawget(lua, -3);
        if ((member == X || member == Y) && kind->kind->from)
            *(member == X ? &self->x : &self->y) = check_measure(lua, -1);
        else
            set_member(lua, kind, self, member, -1);
    }
}

/* Either operand may be `me`, which has no view. */
static int are_same_agent(lua_State *lua)
{
    const struct agent_view *a = lua_touserdata(lua, 1), *b = lua_touserdata(lua, 2);
    lua_pushboolean(lua, lua_rawlen(lua, 1) == lua_rawlen(lua, 2) && a->kind == b->kind &&
                             a->index == b->index);
    return 1;
}

/* The names stay in a table, so that their addresses do too. */
static void name_member(lua_State *lua, struct script_kind *names, const char *name, int member)
{
    lua_pushstring(lua, name);
    const void *kept = lua_topointer(lua, -1);
    struct member_name *entry = entry_for(names, kept);
    *entry = (struct member_name){kept, max_int(member, entry->member)};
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

static void name_members(lua_State *lua, const struct rule_kind *kind)
{
    struct script_kind *names = &script_of(lua)->kinds[kind->index];
    lua_newtable(lua);
    for (int member = X; member <= STATE; member++)
        name_member(lua, names, member_names[member], member);
    for (int field = 0; field < kind->field_count; field++)
        name_member(lua, names, kind->fields[field].name, FIRST_FIELD + field);
    for (int member = STATE + 1; member < (kind->kind->from ? FIRST_FIELD : KIND); member++)
        name_member(lua, names, member_names[member], member);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, names);
    for (int state = 0; state < kind->state_count; state++) {
        lua_pushstring(lua, kind->states[state].name);
        names->state_names[state] = lua_topointer(lua, -1);
        names->state_refs[state] = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
}

void push_me(lua_State *lua)
{
    struct script *script = script_of(lua);
    for (int k = 0; script->rule->kinds[k].name; k++)
        name_members(lua, &script->rule->rule_kinds[k]);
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
