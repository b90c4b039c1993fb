/* The method for a rule that cannot be followed: one agent is run, alone in a real world. */
#ifndef SCURRY_ANALYSIS_RUNNER_H
#define SCURRY_ANALYSIS_RUNNER_H

#include "analysis/survey.h"

/* The survey must outlive it. */
struct runner *runner_open(const struct survey *survey);
void runner_close(struct runner *runner);

/*
 * The fate with the first seed that does not arrive, or else with the one that takes most steps.
 * It is ANSWERED or UNANSWERED.
 */
enum answer runner_judge(struct runner *runner, struct cell target, struct cell start,
                         struct fate *fate, struct text *why);

#endif
