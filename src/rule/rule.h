/* A user's own rule in Lua, as a behaviour. scurry-rule(5) describes the language. */
#ifndef SCURRY_RULE_RULE_H
#define SCURRY_RULE_RULE_H

#include "level/bundled.h"
#include "sim/demo.h"

/*
 * Loads a rule from its lines, whose name is the one given in errors. The demo lasts until it is
 * released; the same name and text give the same one. It is NULL on an error.
 */
const struct demo *rule_load(const char *name, const struct lines *lines, struct text *error);

/* Loads a file, or else a bundled rule. *message is the error, or a note on its name, or empty. */
const struct demo *rule_open(const char *operand, struct text *message);

/* The same, but a demo of that name comes before a bundled rule. */
const struct demo *rule_open_or_demo(const char *operand, struct text *message);

/* Nothing may be left that uses it. NULL releases them all. */
void rule_release(const struct demo *demo);

static inline const struct lines *rule_source(const struct demo *demo)
{
    return demo->behaviours[0]->source;
}

/* The rules in bundled/, which the Makefile builds in. It ends with a NULL name. */
extern const struct bundled_file bundled_rules[];

#endif
