/* Any bytes as characters that are safe to show, each taken for one column. */
#ifndef SCURRY_BASE_PRINTABLE_H
#define SCURRY_BASE_PRINTABLE_H

#include "base/text.h"

#include <stdio.h>

/* Steps over one character in the user's locale. Any that a terminal could obey comes as '?'. */
uint32_t text_next_printable(const char **cursor);

int text_columns(const char *text);

/* Takes the next line of at most `width` columns off a paragraph, breaking between words. */
struct text text_wrap(const char **paragraph, int width);
int text_wrapped_rows(const char *paragraph, int width);

/* Writes a string that may hold a user's bytes. */
void print_safely(FILE *stream, const char *string);

/*
 * Writes a space and then the word, quoted for a shell if it needs to be. A word with bytes that
 * the locale cannot show goes in $'...', with those in octal.
 */
void print_shell_word(FILE *stream, const char *word);

/* The same, with ./ before a path that would be taken for an option. */
void print_shell_path(FILE *stream, const char *path);

/* A field of CSV. The guard goes before one that a spreadsheet would take for a formula. */
void print_csv_text(FILE *stream, const char *text, const char *guard);

/* One line on standard error, after the program's name. */
void report(const char *format, ...) PRINTF_LIKE(1);

/* Reports the error of what has not succeeded, and returns whether it has. */
bool report_unless(bool ok, const struct text *error);

#endif
