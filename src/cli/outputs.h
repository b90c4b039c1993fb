/* No output file may replace an input, or another output. */
#ifndef SCURRY_CLI_OUTPUTS_H
#define SCURRY_CLI_OUTPUTS_H

#include "cli/request.h"

/* Checks all that the command line shows, before any work is done. */
bool outputs_allowed(const struct request *request, struct text *error);

/* For one file that is read, which may be NULL. `what` names it in the error, as in "the map". */
bool outputs_spare(const struct request *request, const char *input, const char *what,
                   struct text *error);

#endif
