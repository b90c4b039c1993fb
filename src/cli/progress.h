/* A line on standard error, if that is a terminal, for work that turns out to be long. */
#ifndef SCURRY_CLI_PROGRESS_H
#define SCURRY_CLI_PROGRESS_H

#include <stdbool.h>

struct progress {
    const char *what;
    double started, last_shown;
    bool wanted, showing;
    bool shares_screen; /* with standard output */
};

struct progress progress_begin(const char *what);

/* Shows the share done, from 0 to 1, and the time left; but only a few times a second. */
void progress_update(struct progress *progress, double share);

/* For work of unknown length: whether it is time to say how far it has come, and saying so. */
bool progress_due(const struct progress *progress);
void progress_say(struct progress *progress, const char *news);

/* Wipes the line, to make way for other output. */
void progress_clear(struct progress *progress);

#endif
