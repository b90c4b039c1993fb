/* The answer of scurry outwit, in words. */
#ifndef SCURRY_CLI_OUTWIT_TEXT_H
#define SCURRY_CLI_OUTWIT_TEXT_H

#include "search/outwit.h"

struct answer {
    const struct world *world; /* at the start */
    const struct outwit_options *options;
    const struct outwit_result *result;
};

/*
 * Whole sentences, a line each. The first gives the verdict and why any proof is missing; the
 * second, how tight the way is and what the answer depends on. If brief, they are on one line, and
 * say only what a CSV cannot.
 */
struct text describe_verdict(struct answer answer, bool brief);
struct text describe_remarks(struct answer answer, bool brief);

/* Where a way crosses itself, the map alone does not give its order. */
void print_directions(struct answer answer);

#endif
