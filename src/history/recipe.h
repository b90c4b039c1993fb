/* What the user asked for on the command line, and how that becomes the start of a scene. */
#ifndef SCURRY_HISTORY_RECIPE_H
#define SCURRY_HISTORY_RECIPE_H

#include "history/scene.h"
#include "level/level.h"

struct recipe {
    const struct demo *demo;
    const char *map; /* the operand, or NULL for each demo's own */
    struct level_options level;
    bool has_seed, has_count, has_target;
    uint64_t seed;
    int count;
    const char *preset;
    const char **assignments; /* each "NAME=VALUE" */
    int assignment_count;
    struct cell target;
    struct cell *starts;
    int start_count;
};

/*
 * Opens a path, "-" or a bundled name. If that is a scene, the whole of it is read and its demo
 * is set; else only scene->map. *message is as for level_read().
 */
bool recipe_open(const char *operand, struct level_options options, struct scene *scene,
                 struct text *message);

/* The same, keeping only the map, with a note if there was more. */
bool recipe_open_map(const char *operand, struct level_options options, struct map *map,
                     struct text *message);

/* Puts --target and --start on a map. One that does not fit is an error, and is left out. */
bool recipe_place(const struct recipe *recipe, struct map *map, struct text *error);

/*
 * The preset, then -n if this is the demo that was named, then --set. With `shared`, a --set
 * that belongs to another demo is passed over.
 */
bool recipe_settings(const struct recipe *recipe, const struct demo *demo, const char *preset,
                     bool shared, struct settings *settings, struct text *error);

/* Whether --set names the parameter. */
bool recipe_assigns(const struct recipe *recipe, const struct param *param);

/* Whether a path names the file that was given as MAP or SCENE. */
bool recipe_came_from(const struct recipe *recipe, const char *path);

#endif
