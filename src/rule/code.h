/*
 * What can be told of a rule from its text alone. Each answer errs to the side that only costs
 * time. The text must be one that Lua accepts.
 */
#ifndef SCURRY_RULE_CODE_H
#define SCURRY_RULE_CODE_H

#include <stdbool.h>

/* Skips a first line that begins with #, as lua(1) does, but not the end of that line. */
const char *skip_shebang(const char *text);

/* A copy, to be freed, with one space for each run of comments, strings and white space. */
char *code_of(const char *text);

/* The same for the lines from first to last, counted from 1. */
char *code_of_lines(const char *text, int first, int last);

/* The next place where a name stands in a text as a whole word, or NULL. */
const char *find_word(const char *text, const char *from, const char *word);

/* Whether it may assign to a variable, other than where it declares a local. */
bool code_may_assign(const char *code, const char *name);

/* Whether the name only ever stands in `name.key`, and that is never assigned to. */
bool code_only_reads_members(const char *code, const char *name);

/* Whether the name only ever stands in `name()`. */
bool code_only_calls_bare(const char *code, const char *name);

/* Whether the name only ever stands in a call whose first argument is a literal string. */
bool code_only_calls_with_string(const char *code, const char *name);

/* Whether it has no loop or recursion, so a call runs some thousands of instructions at most. */
bool code_is_brief(const char *code);

#endif
