/* All that the live view knows, with no terminal behind it. job.h says how threads share it. */
#ifndef SCURRY_LIVE_WORKBENCH_H
#define SCURRY_LIVE_WORKBENCH_H

#include "behaviours/demos.h"
#include "live/ambient.h"
#include "live/analysis_overlay.h"
#include "live/play.h"
#include "live/queue.h"
#include "live/tempo.h"
#include "live/watched_file.h"
#include "options/run_options.h"

enum { HISTORY_MIB = 256, FEWEST_SNAPSHOTS = 3 };

/* A question at the foot of the screen, which takes every key until it is answered. */
struct prompt {
    enum { NOT_ASKING, SCENE_NAME, MAP_NAME } subject;
    struct text typed;
    int cursor;       /* a byte of that */
    bool confirming;  /* that a file may be overwritten */
    struct text path; /* of that file */
    struct text loss; /* what would become of it, once that is known */
};

/* MAP, the level that the command line names. */
struct given_level {
    struct map map;      /* as last read, and placed; its width is 0 if none was given */
    unsigned version;    /* counts the changes to it */
    bool tile_was_given; /* by --tile, which then wins over what the file says */
    struct text note;    /* from its reader, as last told */
};

enum awaited { AWAIT_NOTHING, AWAIT_NEW_STATE, AWAIT_DECISION };

struct playback {
    struct tempo tempo;
    bool paused;
    enum awaited awaited; /* of the inspected agent; it then pauses */
    int awaited_state;    /* the one that it is to leave */
};

/* What the keys have switched on. */
struct toggles {
    bool senses, plot, help, unicode;
    bool unicode_possible;
};

struct tuner {
    bool open;
    struct text typed; /* a value that has not been entered yet */
};

struct messages {
    struct text current;  /* at the foot of the screen */
    double said_at;       /* HUGE_VAL if it is pinned */
    struct text mismatch; /* the first check that a replayed scene failed */
    struct text *at_exit;
    int exit_count, exit_capacity;
};

/* What the main loop is asked to do with the terminal. It clears each when it has. */
struct terminal_requests {
    bool redraw, bell, next_cap, editor;
};

struct quitting {
    enum { STAYING, WARNED_OF_LOSS, QUIT_ASKED, QUIT_DONE } stage;
    const char *save; /* where --save puts the scene, or NULL */
    bool lost_work;
};

/* The file that is named beside a part is in charge of it. */
struct workbench {
    struct run_options given;
    struct slot *slots; /* one for each demo */
    int slot_count;
    struct slot *slot;        /* the one showing */
    struct slot *last_opened; /* to go back to if that cannot be opened */
    bool touring;             /* as in struct live_options */
    struct playback playback;
    struct messages messages;

    struct queue queue;                       /* work.c */
    struct watched_file files[WATCHED_FILES]; /* watched_file.c */
    struct given_level level;                 /* map_file.c */
    struct text rule_copy;                    /* rule_file.c: the file that E made, if any */
    struct versus_options versus;             /* versus.c */
    struct ambient ambient;                   /* ambient.c */
    struct play play;                         /* play.c */
    struct analysis_overlay analysis;         /* analysis_overlay.c */
    struct toggles toggles;                   /* steering.c */
    struct tuner tuner;                       /* tuning.c */
    struct prompt prompt;                     /* prompt.c */
    struct quitting quitting;                 /* saving.c */
    struct terminal_requests requests;        /* live.c */
    bool progress_shown;                      /* frame.c: in the last frame */
};

/*
 * The scene, if it has a demo, is replayed; if it has only a map, that is MAP. It is taken over.
 * The caller then holds the lock, and closes the workbench whether or not it opened.
 */
bool workbench_open(struct workbench *bench, const struct run_options *given, struct scene *scene,
                    struct text *error);
void workbench_close(struct workbench *bench);

/* As run_options_place(); but a target that nobody has placed goes inside the level. */
bool workbench_place(const struct run_options *given, struct map *map, struct text *error);

/* Asks for a job in the slot that is showing. */
void workbench_request(struct workbench *bench, struct job job);

/* The demos that the number keys offer, from 0; NULL past the last. */
struct slot *workbench_offered(const struct workbench *bench, int nth);
bool workbench_offers(const struct workbench *bench, const struct slot *slot);

/* Shows a demo at once; its world is made by show_job if this is the first time. */
void workbench_show(struct workbench *bench, struct slot *slot);
extern const struct job_type show_job;

void workbench_pause(struct workbench *bench, bool paused);
bool workbench_running(const struct workbench *bench);
bool workbench_quitting(const struct workbench *bench);
void workbench_say(struct workbench *bench, const char *format, ...) PRINTF_LIKE(2);
/* Keeps the message until the next key, and shows it even in the ambient mode. */
void workbench_pin_message(struct workbench *bench);
void workbench_say_at_exit(struct workbench *bench, const char *format, ...) PRINTF_LIKE(2);

/* The rest are for commits. Before one drops unsaved edits, it keeps them and says where. */

/*
 * Starts a new history, or says why not. It takes the setup's map over, and keeps the sorts of
 * unsaved work in `carried`. A new map also resets the view.
 */
bool workbench_restart(struct workbench *bench, struct slot *slot, struct setup *setup,
                       unsigned carried, const char *news);

/* Starts a new history in any slot that has no edits, and shows it. It takes the map over. */
void workbench_present(struct workbench *bench, struct slot *slot, struct setup *setup);

/* Applies an input, or says why not. */
bool workbench_input(struct workbench *bench, struct slot *slot, struct input input,
                     const char *news);

/* Writes the history to a rescue file. *outcome is its path, or else the error. */
bool workbench_rescue(struct workbench *bench, struct slot *slot, struct text *outcome);

/* Keeps any unsaved edits in a file, and adds to the news where that is. */
bool workbench_keep_edits(struct workbench *bench, struct slot *slot, struct text *news);

/* Pauses just before the tick at which the rule failed, with that agent inspected. */
void workbench_show_failure(struct workbench *bench, struct slot *slot,
                            const struct failure *failure, int tick);

void workbench_inspect(struct workbench *bench, struct slot *slot, const struct kind *kind,
                       uint32_t id);

uint64_t fresh_seed(void);

#endif
