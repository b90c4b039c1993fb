/* What a game declares beyond a plain rule. Errors are without their place, but for the last's. */
#ifndef SCURRY_RULE_GAME_TABLES_H
#define SCURRY_RULE_GAME_TABLES_H

#include "rule/tables.h"

bool game_add_kind(struct rule *rule, const char *name, bool is_thing, int line,
                   struct text *error);

/* Gives a kind the parameters, fields and states of a built-in demo or a bundled rule. */
bool game_set_like(struct rule *rule, struct rule_kind *kind, const char *name, struct text *error);

/* Sets the default of KIND.NAME, which it adds unless the kind or the game has it already. */
bool game_set_param(struct rule *rule, struct param_declaration declared, struct text *error);

/* The glyph may be NULL, and the colour -1. It comes before the kind's own states are added. */
bool game_set_look(struct rule *rule, struct rule_kind *kind, const char *glyph, int colour,
                   struct state *look, struct text *error);

bool game_add_variable(struct rule *rule, struct variable variable, struct text *error);
bool game_add_action(struct rule *rule, const char *name, const char *key, struct text *error);

/* As rule_finish(). */
bool game_finish(struct rule *rule, struct text *error);

#endif
