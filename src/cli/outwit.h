/* What a sweep of searches needs of scurry outwit. */
#ifndef SCURRY_CLI_OUTWIT_H
#define SCURRY_CLI_OUTWIT_H

#include "cli/totals.h"

#define OUTWIT_SUMMARY_HEADER "verdict,ticks,least,clear,spare"

/* The values of a sample, which a plot shows. */
void outwit_list_columns(struct totals_columns *columns);

/*
 * One search of many. It is false if that could not be made, with an empty failure if the task was
 * abandoned. *notice is set if the answer falls short of a proof.
 */
bool outwit_sample(const struct request *request, const struct world *world, struct totals *sample,
                   const char **notice, struct text *failure);

#endif
