/* Notices that a file has been saved. It asks the file system, which works on any sort, remote ones
 * too. */
#ifndef SCURRY_BASE_WATCH_H
#define SCURRY_BASE_WATCH_H

#include <stdbool.h>
#include <stdint.h>

/* Zeroed, it watches nothing. */
struct watch {
    const char *path; /* not owned */
    uint64_t taken,
        seen; /* fingerprints of the file as it was last read, and as it was last seen */
    double next_look;
};

/* Only a regular file is watched. */
struct watch watch_begin(const char *path);

/* Looks, if that is due. It is true once for each change, when the file has stopped changing. */
bool watch_look(struct watch *watch);

/* HUGE_VAL for never. */
double watch_next_look(const struct watch *watch);

#endif
