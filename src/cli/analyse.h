/* What the commands traps and hideouts share. */
#ifndef SCURRY_CLI_ANALYSE_H
#define SCURRY_CLI_ANALYSE_H

#include "analysis/survey.h"
#include "cli/request.h"

/* The survey points into the scene. */
bool open_survey(const struct request *request, struct scene *scene, struct survey *survey,
                 struct text *error);

/* The count, and then whichever words agree with it. */
struct text counted(int64_t count, const char *one, const char *many);

/* What narrows the survey, each after a comma. */
struct text survey_conditions(const struct survey *survey);

/* As many to a line as fit in 80 columns. */
void print_ranked(const char *heading, const struct ranked_cell *ranked, int count);

/* Applies --fail-over. */
enum exit_code check_stuck_share(const struct request *request, int64_t stuck, int64_t connected);

#endif
