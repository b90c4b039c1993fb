/* Runs the user's own editor on a file. */
#ifndef SCURRY_TERM_EDITOR_H
#define SCURRY_TERM_EDITOR_H

#include "base/text.h"

/* $VISUAL, $EDITOR or vi, as a command for the shell. It returns when that has ended. */
bool editor_run(const char *path, struct text *error);

#endif
