/* A world together with its past, and with any future that it has been rewound from. */
#ifndef SCURRY_HISTORY_HISTORY_H
#define SCURRY_HISTORY_HISTORY_H

#include "history/recorder.h"
#include "history/scene.h"
#include "history/series.h"
#include "history/snapshots.h"

/* What is worth its cost to the caller. Snapshots are kept once they are given a budget. */
enum keeping {
    KEEP_CHECKS = 1, /* to save a scene */
    KEEP_TRAILS = 2, /* to draw */
    KEEP_SERIES = 4, /* to plot */
    KEEP_ALL = KEEP_CHECKS | KEEP_TRAILS | KEEP_SERIES,
};

struct history {
    struct scene scene; /* its end is the furthest tick that has been reached */
    /*
     * The last end whose hash was taken, and how many inputs the scene had then. If the scene has
     * grown since, scene.end.hash is stale, and the world stands at the end.
     */
    struct check sealed;
    int sealed_inputs;
    struct habitat habitat;
    struct world *world;
    int goal;             /* where the world is bound; history_step() until it is there */
    int applied;          /* how many of the scene's inputs the world has had */
    struct text mismatch; /* the first check that failed, or empty */

    unsigned keeping;
    struct probe probe; /* its kind is NULL when no agent is inspected */
    struct snapshots snapshots;
    struct recorder recorder;
    struct series series;
};

/*
 * Both take the scene over, and return NULL if its settings cannot be met. The first starts a
 * run from its beginning alone; the second keeps its inputs and checks as the future.
 */
struct history *history_begin(struct scene *scene, unsigned keeping, struct text *error);
struct history *history_replay(struct scene *scene, unsigned keeping, struct text *error);
void history_destroy(struct history *history);

/* One tick on, with whatever inputs the future holds for it. */
void history_step(struct history *history);

/* Sets an earlier tick as the goal, and goes back far enough to replay its trails and reasons. */
void history_rewind(struct history *history, int tick);

/* Steps until the world is at its goal. */
void history_settle(struct history *history);

/* Applies an input now, in place of any future. One that is refused leaves the future alone. */
bool history_input(struct history *history, struct input input, struct text *refusal);

/* Saves the run up to the tick that is showing, or with its future too. */
bool history_save(struct history *history, const char *path, bool with_future, struct text *error);

/*
 * For when memory has run out, perhaps half way through a step. It frees the snapshots, and ends
 * the scene where it was last sealed, which is after every edit. It needs KEEP_CHECKS, and only a
 * save with the future may follow.
 */
void history_salvage(struct history *history);

static inline bool history_seeking(const struct history *history)
{
    return history->world->tick < history->goal;
}

#endif
