/* Maps and runs for tests and benchmarks. A mistake in their arguments aborts. */
#ifndef SCURRY_TESTS_WORLDS_H
#define SCURRY_TESTS_WORLDS_H

#include "analysis/tracer.h"
#include "base/numbers.h"
#include "behaviours/demos.h"
#include "history/history.h"

/* A seeded stream, for making up cases. */
int roll_below(uint64_t *stream, int count);
float roll_between(uint64_t *stream, float low, float high);

/* Native rows with / between them, or the name of a bundled map. */
struct map map_from(const char *rows);
struct map map_for_game(const struct demo *game, const char *rows);
struct map map_open_field(int width, int height);
struct map map_random(uint64_t *stream, int width, int height, int wall_percent);

/* Square rooms with walls one cell thick, and a door of one cell in most walls. */
struct map map_rooms(int width, int height, int room);

/* Takes the map over. The values are written as in a preset; "preset=NAME" may come first. */
struct history *start_run(const char *demo, struct map map, const char *values, uint64_t seed);

/* Loads and registers a rule, so that start_run() finds it. */
const struct demo *rule_from(const char *name, const char *text);

/* A game on a level that is drawn in text, as the command line would open it. */
struct setup game_setup(const struct demo *demo, const char *drawing);

void run_ticks(struct history *history, int ticks);
struct herd *herd_named(const struct history *history, const char *kind);
float *field_named(const struct herd *herd, const char *name);
double total_named(const struct history *history, const char *column);
const char *state_of(const struct herd *herd, int agent);

/* Puts a new agent in place, and returns its index. */
int place_agent(struct history *history, const char *kind, float x, float y);

/* The reason that an agent gives for its move in one more tick. */
const char *step_and_ask(struct history *history, const char *kind, int agent);

struct trace_options chaser_options(const struct map *map, int insight, int within);

/* Random values for every live parameter, leaning towards the ends of their ranges. */
void scramble_params(struct history *history, uint64_t *stream);

/* Any sort of input, which the world may refuse. */
struct input random_input(const struct world *world, uint64_t *stream);

#endif
