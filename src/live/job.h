/*
 * A job is a piece of the worker thread's work, such as a key asks for. One lock guards the
 * workbench, and a job is split round its slow part so that keys and frames never wait for it.
 */
#ifndef SCURRY_LIVE_JOB_H
#define SCURRY_LIVE_JOB_H

#include "live/slot.h"
#include "options/run_options.h"
#include "sim/game.h"

struct job;
struct workbench;

/* When a job may run, if its slot is still seeking a tick. */
enum job_timing {
    AFTER_SEEK,
    REPLACES_SEEK,
    DURING_SEEK,
    AFTER_ALL_JOBS,
};

/* Any of the three stages may be NULL. A quick job has only a commit. */
struct job_type {
    const char *label; /* for the status line */
    enum job_timing timing;
    bool replaceable; /* by a newer job of the same type, even when it is half done */
    bool optional;    /* any other job cuts it short, and so does running on */

    /* With the lock. It returns false if there is nothing to do. */
    bool (*prepare)(struct workbench *bench, struct job *job);
    /* Without the lock. It may use the slot's histories, and read whatever only jobs write. */
    void (*work)(struct job *job);
    /* With the lock. It may go on to do another job. */
    void (*commit)(struct workbench *bench, const struct job *job);
    size_t state_size;
};

struct job {
    const struct job_type *type;
    struct slot *slot;
    int repeats; /* how many older jobs it has replaced */
    int param;   /* the one that the tuner was on */
    union {      /* what is asked for; the type knows which */
        int ticks;
        int nudges;
        float value;
        struct cell cell;
        enum move move;
        bool was_paused;
        bool at_any_cost;
        double deadline;
        struct setup *setup;
        struct {
            struct text path;
            bool as_scene;
        };
    };

    /* Handed from stage to stage. */
    const struct run_options *given;
    void *state; /* state_size zeroed bytes; if that is 0, it is the caller's to set or read */
    bool succeeded;
    struct text message; /* the error, or else any news */
};

/* Does a job now, and returns whether its work succeeded. The caller holds the lock. */
bool job_do(struct workbench *bench, struct job *job);

#endif
