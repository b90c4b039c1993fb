/* The command that starts a demo the way that it has been tuned. */
#ifndef SCURRY_LIVE_COMMAND_LINE_H
#define SCURRY_LIVE_COMMAND_LINE_H

#include "live/workbench.h"

void command_line_print(FILE *stream, const struct run_options *given, const struct slot *slot);

#endif
