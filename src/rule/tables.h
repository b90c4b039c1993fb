/* What a rule has declared, in the form of a behaviour's tables. */
#ifndef SCURRY_RULE_TABLES_H
#define SCURRY_RULE_TABLES_H

#include "base/bounds.h"
#include "rule/code.h"
#include "sim/demo.h"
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
_Static_assert(MAX_RULE_FIELDS + MOTION_FIELDS <= MAX_FIELDS, "a herd must hold them all");

/* Those of a grid rule that declares none. */
enum { STATE_MOVING, STATE_STUCK, STATE_ARRIVED };

struct script;

struct rule {
    struct behaviour behaviour; /* first, so that one leads to the other */
    struct demo demo;
    struct pursuit pursuit;
    struct lines source;
    char *text, *code; /* see code_of() */

    bool on_grid, solid, states_follow_moves;

    bool is_brief;                  /* so that its instructions need no counting */
    int speed_param, heading_field; /* each -1 if it has none */
    int param_count, field_count, state_count, preset_count;
    struct kind kinds[2];
    struct param params[MAX_PARAMS];
    struct field fields[MAX_FIELDS + 1];
    float initial[MAX_RULE_FIELDS];
    struct state states[MAX_RULE_STATES + 1];
    struct column columns[MAX_RULE_STATES + 2];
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
};

void rule_begin(struct rule *rule, const char *name);

/* A copy that lasts as long as the rule. */
const char *rule_keep(struct rule *rule, const char *string);

bool rule_add_param(struct rule *rule, struct param_declaration declared, struct text *error);
bool rule_add_field(struct rule *rule, const char *name, double initial, bool is_boolean,
                    struct text *error);

/* The glyph may be NULL, and the colour -1, for the usual ones. */
bool rule_add_state(struct rule *rule, const char *name, const char *glyph, int colour,
                    bool resting, struct text *error);
bool rule_add_preset(struct rule *rule, const char *name, const char *values, struct text *error);

/* Adds what it did not declare, and checks the whole. The error names the file. */
bool rule_finish(struct rule *rule, struct text *error);

/* The name that the rule knows a parameter by. */
const char *rule_param_name(const struct rule *rule, int index);

static inline struct rule *rule_of(const struct behaviour *behaviour)
{
    /* Its interpreters change, though nothing that a run can see does. */
    struct rule *rule;
    memcpy(&rule, &behaviour, sizeof(struct rule *));
    return rule;
}

#endif
