/* The levels that files and folders hold, in a fixed order. */
#ifndef SCURRY_CHECK_LEVELS_H
#define SCURRY_CHECK_LEVELS_H

#include <stdbool.h>

struct listed_level {
    char *path;
    char *label; /* the path, with :NAME for one of several in a file */
    int number;  /* as for --level; 0 if the file holds no other */
};

/* Starts zeroed. */
struct level_list {
    struct listed_level *items;
    int count, capacity;
    int passed_over; /* files in folders that are plainly no level */
};

/* Whatever is named and is no folder is listed, even if it cannot be read. */
void level_list_add(struct level_list *list, const char *path, bool every_level);
void level_list_free(struct level_list *list);

#endif
