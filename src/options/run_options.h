/* The options that shape a run, and how they and its operand fill in a setup. */
#ifndef SCURRY_OPTIONS_RUN_OPTIONS_H
#define SCURRY_OPTIONS_RUN_OPTIONS_H

#include "files/operand.h"
#include "files/scene.h"
#include "level/level.h"

struct run_options {
    const struct demo *demo;
    const char *rule;               /* the operand that the demo was loaded from, or NULL */
    const char *map;                /* the operand, or NULL for each demo's own */
    const struct demo *versus_demo; /* the one that --versus names, or NULL */
    struct level_options level;
    struct scale scale;
    bool on_puzzles;      /* playing, with no level or places given */
    struct quantity pace; /* its unit is NULL unless it was given */

    bool has_seed, has_count, has_target;
    bool playing;  /* --play, in which the target never strolls */
    uint64_t seed; /* 1 unless given */
    int count;
    const char *preset;
    const char **assignments; /* each "NAME=VALUE" */
    int assignment_count;
    struct cell target, facing;
    struct cell *starts, *goals; /* goals that are given by a selector are in `level` */
    int start_count, goal_count;
    const char *path;    /* the file that moves the target, or NULL */
    const char *against; /* a game's log of its agents, or NULL */
};

/*
 * Reads MAP, after the demos have been loaded; every command and every reload comes here. A scene
 * stays whole if it may be replayed; otherwise only its map is kept, and its demo is NULL. *message
 * is as for level_read().
 */
bool run_options_open(const struct run_options *given, bool may_replay, struct scene *scene,
                      struct text *message);

/* How that reads a level, with what a game says of it. The result points into the selectors. */
struct game_selectors {
    const char *solid, *claimed[2 * MAX_KINDS];
};
struct level_options run_options_level(const struct run_options *given,
                                       struct game_selectors *selectors);

/* A bundled map, as a demo that may be a game reads it. *error may be a note if it is true. */
bool open_bundled_for(const struct demo *demo, const char *name, struct map *map,
                      struct text *error);

/* Takes the size of a tile, and the rate, from the game or the map, unless an option gave them. */
void run_options_measure(struct run_options *given, const struct map *map);

/* A drawn level may have blank space round it. Released runs let the middle fall there. */
enum target_bounds { ANY_FLOOR, INSIDE_LEVEL };

/* Puts the target at --target if that fits, or else on the level's mark, or else in the middle. */
void run_options_place_target(const struct run_options *given, struct map *map,
                              enum target_bounds bounds);

/* Puts --target, --start and --goal on a map. One that does not fit is left out, as an error. */
bool run_options_place(const struct run_options *given, struct map *map, struct text *error);

/*
 * Applies the preset, then -n if this is the demo that was named, then --set. `shared` is for when
 * one command line serves several demos: a --set that belongs to another is then passed over.
 */
bool run_options_settings(const struct run_options *given, const struct demo *demo,
                          const char *preset, bool shared, struct settings *settings,
                          struct text *error);

/*
 * Fills in all of a setup for a demo, the map too unless it has one. The preset counts only for the
 * demo that was named. `shared` is as above. On failure it leaves no map.
 */
bool run_options_fill(const struct run_options *given, const struct demo *demo, bool shared,
                      struct setup *setup, struct text *error);

/* Whether --goal was given, as a cell or as a selector. */
bool run_options_have_goal(const struct run_options *given);

/* --pace, which must have been given, in cells a second. */
bool run_options_pace(const struct run_options *given, double *pace, struct text *error);

/* Part of run_options_fill(): the pace, and what a game says of a map that has been placed. */
bool run_options_fit(const struct run_options *given, struct setup *setup, struct text *error);

/* Whether --set names the parameter. */
bool run_options_assigns(const struct run_options *given, const struct param *param);

/* Whether a path names the file that was given as MAP or SCENE. */
bool run_options_name_file(const struct run_options *given, const char *path);

#endif
