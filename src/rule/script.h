/*
 * The one door to Lua. The lua_*.c files are behind it, or no_lua.c in a build without the library.
 * Each thread runs a rule in an interpreter of its own, in which nothing outlives a call.
 */
#ifndef SCURRY_RULE_SCRIPT_H
#define SCURRY_RULE_SCRIPT_H

#include "rule/actor.h"

/* Runs the rule's top level for the first time, which fills in its tables. */
bool script_declare(struct rule *rule, struct text *error);

/* This thread's interpreter, told of the surroundings of its next calls; or NULL and a failure. */
struct script *script_prepare(struct rule *rule, const struct surroundings *around,
                              struct failure *failure);

/* The same in two parts, for an interpreter that is the caller's own. */
struct script *script_open(struct rule *rule, struct failure *failure);
bool script_tell(struct script *script, const struct surroundings *around, struct failure *failure);

/* Calls one of the rule's functions, if it has that one. A failure with no cause is an abandoned
 * task. */
bool script_call(struct script *script, enum entry entry, struct actor *actor,
                 struct failure *failure);

/* It may be NULL. */
void script_close(struct script *script);

#endif
