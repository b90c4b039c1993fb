/* One demo as the live view holds it: its history, its edits, and where the user is looking. */
#ifndef SCURRY_LIVE_SLOT_H
#define SCURRY_LIVE_SLOT_H

#include "files/log.h"
#include "history/rerun.h"
#include "history/versus_run.h"
#include "view/picture.h"

enum unsaved { UNSAVED_WALLS = 1, UNSAVED_AGENTS = 2, UNSAVED_TUNING = 4, UNSAVED_ANYTHING = 7 };

/* The right side of --versus. */
struct second_world {
    struct versus_run *run; /* only jobs may touch it; NULL until it has been made */
    struct tick_copy *shown;
    bool has_failed;
    int limit; /* the tick that it could not reach, if so */
    struct view view;
};

struct slot {
    const struct demo *demo;
    /* Both are NULL until the demo has first been shown. */
    struct history *history;   /* only jobs may touch it */
    struct tick_copy *shown;   /* the copy that frames are drawn from */
    int goal;                  /* a copy of the history's, for the main thread */
    const char *map_operand;   /* what would name its map on a command line; NULL for its own */
    unsigned map_version;      /* if that is MAP, the version of it */
    struct cell marked_target; /* where that version put the target */
    bool from_scene;           /* it began as a scene's replay */
    struct inputs path;        /* of --path, in the demo that was named */
    struct log ghosts;         /* of --against, likewise */

    const struct versus_options *versus; /* NULL unless it has a second world */
    struct second_world second;

    struct failure failure; /* of its rule */
    int failed_tick;        /* or 0 */
    struct inputs unplayed; /* those from that tick on, kept for when the rule is mended */
    int unplayed_goal;      /* the tick to go back to then, or 0 */

    /*
     * The settings for the next restart, and those of the last, with AUTOMATIC unresolved. Of
     * `wanted`, only the parameters that need a restart are used.
     */
    struct settings wanted, started;
    bool tuned;
    unsigned unsaved;

    struct view view;
    struct cell cursor;
    bool cursor_free; /* else it is on the target */
    bool inspecting, following;
    int chosen_param;
    const char *last_notice;
};

/* Takes a new history over, in place of any other. `asked` has AUTOMATIC unresolved. */
void slot_adopt(struct slot *slot, struct history *history, const struct settings *asked);

/* Frees the second world, which is made again when it is next wanted. */
void slot_drop_second(struct slot *slot);

/* Shows the history's present tick. */
void slot_publish(struct slot *slot);

/* Puts in the values that the user wants from the next restart on. */
struct settings slot_with_wanted(const struct slot *slot, struct settings settings);

/* The values that its preset gives. */
struct settings slot_defaults(const struct slot *slot);

bool slot_input(struct slot *slot, struct input input, struct text *refusal);

/* Marks some sorts of work as saved, unless there are edits after the tick that was saved. */
void slot_saved(struct slot *slot, unsigned work);

/* Puts the cursor back on the target, and closes the inspector. */
void slot_return_cursor(struct slot *slot);

/* The world is the history's in a job, and the shown copy's elsewhere. */
struct agent slot_inspected(const struct slot *slot, const struct world *world);
struct cell slot_cursor(const struct slot *slot, const struct world *world);

void slot_free(struct slot *slot);

#endif
