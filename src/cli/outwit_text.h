/* The answer of scurry outwit, in words. */
#ifndef SCURRY_CLI_OUTWIT_TEXT_H
#define SCURRY_CLI_OUTWIT_TEXT_H

#include "search/outwit.h"

struct answer {
    const struct world *world; /* at the start */
    const struct outwit_options *options;
    const struct outwit_result *result;
};

/* Each is a sentence with no full stop. All but the first may be empty. */
struct text describe_verdict(struct answer answer);
struct text describe_shortfall(struct answer answer); /* why there is no proof, and what to do */
struct text describe_spare(struct answer answer);
struct text describe_dependence(struct answer answer); /* on the seed or on --ticks */

/* Where a way crosses itself, the map alone does not give its order. */
void print_directions(struct answer answer);

#endif
