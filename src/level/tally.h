/* What a grid holds and how often, to choose its walls by and to show when they are in doubt. */
#ifndef SCURRY_LEVEL_TALLY_H
#define SCURRY_LEVEL_TALLY_H

#include "base/text.h"

enum { MOST_TALLIED = 48 };

/* Starts zeroed. Values beyond the first MOST_TALLIED different ones are only noted. */
struct tally {
    struct tallied {
        double value;
        int count;
    } items[MOST_TALLIED];
    int count;
    bool overflowed;
};

void tally_add(struct tally *tally, double value);
int tally_count(const struct tally *tally, double value);

/* The commonest first, each with its count. */
struct text tally_text(struct tally tally, struct text (*name)(double value));

#endif
