/* The whole of a run: how it began, its timed inputs, and hashes to check a replay by. */
#ifndef SCURRY_HISTORY_SCENE_H
#define SCURRY_HISTORY_SCENE_H

#include "base/lines.h"
#include "sim/input.h"

/* The file format is described in scurry-scene(5). */
enum { SCENE_VERSION = 1 };

struct check {
    int tick;
    uint64_t hash;
};

struct scene {
    const struct demo *demo;
    struct map map; /* as it was at the start, with its target set */
    uint64_t seed;
    const char *preset; /* a name from the demo's tables, or NULL; it only labels the settings */
    struct settings settings;

    struct input *inputs; /* in the order that they apply */
    int input_count, input_capacity;
    struct check *checks; /* each of the world as its step left it, before that tick's inputs */
    int check_count, check_capacity;
    struct check end; /* of the last tick, after its inputs */
};

void scene_add_input(struct scene *scene, struct input input);
void scene_add_check(struct scene *scene, struct check check);

/* Drops the inputs and checks after a tick. */
void scene_cut(struct scene *scene, int tick);
void scene_free(struct scene *scene);

void scene_write(FILE *stream, const struct scene *scene);

/* Whether the file means to be a scene, however damaged. */
bool scene_claims(const struct lines *lines);
bool scene_read(struct scene *scene, const struct lines *lines, struct text *error);

/* The word for each sort of input. */
extern const char *const scene_verbs[INPUT_TYPES];

#endif
