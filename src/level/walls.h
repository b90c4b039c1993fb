/* The list given to --walls, and a tally of what a grid holds, to show when walls are in doubt. */
#ifndef SCURRY_LEVEL_WALLS_H
#define SCURRY_LEVEL_WALLS_H

#include "base/text.h"

enum { MOST_RANGES = 128, MOST_TALLIED = 48 };

struct number_list {
    struct {
        double low, high;
    } ranges[MOST_RANGES];
    int count;
};

/* As in "1,3,17-32" or "-1,100". */
bool number_list_parse(struct number_list *list, const char *text);
bool number_list_has(const struct number_list *list, double number);

/* The list as characters: numbers stand for their digits, and commas between others for nothing. */
struct text wall_characters(const char *list);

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
