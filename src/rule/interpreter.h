/* What the lua_*.c files share. It is the only file that includes Lua's own headers. */
#ifndef SCURRY_RULE_INTERPRETER_H
#define SCURRY_RULE_INTERPRETER_H

#include "rule/script.h"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

/* Work is counted in instructions, and never timed, so that a rule fails alike everywhere. */
enum { WORK_PER_CALL = 10000000, BYTES_PER_WORK = 8 };

/* What stays at the foot of the stack between calls. */
enum {
    HANDLER_INDEX = 1,
    SPAWN_INDEX,
    DECIDE_INDEX,
    ME_INDEX,
    WATCHED_INDEX,
    TARGET_INDEX,
    PARAMS_INDEX
};

/* In a metatable of ours: the one that the rule gave, or true if it forwards to that; a frozen
 * table's contents; and the working copy for when the frozen table is itself used as a metatable.
 */
enum { GIVEN_METATABLE = 1, FROZEN_CONTENTS, READY_METATABLE };

enum { NAME_BUCKETS = 256 };

/* The size of a table that every call reads. Names that collide cost a tenth of a short call. */
enum { SPARSE = 256 };

struct script {
    lua_State *lua;
    struct rule *rule;
    bool declaring;      /* the rule's tables, which only its first interpreter does */
    struct actor *actor; /* NULL while the top level runs */
    enum entry entry;

    size_t bytes;
    int64_t work_left;
    int hook_mask;
    size_t longest_string, longest_loaded; /* that this call, or the top level, has made */
    int line;      /* the last one run, if they are being followed; or that of an error */
    bool locating; /* a call is being made again, to find the line of a fault */
    int changed;   /* the watched variable that the fault was in, from 1 */
    bool abandoned;
    bool forwards; /* this call, or the top level, has used the forwarding metatable */

    /* The top level's variables that the text may assign to, each as an upvalue's number. */
    int *watched, watched_count, watched_capacity;

    /* Members of an agent by the address of their names, which Lua keeps only one copy of. */
    struct member_name {
        const void *name;
        int member;
    } members[NAME_BUCKETS];
    const void *state_names[MAX_RULE_STATES];
    int state_refs[MAX_RULE_STATES];
    int view_metatable, views, views_used; /* the first two are references */
    int *view_of, view_of_capacity; /* by an agent's index; an earlier call may have left it */

    const void *target_tables[2]; /* `target`, and its contents */
    bool told;                    /* of what follows */
    struct cell target;           /* or -1,-1 if reading it is to be noted */
    bool single_precision;
    float param[MAX_PARAMS];
    struct route_cache routes;
    struct neighbour_list neighbours;
};

static inline struct script *script_of(lua_State *lua)
{
    return *(struct script **)lua_getextraspace(lua);
}

/* lua_script.c. These raise an error if they must. */
_Noreturn void fail(lua_State *lua, const char *format, ...) PRINTF_LIKE(2);
_Noreturn void abandon(lua_State *lua);
void charge(lua_State *lua, double work);

/* The line of the rule that is running, or 0. */
int current_line(lua_State *lua);

/* lua_library.c: adds what is allowed of Lua's own to the table on top of the stack. */
void open_library(lua_State *lua);

/* Any value in a few words, with no address in them. It neither allocates nor fails. */
struct text describe(lua_State *lua, int index);

/* lua_tables.c: the same for the table functions, whose order is fixed. */
void open_tables(lua_State *lua);

/* Pushes the keys of a table in a list: numbers, then strings, then booleans. Returns how many. */
int push_sorted_keys(lua_State *lua, int table);

/* lua_metatables.c: the same for setmetatable and getmetatable. */
void open_metatables(lua_State *lua);

/* Pushes the metatable that the rule gave a value, or nil. Returns whether there is one. */
bool push_given_metatable(lua_State *lua, int value);

/* Pushes a member of that metatable and returns true, or pushes nothing. */
bool push_metamethod(lua_State *lua, int value, const char *event);

/* Between calls: the tables that a call made are garbage, and the top level's have copies. */
void end_forwarding(lua_State *lua);

/* Pushes a copy of a rule's metatable that is safe for Lua to use. */
void push_working_copy(lua_State *lua, int given);

/* An __index that pays for each link of a chain. Its upvalues are the rule's own __index and, if
 * it serves a frozen table's contents, that table. */
int follow_index(lua_State *lua);

bool is_frozen(lua_State *lua, int table);

/* Pushes the table that holds a table's contents: itself, unless it is frozen. */
void push_contents(lua_State *lua, int table);

/* lua_names.c: raises the error for a name that a table lacks, and offers the nearest. */
_Noreturn void fail_unknown(lua_State *lua, int table, const char *owner, const char *name);

/* The end of an __index that has found nothing: that error in a call, and nil at the top level. */
int read_unknown(lua_State *lua, const char *owner);

/* If the error on top may follow from such a nil, pushes it again with the name added. */
void blame_unknown_name(lua_State *lua);

/* lua_freeze.c: replaces the table on top with one that a call cannot change, nor miss a name in.
 */
void make_strict(lua_State *lua, const char *name);

/* Freezes the globals on top, and all that they lead to. Pushes the list of watched variables. */
void freeze_top_level(lua_State *lua);

/* The error for a change to a variable of the top level. */
struct text describe_outliving(const char *name);

/* Puts back the watched variables listed at an index. Returns the first changed, from 1; or 0. */
int restore_watched(lua_State *lua, int list);

/* lua_declare.c and lua_world.c: the same for declarations, and for what a call senses and does. */
void open_declarations(lua_State *lua);
void open_world(lua_State *lua);

/* Raises an error at the top level. */
struct actor *actor_of(lua_State *lua, const char *what);

/* Gives `target`, whose contents are at an index, the members that note their being read. */
void open_target(lua_State *lua, int contents);

/* If the table at an index is `target`, a plain copy of the whole of it takes its place. */
void reveal_target(lua_State *lua, int index);

/* lua_agents.c: the same for the functions that give other agents, or make them. */
void open_agents(lua_State *lua);

/* Once the rule's fields and states are known, pushes `me`. */
void push_me(lua_State *lua);

/* As an integer if it is whole, so that it prints as one. */
void push_float(lua_State *lua, float value);

/* A number that is no NaN, kept to a size that is safe to make a cell of. */
float check_measure(lua_State *lua, int index);

#endif
