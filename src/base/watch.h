/* Notices that a file, or one that it refers to, was saved. It polls, so remote ones work too. */
#ifndef SCURRY_BASE_WATCH_H
#define SCURRY_BASE_WATCH_H

#include "base/strings.h"

#include <stdbool.h>
#include <stdint.h>

/* Zeroed, it watches nothing. */
struct watch {
    struct strings paths; /* the file, and then those that it refers to */
    uint64_t taken, seen; /* their fingerprint when last read, and when last looked at */
    double next_look;
};

/* In place of what it watched before. Only a regular file is watched; the path may be NULL. */
void watch_begin(struct watch *watch, const char *path);

/* Has it watch these too, in place of any earlier ones. It takes them over. */
void watch_also(struct watch *watch, struct strings *referred);
void watch_end(struct watch *watch);

/* Looks, if that is due. It is true once for each change, when the file has stopped changing. */
bool watch_look(struct watch *watch);

/* HUGE_VAL for never. */
double watch_next_look(const struct watch *watch);

#endif
