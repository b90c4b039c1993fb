/* The live view without a terminal or a second thread: keys go in, and text comes out. */
#ifndef SCURRY_TESTS_WORKBENCH_H
#define SCURRY_TESTS_WORKBENCH_H

#include "worlds.h"

#include "live/keymap.h"
#include "live/work.h"

extern struct workbench bench;
extern struct canvas canvas;
extern char *screen;

/* Both leave it paused. The rows are as for map_from(), or NULL for the demo's own map. */
void open_bench(const char *demo, const char *rows);
void open_bench_with(struct run_options given, struct scene *scene);
void close_bench(void);

void draw(int columns, int rows);

/* After each key, these do all that it asked for, and draw. */
void press_key(int code);
void press(const char *keys);

/* Keys that come before any work is done. */
void type_ahead(const char *keys);
void finish_work(void);

const struct world *world(void);
float value_of(const char *name);

#endif
