/* A world together with its past, and with any future that it has been rewound from. */
#ifndef SCURRY_HISTORY_HISTORY_H
#define SCURRY_HISTORY_HISTORY_H

#include "files/path.h"
#include "files/scene.h"
#include "history/recorder.h"
#include "history/series.h"
#include "history/snapshots.h"

/* What to keep beside the world, as each has a cost. Snapshots are kept once they have a budget. */
enum keeping {
    KEEP_CHECKS = 1, /* to save a scene */
    KEEP_TRAILS = 2, /* to draw */
    KEEP_SERIES = 4, /* to plot */
    KEEP_ALL = KEEP_CHECKS | KEEP_TRAILS | KEEP_SERIES,
    KEEP_CATCHES = 8, /* in the world, until it goes back */
};

struct history {
    struct scene scene; /* its end is the furthest tick that has been reached */
    /*
     * The last end whose hash was taken, and how many inputs the scene had then. If the scene has
     * grown since, scene.end.hash is stale, and the world stands at the end.
     */
    struct check hashed_end;
    int hashed_inputs;
    struct habitat habitat;
    struct resolved_setup resolved;
    struct world *world;
    int goal;             /* the tick being sought; call history_advance() until it is reached */
    bool going_back;      /* it must first be restored to a tick before the goal */
    int applied;          /* how many of the scene's inputs the world has had */
    struct text mismatch; /* the first check that failed, or empty */

    const struct inputs *script; /* inputs to make as their ticks are first reached; may be NULL */
    int refused_edits;           /* among those */
    unsigned keeping;
    struct probe probe; /* its kind is NULL when no agent is inspected */
    struct snapshots snapshots;
    struct recorder recorder;
    struct series series;
    struct world *first_tick; /* a live view takes the cones of tick 0 from it; may be NULL */
};

/*
 * Both take the scene over, and return NULL if its world cannot be made. The first starts a
 * run from its beginning alone; the second keeps its inputs and checks as the future.
 */
struct history *history_begin(struct scene *scene, unsigned keeping, struct text *error);
struct history *history_replay(struct scene *scene, unsigned keeping, struct text *error);
void history_destroy(struct history *history);

/*
 * One tick on, with whatever inputs the future holds for it. If it fails as world_step() does, the
 * world is left half done: the history can only be salvaged, put back from a copy, or destroyed.
 */
bool history_step(struct history *history);

/* Sets the goal. A rewind replays from far enough back to rebuild trails and agents' reasons. */
void history_seek(struct history *history, int tick);

/* Has the ticks before the goal replayed, even if the world is already there. */
void history_seek_again(struct history *history);

/* The first goes a piece of the way to the goal, and the second all. They fail as a step does. */
bool history_advance(struct history *history);
bool history_settle(struct history *history);

/* Carries on from the world's tick, after the caller has copied an earlier state into it. */
void history_resume(struct history *history, int applied);

/* Has later steps explain this agent's moves; a kind of NULL is for none. */
void history_inspect(struct history *history, const struct kind *kind, uint32_t id);

/* Sets the snapshots' most bytes, and how many are kept anyway. Returns the bytes in use. */
size_t history_set_budget(struct history *history, size_t budget, int fewest);

/* Applies an input at the goal, where the world must be, in place of any future. One that is
 * refused leaves the future alone. */
bool history_input(struct history *history, struct input input, struct text *refusal);

/* Forgets all after the goal, where the world must be. */
void history_drop_future(struct history *history);

/* Gives a history that has just begun a script, which must outlive it. */
void history_follow(struct history *history, const struct inputs *script);

/* Whether there are edits after the goal, which a new input or a restart would drop. */
bool history_has_later_edits(const struct history *history);

/* The start of a run with the walls and settings of the goal. The caller frees its map. */
struct setup history_setup_at_goal(const struct history *history);

/* The run up to the world's tick, or with its future too. It shares the history's arrays. */
struct scene history_scene(struct history *history, bool with_future);

/* Keeps the whole of it, as rescue_scene() does. */
bool history_rescue(struct history *history, struct text *outcome);

/*
 * For a history whose step was left half done, as when memory has run out. It frees the snapshots,
 * and ends the scene at its last hash, which is after every edit. It needs KEEP_CHECKS; only its
 * scene, with the future, may then be used.
 */
void history_salvage(struct history *history);

static inline bool history_seeking(const struct history *history)
{
    return history->going_back || history->world->tick < history->goal;
}

#endif
