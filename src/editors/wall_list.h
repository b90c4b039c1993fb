/* The list given to --walls. */
#ifndef SCURRY_EDITORS_WALL_LIST_H
#define SCURRY_EDITORS_WALL_LIST_H

#include "map/selector.h"

struct wall_list {
    struct number_range *ranges;
    int range_count, range_capacity;
    struct strings others; /* characters, names and properties */
};

/*
 * As in "1,3,17-32,W". Any of the separators ends what is no number. It fails on a range that runs
 * backwards, and must be freed either way.
 */
bool wall_list_parse(struct wall_list *list, const char *text, const char *separators);
bool wall_list_has(const struct wall_list *list, double number);
void wall_list_free(struct wall_list *list);

#endif
