#include "live/watched_file.h"

#include "base/clock.h"
#include "live/workbench.h"

#include <math.h>

static const struct {
    const struct job_type *reload;
    const char *before_cause, *after_cause;
} handling[WATCHED_FILES] = {
    [LEVEL_FILE] = {&follow_level_job, "Not read: ", "The last good level stays"},
    [RULE_FILE] = {&reload_rule_job, "", "The last good version runs on"},
    [VERSUS_FILE] = {&reload_versus_job, "", "The last good version runs on the right"},
};

/* It works on copies, since the file system may be slow to answer. */
struct poll {
    struct watch watches[WATCHED_FILES];
    bool saved[WATCHED_FILES];
};

static bool prepare_poll(struct workbench *bench, struct job *job)
{
    struct poll *poll = job->state;
    for (int i = 0; i < WATCHED_FILES; i++)
        poll->watches[i] = bench->files[i].watch;
    return clock_now() >= watched_files_next_poll(bench);
}

static void look_at_files(struct job *job)
{
    struct poll *poll = job->state;
    for (int i = 0; i < WATCHED_FILES; i++)
        poll->saved[i] = watch_look(&poll->watches[i]);
}

static void request_reloads(struct workbench *bench, const struct job *job)
{
    const struct poll *poll = job->state;
    for (int i = 0; i < WATCHED_FILES; i++) {
        struct watched_file *file = &bench->files[i];
        file->watch = poll->watches[i];
        if (poll->saved[i])
            queue_add(&bench->queue, (struct job){handling[i].reload,
                                                  .slot = file->slot ? file->slot : bench->slot});
    }
}

void watched_files_poll(struct workbench *bench)
{
    static const struct job_type poll_job = {
        .prepare = prepare_poll, look_at_files, request_reloads, sizeof(struct poll)};
    job_do(bench, &(struct job){.type = &poll_job});
}

double watched_files_next_poll(const struct workbench *bench)
{
    double next = HUGE_VAL;
    for (int i = 0; i < WATCHED_FILES; i++)
        next = fmin(next, watch_next_look(&bench->files[i].watch));
    return next;
}

void watched_file_refuse(struct workbench *bench, enum watched which, const char *cause)
{
    bench->files[which].is_stale = true;
    workbench_say(bench, "%s%s. %s.", handling[which].before_cause, cause,
                  handling[which].after_cause);
    workbench_pin_message(bench);
}
