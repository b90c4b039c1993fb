/* What a rule has declared, in the form of a behaviour's tables. */
#ifndef SCURRY_RULE_TABLES_H
#define SCURRY_RULE_TABLES_H

#include "base/bounds.h"
#include "rule/code.h"
#include "sim/demo.h"
#include "sim/game.h"
#include "sim/placement.h"
#include "sim/pursuit.h"

#include <string.h>

enum {
    MAX_RULE_KIB = 256,
    MAX_RULE_PARAMS = 120,
    MAX_RULE_FIELDS = 64,
    MAX_RULE_STATES = 40,
    MAX_RULE_PRESETS = 32,
    LONGEST_RULE_NAME = 40,
    LONGEST_STATE_NAME = 23,
};

/* Every rule's first parameters. */
enum { RULE_COUNT, RULE_TRAIL };

/* The fields that follow the rule's own. A free rule has only those before FROM_X. */
enum motion_field {
    BLOCKED,
    DYING,
    CONE_RANGE,
    CONE_DEGREES,
    FROM_X,
    FROM_Y,
    STEP_X,
    STEP_Y,
    PROGRESS,
    STEP_SPEED,
    MOTION_FIELDS
};
/* A game's fields come next, and then those of the built-in behaviour that it is like. */
enum { MOST_BUILT_IN_FIELDS = 10 };
_Static_assert(MAX_RULE_FIELDS + MOTION_FIELDS + GAME_FIELDS + MOST_BUILT_IN_FIELDS <= MAX_FIELDS,
               "a herd must hold them all");

/* Those of a grid rule that declares none. */
enum { STATE_MOVING, STATE_STUCK, STATE_ARRIVED };

/* The functions of a rule that scurry calls. Those from ENTRY_WINS on have no agent. */
enum entry {
    ENTRY_SPAWN,
    ENTRY_DECIDE, /* choose or step */
    ENTRY_WATCH,
    ENTRY_TOUCH,
    ENTRY_PATH,
    ENTRY_WINS,
    ENTRY_EACH_TICK,
    ENTRY_MOVE,
    ENTRY_FIRST_ACTION,
    ENTRIES = ENTRY_FIRST_ACTION + MAX_ACTIONS
};

/* The behaviour that a kind of a game moves as. */
struct likeness {
    const struct demo *demo;      /* or NULL */
    struct rule *rule;            /* its own copy, if that is a bundled rule */
    int first_param;              /* of those that it brings, which are all but the count */
    int field_count, state_count; /* that it brings */
    bool sees_own_kind;
};

/* One kind of agent. A plain rule has just one. */
struct rule_kind {
    struct kind *kind;
    int index;
    bool on_grid, solid, diagonals, states_follow_moves;
    int speed_param, heading_field; /* each -1 if it has none */
    int field_count, state_count;
    struct field fields[MAX_FIELDS + 1];
    float initial[MAX_RULE_FIELDS];
    struct state states[MAX_RULE_STATES + 1];

    /* Only in a game. */
    bool has_entry[ENTRY_WINS];
    bool has_state_columns;
    enum blocking blocks;
    struct likeness like;
};

struct script;

struct rule {
    struct behaviour behaviour; /* first, so that one leads to the other */
    struct demo demo;
    struct pursuit pursuit;
    struct game game; /* the behaviour points to it once a kind has been declared */
    struct lines source;
    char *text, *code; /* see code_of() */
    bool is_brief;     /* so that its instructions need no counting */
    int param_count, preset_count;

    /* The first declaration that only a game may make, and the first that no game may. */
    struct declaration {
        const char *name;
        int line;
    } for_game, for_plain_rule;

    struct kind kinds[MAX_KINDS + 1];
    struct rule_kind rule_kinds[MAX_KINDS];
    struct rule_kind nobody; /* for the calls that have no agent */
    struct param params[MAX_PARAMS];
    struct column columns[MAX_COLUMNS + 1];
    struct preset presets[MAX_RULE_PRESETS + 2];
    int preset_lines[MAX_RULE_PRESETS + 1];

    char **strings; /* all that the tables point to */
    int string_count, string_capacity;
    struct script *scripts[MAX_THREADS]; /* by pool_thread(), each made when it is first needed */
    struct rule *next;
};

/* A parameter as the rule declares it. Its bounds are NAN if it gives none. */
struct param_declaration {
    const char *name, *unit, *help;
    double initial, min, max;
    const char *owner; /* the first part of its name, if that is not the rule's */
};

static inline struct param_declaration usual_speed(const char *owner)
{
    return (struct param_declaration){"speed", "cells/s", "How fast it glides from cell to cell",
                                      7.5,     0,         TICKS_PER_SECOND,
                                      owner};
}

void rule_begin(struct rule *rule, const char *name);

/* A copy that lasts as long as the rule. */
const char *rule_keep(struct rule *rule, const char *string);

/* Names become columns, options and words of a scene, so they are kept plain. */
bool rule_check_name(const char *what, const char *name, const char *others, size_t longest,
                     struct text *error);

/* Starts a kind's tables afresh. */
struct rule_kind *rule_begin_kind(struct rule *rule, int index, const char *name);

/* Adds the fields that follow its own, once those are known. Returns how many it has in all. */
int rule_finish_kind(struct rule_kind *kind);

/* By its whole name; -1 if there is none. */
int rule_find_param(const struct rule *rule, const char *owner, const char *name);

bool rule_add_light(struct rule *rule, struct kind *kind, int reach, struct text *error);
bool rule_add_param(struct rule *rule, struct param_declaration declared, struct text *error);
bool rule_add_field(struct rule *rule, struct rule_kind *kind, const char *name, double initial,
                    bool is_boolean, struct text *error);

/* The glyph may be NULL, and the colour -1, for the usual ones. */
bool rule_add_state(struct rule *rule, struct rule_kind *kind, const char *name, const char *glyph,
                    int colour, bool resting, struct text *error);
bool rule_add_preset(struct rule *rule, const char *name, const char *values, struct text *error);

/* Adds what it did not declare, and checks the whole. The error names the file. */
bool rule_finish(struct rule *rule, struct text *error);

/* The name that the rule knows a parameter by: without its own name, but with a kind's. */
const char *rule_param_name(const struct rule *rule, int index);

/* As rule_load() and rule_release(), for a rule that is not shared. */
struct rule *rule_create(const char *name, const struct lines *lines, struct text *error);
void rule_destroy(struct rule *rule);

static inline struct rule *rule_of(const struct behaviour *behaviour)
{
    /* Its interpreters change, though nothing that a run can see does. */
    struct rule *rule;
    memcpy(&rule, &behaviour, sizeof(struct rule *));
    return rule;
}

static inline const struct rule_kind *rule_kind_of(const struct herd *herd)
{
    return &rule_of(herd->population->behaviour)->rule_kinds[herd - herd->population->herds];
}

#endif
