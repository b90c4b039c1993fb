/* --svg and --record: the files that a command writes beside its output. */
#ifndef SCURRY_CLI_PICTURES_H
#define SCURRY_CLI_PICTURES_H

#include "cli/request.h"
#include "view/figure.h"

/* Whether the files can be written, and would replace nothing but an older picture. */
bool pictures_allowed(const struct request *request, struct text *error);

/*
 * Writes --svg, if it was given, with the subject and the level's name as its title. The summary
 * may have several lines. False, after reporting why, if that failed.
 */
bool pictures_save_figure(const struct request *request, const struct figure *figure,
                          const char *subject, const char *summary);

#endif
