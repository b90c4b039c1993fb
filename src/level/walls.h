/* The list given to --walls. */
#ifndef SCURRY_LEVEL_WALLS_H
#define SCURRY_LEVEL_WALLS_H

#include "base/text.h"

enum { MOST_RANGES = 128 };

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

#endif
