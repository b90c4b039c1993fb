/* All that the live view knows, with no terminal behind it. queue.h says who may touch it. */
#ifndef SCURRY_LIVE_WORKBENCH_H
#define SCURRY_LIVE_WORKBENCH_H

#include "base/watch.h"
#include "behaviours/demos.h"
#include "live/ambient.h"
#include "live/analysis_overlay.h"
#include "live/play.h"
#include "live/queue.h"
#include "live/tempo.h"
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

struct workbench {
    struct run_options given;
    struct versus_options versus;
    const char *save;     /* where to save the scene on any exit, or NULL */
    struct map given_map; /* MAP as last read, and placed; its width is 0 if none was given */
    struct slot *slots;   /* one for each demo */
    int slot_count;
    struct slot *slot;        /* the one showing */
    struct slot *last_opened; /* to go back to if that cannot be opened */
    struct queue queue;
    bool waiting; /* the last slice of work left some that the user has asked for */

    struct watch map_watch, rule_watch, versus_watch;
    unsigned map_version;  /* counts the changes to MAP */
    bool map_is_stale;     /* its file could not be read, the last time */
    bool tile_was_given;   /* by --tile, which then wins over each reading of MAP */
    struct text map_note;  /* the reader's, when it last read that again */
    struct text rule_copy; /* the path of a file that was made for the rule to be edited in */
    bool rule_is_stale;    /* its file holds a version that is not running */
    bool versus_is_stale;  /* likewise, of the rule that --versus names */
    bool editor_wanted;

    struct ambient ambient;
    struct play play;
    struct tempo tempo;
    bool paused;
    bool awaiting_change; /* run until the inspected agent leaves `awaited_state` */
    int awaited_state;

    bool detailed, unicode, unicode_possible;
    bool helping, tuning, plotting;
    struct analysis_overlay analysis;
    struct text typed_value;
    struct prompt prompt;
    struct text message;
    double message_time;
    struct text mismatch; /* of a scene that was replayed */

    bool changed;        /* since the last frame */
    bool progress_shown; /* in the last frame */
    bool bell_due;
    bool cap_key_pressed;

    struct text *exit_notes; /* to be printed on the way out */
    int exit_note_count, exit_note_capacity;
    bool warned_of_loss, quitting, quit, lost_work;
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

/* Shows a demo at once; its world is made by show_job if this is the first time. */
void workbench_show(struct workbench *bench, int index);
extern const struct job_type show_job;

void workbench_pause(struct workbench *bench, bool paused);
bool workbench_running(const struct workbench *bench);
void workbench_say(struct workbench *bench, const char *format, ...) PRINTF_LIKE(2);
/* Keeps the message until the next key. */
void workbench_pin_message(struct workbench *bench);
void workbench_say_at_exit(struct workbench *bench, const char *format, ...) PRINTF_LIKE(2);

/* The rest are for jobs. Any that may drop unsaved edits first keeps them, and says where. */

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

/* Keeps any unsaved edits in a file, and adds to the news where that is. */
bool workbench_keep_edits(struct workbench *bench, struct slot *slot, struct text *news);

/* Pauses just before the tick at which the rule failed, with that agent inspected. */
void workbench_show_failure(struct workbench *bench, struct slot *slot,
                            const struct failure *failure, int tick);

void workbench_inspect(struct workbench *bench, struct slot *slot, const struct kind *kind,
                       uint32_t id);

uint64_t fresh_seed(void);

#endif
