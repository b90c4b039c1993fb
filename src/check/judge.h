/* Asks every question of one level. */
#ifndef SCURRY_CHECK_JUDGE_H
#define SCURRY_CHECK_JUDGE_H

#include "check/findings.h"

/* A task that is abandoned leaves the judgement unfinished. */
void judge_level(struct judgement *judgement, const struct setup *setup,
                 const struct check_options *options);

/* For a level that could not be opened. */
void judge_unreadable(struct judgement *judgement, const struct check_options *options,
                      const char *cause);

#endif
