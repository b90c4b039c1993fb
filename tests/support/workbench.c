#include "workbench.h"

#include "base/printable.h"
#include "live/frame.h"

#include <math.h>
#include <stdlib.h>

struct workbench bench;
struct canvas canvas;
char *screen;

void open_bench_with(struct run_options given, struct scene *scene)
{
    given.has_seed = true;
    given.seed = 1;
    struct text error;
    if (!workbench_open(&bench, &given, scene, &error)) {
        report("%s", error.chars);
        abort();
    }
    press(" ");
}

void open_bench(const char *demo, const char *rows)
{
    struct scene scene = {.setup.map = rows ? map_from(rows) : (struct map){0}};
    open_bench_with((struct run_options){demo_find(demo), .map = rows ? "my level" : NULL}, &scene);
}

void close_bench(void)
{
    workbench_close(&bench);
    canvas_free(&canvas);
    free(screen);
    screen = NULL;
}

void draw(int columns, int rows)
{
    size_t size = 0;
    free(screen);
    frame_draw(&bench, &canvas, (struct frame){columns, .rows = rows});
    FILE *stream = open_memstream(&screen, &size);
    canvas_print(&canvas, stream);
    fclose(stream);
}

void finish_work(void)
{
    work_until(&bench, HUGE_VAL);
    draw(80, 24);
}

void press_key(int code)
{
    keymap_press(&bench, (struct key){.code = code});
    finish_work();
}

void press(const char *keys)
{
    while (*keys)
        press_key(*keys++);
}

void type_ahead(const char *keys)
{
    while (*keys)
        keymap_press(&bench, (struct key){.code = *keys++});
}

const struct world *world(void)
{
    return bench.slot->history->world;
}

float value_of(const char *name)
{
    return world()->settings.value[demo_find_param(world()->demo, name)];
}
