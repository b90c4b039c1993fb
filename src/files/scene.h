/* The whole of a run: how it began, its timed inputs, and hashes to check a replay by. */
#ifndef SCURRY_FILES_SCENE_H
#define SCURRY_FILES_SCENE_H

#include "base/lines.h"
#include "sim/replay.h"

/* The file format is described in scurry-scene(5). */
enum { FIRST_SCENE_VERSION = 1, SCENE_VERSION = 3 };

struct check {
    int tick;
    uint64_t hash;
};

struct scene {
    struct setup setup;
    struct inputs inputs;
    struct check *checks; /* each of the world as its step left it, before that tick's inputs */
    int check_count, check_capacity;
    struct check end; /* of the last tick, after its inputs */
};

void scene_add_check(struct scene *scene, struct check check);

/* Drops the inputs and checks after a tick. */
void scene_cut(struct scene *scene, int tick);
void scene_free(struct scene *scene);

/* Whether the later one holds all of the earlier, so that nothing is lost if it takes its place. */
bool scene_continues(const struct scene *later, const struct scene *earlier);

/* In the oldest version that can hold it. */
void scene_write(FILE *stream, const struct scene *scene);

/* It refuses to make a file that scene_read() would find too large. */
bool scene_save(const struct scene *scene, const char *path, struct text *error);

/* Whether the file means to be a scene, however damaged. */
bool scene_claims(const struct lines *lines);
bool scene_read(struct scene *scene, const struct lines *lines, struct text *error);

/* The word for each sort of input. */
extern const char *const scene_verbs[INPUT_TYPES];

#endif
