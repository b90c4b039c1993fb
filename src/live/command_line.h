/* The command that starts a demo the way that it has been tuned. */
#ifndef SCURRY_LIVE_COMMAND_LINE_H
#define SCURRY_LIVE_COMMAND_LINE_H

#include "live/workbench.h"

/* `rule` is the operand that the slot's rule came from, or NULL. */
void command_line_print(FILE *stream, const struct run_options *given, const struct slot *slot,
                        const char *rule);

#endif
