/* The levels that files and folders hold, in a fixed order. */
#ifndef SCURRY_CHECK_LEVELS_H
#define SCURRY_CHECK_LEVELS_H

#include "base/counts.h"
#include "editors/editor.h"

struct listed_level {
    char *path;
    char *label;                /* the path, with :NAME for one of several in a file */
    int number;                 /* as for --level; 0 if the file holds no other */
    struct parsed_file *parsed; /* in a file's first level, while any of them is being judged */
};

/* Starts zeroed but for the options. */
struct level_list {
    struct level_options options; /* with which the levels are to be read */
    struct listed_level *items;
    int count, capacity;
    struct counts passed_over; /* files in folders that are plainly no level, by their endings */
    struct intern_set folders; /* the device and inode of each that has been listed */
};

/* Whatever is named and is no folder is listed, even if it cannot be read. */
void level_list_add(struct level_list *list, const char *path);

/* As "passed over 3 files with no level: .png (2), .md (1)". It is empty if there were none. */
struct text level_list_describe_rest(const struct level_list *list);

/*
 * The project that a level is one of, which is parsed only once; or NULL. Levels are to be released
 * in order, and the project goes with its last.
 */
const struct parsed_file *level_list_hold(struct level_list *list, int index);
void level_list_release(struct level_list *list, int index);

void level_list_free(struct level_list *list);

#endif
