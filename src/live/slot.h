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
    struct tick_copy *shown;   /* what is showing of it */
    int goal;                  /* the history's, as last heard */
    const char *map_operand;   /* what would name its map on a command line; NULL for its own */
    unsigned map_version;      /* if that is MAP, which reading of it */
    struct cell marked_target; /* and where that had the target */
    bool from_scene;           /* it began as a scene's replay */
    struct inputs path;        /* of --path, in the demo that was named */
    struct log ghosts;         /* and of --against */

    bool is_versus;
    struct second_world second;

    struct failure failure; /* of its rule */
    int failed_tick;        /* or 0 */
    struct inputs unplayed; /* what lay beyond that, for the next version of the rule */
    int unplayed_goal;      /* and the tick that it was bound for, or 0 */

    /* As the user gave them, before AUTOMATIC is resolved. Only those that need a restart count. */
    struct settings wanted, started;
    bool tuned;
    unsigned unsaved;

    struct view view;
    struct cell cursor;
    bool cursor_free; /* else it rides on the target */
    bool inspecting, following;
    int chosen_param;
    const char *last_notice;
};

/* Takes a new history over, in place of any other. Its settings were asked for like this. */
void slot_adopt(struct slot *slot, struct history *history, const struct settings *asked);

/* It is made again when it is next wanted. */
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

/* These take the history's world in a job, and the still's elsewhere. */
struct agent slot_inspected(const struct slot *slot, const struct world *world);
struct cell slot_cursor(const struct slot *slot, const struct world *world);

void slot_free(struct slot *slot);

#endif
