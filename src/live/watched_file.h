/* The user's files, read again when they are saved. A bad version leaves the last good one. */
#ifndef SCURRY_LIVE_WATCHED_FILE_H
#define SCURRY_LIVE_WATCHED_FILE_H

#include "base/watch.h"
#include "live/job.h"

enum watched { RULE_FILE, VERSUS_FILE, LEVEL_FILE, WATCHED_FILES };

struct watched_file {
    struct watch watch;
    struct slot *slot; /* that it is reloaded into; NULL for the one that is showing */
    bool is_stale;     /* what is running is older than the file */
};

/* The jobs that read each of them again. */
extern const struct job_type follow_level_job, reload_rule_job, reload_versus_job;

/* Looks at the files, if that is due, and asks for the job of each that has been saved. */
void watched_files_poll(struct workbench *bench);

/* HUGE_VAL for never. */
double watched_files_next_poll(const struct workbench *bench);

/* Marks a file as stale, and says why. */
void watched_file_refuse(struct workbench *bench, enum watched which, const char *cause);

#endif
