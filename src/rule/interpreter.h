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

    ME_INDEX,
    WATCHED_INDEX,
    TARGET_INDEX,
    PARAMS_INDEX
};

/* In a metatable of ours: the one that the rule gave, or true if it forwards to that; a frozen
 * table's contents; and the working copy for when the frozen table is itself used as a metatable.
 */
enum { GIVEN_METATABLE = 1, FROZEN_CONTENTS, READY_METATABLE };

enum { MOST_MEMBERS = MAX_RULE_FIELDS + 16 };

/* The size of a table that every call reads. Names that collide cost a tenth of a short call. */
enum { SPARSE = 256 };

/* What an interpreter keeps for each kind. */
struct script_kind {
    int entries[ENTRIES]; /* references to its functions; 0 for none */

    /* Members of an agent by the address of their names, which Lua keeps only one copy of. */
    struct member_name {
        const void *name;
        int member;
    } members[MOST_MEMBERS]; /* ends with a NULL name */
    const void *state_names[MAX_RULE_STATES];
    int state_refs[MAX_RULE_STATES];
};

struct script {
    lua_State *lua;
    struct rule *rule;
    bool declaring;      /* the rule's tables, which only its first interpreter does */
    struct actor *actor; /* NULL while the top level runs */
    enum entry entry;
    struct self before; /* the agent as this call found it */
    size_t bytes;
    int64_t work_left;
    int hook_mask;
    size_t longest_string, longest_loaded; /* that this call, or the top level, has made */
    int line;      /* the last one run, if they are being followed; or that of an error */
    int kind_line; /* for an error that is in no line of Lua, but in what a kind declared */
    bool locating; /* a call is being made again, to find the line of a fault */
    int changed;   /* the watched variable that the fault was in, from 1 */
    bool abandoned;
    bool forwards; /* this call, or the top level, has used the forwarding metatable */

    /* The top level's variables that the text may assign to, each as an upvalue's number. */
    int *watched, watched_count, watched_capacity;

    struct script_kind *kinds, *kind;      /* by a rule_kind's index; and that of this call */
    int view_metatable, views, views_used; /* the first two are references */
    int *view_of, view_of_capacity; /* by an agent's index; an earlier call may have left it */

    const void *target_tables[2]; /* `target`, and its contents */
    bool told;                    /* of what follows */
    struct cell target;           /* or -1,-1 if reading it is to be noted */
    bool single_precision;
    float param[MAX_PARAMS];
    /* Only for a game. The first five are references to tables. */
    int declared;              /* the list of its kinds' tables, and its other functions */
    int kind_numbers;          /* by each kind's name and table */
    int objects, no_props;     /* of the level that it was last told of */
    int selections;            /* of those objects, by their selectors */
    struct contents *contents; /* of that level, which it shares */
    uint64_t paths_hash;
    struct agent lacks_path; /* the last whose path this call asked for in vain */

    struct bearing { /* the last heading that was asked about, and its unit vector */
        double degrees;
        float x, y;
    } bearing;
    struct route_cache routes;
    struct neighbour_list neighbours;
    struct nearby *nearby;
    int nearby_capacity;
};

/* For what every call runs: a rare case is kept out of it, and a short one is put in. */
#define RARE __attribute__((noinline, cold))
#define ALWAYS_INLINE __attribute__((always_inline)) static inline

static inline struct script *script_of(lua_State *lua)
{
    return *(struct script **)lua_getextraspace(lua);
}

/* lua_script.c. These raise an error if they must. */
_Noreturn void fail(lua_State *lua, const char *format, ...) PRINTF_LIKE(2);
_Noreturn void abandon(lua_State *lua);
void charge(lua_State *lua, double work);

/* Starts the count for a call, or for the top level. */
void begin_work(struct script *script, bool follow_lines);

/* Of a lua_pcall() that has failed. */
struct text describe_error(const struct script *script, int status);

/* Adds the file and the line. It is false. */
bool report_fault(const struct script *script, const char *cause, struct failure *failure);

/* Pops a function or nil, and keeps it as one that scurry calls. */
void keep_entry(lua_State *lua, int kind, enum entry entry);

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
int set_metatable(lua_State *lua);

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

/* The same, but a name that it lacks is nil. */
void make_read_only(lua_State *lua, const char *name);

/* Freezes the globals on top, and all that they lead to. Pushes the list of watched variables. */
void freeze_top_level(lua_State *lua);

/* The error for a change to a variable of the top level. */
struct text describe_outliving(const char *name);

/* Puts back the watched variables listed at an index. Returns the first changed, from 1; or 0. */
int restore_watched(lua_State *lua, int list);

/* lua_declare.c and lua_world.c: the same for declarations, and for what a call senses and does. */
void open_declarations(lua_State *lua);
void open_world(lua_State *lua);
int catch_player(lua_State *lua);

_Noreturn void refuse_top_level(lua_State *lua, const char *what);

/* Raises an error at the top level. */
static inline struct actor *actor_of(lua_State *lua, const char *what)
{
    if (!script_of(lua)->actor)
        refuse_top_level(lua, what);
    return script_of(lua)->actor;
}

/* The same, and also in a call that has no agent. */
static inline struct actor *agent_of(lua_State *lua, const char *what)
{
    struct actor *actor = actor_of(lua, what);
    if (actor->around->game && !actor->herd)
        fail(lua, "%s needs an agent, and this call has no `me`", what);
    return actor;
}

/* Gives `target`, whose contents are at an index, the members that note their being read. */
void open_target(lua_State *lua, int contents);

bool is_target(lua_State *lua, int index);

/* If the table at an index is `target`, a plain copy of the whole of it takes its place. */
void reveal_target(lua_State *lua, int index);

/* lua_others.c: the same for the functions that give other agents, or make them. */
void open_agents(lua_State *lua);
int find_near(lua_State *lua);
int find_agent(lua_State *lua);
int end_agent(lua_State *lua);
int clone_me(lua_State *lua);

/* lua_agents.c: once the rule's fields and states are known, pushes `me`. */
void push_me(lua_State *lua);

/* The agent at an index, which is not `me`, in the live herd of a game. Else its herd is NULL. */
struct agent other_agent_at(lua_State *lua, int index);

/* Another agent. Nothing outlives a call, so each call uses the same views again. */
struct agent_view {
    int kind, index;
    float square; /* of its distance */
};

enum { WORK_PER_VIEW = 50, WORK_PER_CHILD = 1000 };
void push_agent(lua_State *lua, struct agent_view view);

/* Gives one who is yet to be born the members in the table at an index. */
void read_members(lua_State *lua, int table, const struct rule_kind *kind, struct self *self);

/* As an integer if it is whole, so that it prints as one. */
void push_float(lua_State *lua, float value);
void push_number(lua_State *lua, double value);

/* A number that is no NaN, kept to a size that is safe to make a cell of. */
float check_measure(lua_State *lua, int index);

/* lua_options.c: the tables of options that declarations take. Each leaves its value pushed. */
void check_options(lua_State *lua, int table, const char *what, const char *keys);
bool push_option(lua_State *lua, int table, const char *key, int type);
const char *text_option(lua_State *lua, int table, const char *key, const char *otherwise);
double number_option(lua_State *lua, int table, const char *key); /* NAN if it is not given */
int whole_option(lua_State *lua, int table, const char *key, int most, int otherwise);
bool boolean_option(lua_State *lua, int table, const char *key);
int colour_option(lua_State *lua, int table); /* -1 if it is not given */
bool has_eight_ways(lua_State *lua, int table);

/* Raises the error unless all is well. */
int insist(lua_State *lua, bool ok, const struct text *error);

/* NULL if the rule's tables have been made already. It raises an error in a call. */
struct rule *rule_to_declare(lua_State *lua, const char *what);

/* Notes the first declaration of a sort, for an error if the rule turns out to be of the other. */
void note_declaration(lua_State *lua, struct declaration *first, const char *name);

/* These read a value, and a table of options, at an index. */
void declare_field_of(lua_State *lua, struct rule_kind *kind, const char *name, int value);
void declare_state_of(lua_State *lua, struct rule_kind *kind, const char *name, int table,
                      const struct state *usual);

/* lua_declare_game.c: a game's declarations. The second reads its kinds as the top level ends. */
void open_game_declarations(lua_State *lua);
bool read_kinds(lua_State *lua, int globals);

/* lua_reach.c: sets what a kind may do, from the functions of the kind's table at an index. */
void find_reach(lua_State *lua, int table, int globals, struct rule_kind *kind);

/* lua_game.c: a game's own calls, and its versions of those that deal with other agents. */
void open_game(lua_State *lua);
bool is_game_table(lua_State *lua, int index);
int game_near(lua_State *lua, float range);
int game_agent(lua_State *lua);
int game_die(lua_State *lua);
int game_clone(lua_State *lua);
int game_create(lua_State *lua);
int game_warp(lua_State *lua);

/* Both raise an error in a plain rule, and the second in a call that may change nothing. */
struct game_run *game_of(lua_State *lua, const char *what);
struct game_run *game_to_change(lua_State *lua, const char *what);

/* `blocks`, as a game writes it. */
enum blocking check_blocking(lua_State *lua, int index);
void push_blocking(lua_State *lua, enum blocking blocks);

/* lua_objects.c: the level's objects and tiles. */
void open_objects(lua_State *lua);

/* Makes the objects' tables for the game_run that is its argument, as a light userdata. */
int tell_level(lua_State *lua);

/* Pushes `name`, `props` or `path` of an object, or of NO_OBJECT. */
void push_object_member(lua_State *lua, int object, const char *name);

/* Stands in for a kind's `path`, which is its upvalue, and keeps the points that it returns. */
int call_path(lua_State *lua);

#endif
