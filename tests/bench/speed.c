/* The rules beside the plain baseline. */
#include "bench.h"
#include "plain.h"

#include "analysis/hideouts.h"
#include "base/clock.h"
#include "base/cpu.h"
#include "base/pool.h"
#include "view/screen.h"

#include <limits.h>
#include <math.h>

/* The two take turns, so that a busy moment falls on both. Returns the plain time of a tick. */
static double compare(const char *what, struct history *run, void (*plain_tick)(void *),
                      const char *bar)
{
    enum { TURNS = 6, REPLAYS = 3, WIDTHS = 3 };
    const double agents = world_agent_count(run->world) / 1e6;
    const int widest = cpu_lanes();
    struct plain plain = plain_copy(run->world);
    double slow = HUGE_VAL, fast[WIDTHS] = {HUGE_VAL, HUGE_VAL, HUGE_VAL};
    for (int turn = 0; turn < TURNS; turn++) {
        const double began = clock_now();
        plain_tick(&plain);
        slow = fmin(slow, clock_now() - began);
        /* Narrower vectors are what an older processor would run. */
        for (int i = 0; i < REPLAYS * WIDTHS; i++) {
            cpu_limit_lanes(max_int(widest >> i % WIDTHS, 4));
            fast[i % WIDTHS] = fmin(fast[i % WIDTHS], replay_time(run, 20));
        }
    }
    for (int i = 0; i < WIDTHS && widest >> i >= 4; i++)
        print_result(i == 0 ? what : text_of("  with %d lanes", widest >> i).chars, slow / fast[i],
                     "times", i == 0 ? bar : "",
                     text_of("%.0f against %.3g M steps/s", agents / fast[i], agents / slow).chars);
    cpu_limit_lanes(widest);
    plain_free(&plain);
    return slow;
}

struct frame {
    const struct history *run;
    struct view view;
    struct canvas canvas;
};

static void draw_frame(void *context)
{
    struct frame *frame = context;
    const struct screen screen = screen_of(frame->run->world, &frame->run->recorder, NULL);
    screen_compose(&screen, &frame->view, &frame->canvas, 200, 50);
}

/* The slower of the usual zoom and the whole map. */
static double frame_time(const struct history *run)
{
    double slowest = 0;
    for (int zoom = 0; zoom >= ZOOM_TO_FIT; zoom += ZOOM_TO_FIT) {
        struct frame frame = {run, .view.camera.zoom = zoom};
        slowest = fmax(slowest, best_time(draw_frame, &frame, 0.2));
        view_free(&frame.view);
        canvas_free(&frame.canvas);
    }
    return slowest;
}

struct search {
    struct trace_options options;
    int64_t pairs;
};

static void find_hideouts(void *context)
{
    struct search *search = context;
    struct hideouts *hideouts = hideouts_begin(&search->options);
    hideouts_work(hideouts, HUGE_VAL);
    search->pairs = hideouts->caught_pairs;
    hideouts_destroy(hideouts);
}

static void compare_hideouts(void)
{
    struct map map = bench_map();
    struct search search = {.options = chaser_options(&map, 0, INT_MAX)};
    const double fast = best_time(find_hideouts, &search, 1), began = clock_now();
    const int64_t pairs = plain_hideouts(&map);
    const double slow = clock_now() - began;
    print_result("hideouts, all pairs", pairs == search.pairs ? slow / fast : 0, "times", "30",
                 text_of("%.3g against %.3g s; %s", fast, slow,
                         pairs == search.pairs ? "the counts agree" : "THE COUNTS DIFFER")
                     .chars);
    map_free(&map);
    map = map_open_field(512, 512);
    search.options = chaser_options(&map, 0, INT_MAX);
    print_result("  on open ground, its worst case", best_time(find_hideouts, &search, 0) / fast,
                 "times", "", "the time that it takes on the rooms");
    map_free(&map);
}

void bench_speed(void)
{
    puts("\nOne thread beside the plain baseline, from the same agents; start-up is left out, and "
         "each\n"
         "time is the best of several. The map is 512x512 cells of rooms unless $MAP names "
         "another.");
    pool_set_threads(1);
    struct history *wander = start_run("wander", bench_map(), "wander.count=1000000", 1);
    struct history *glow = start_run("glow", bench_map(), "glow.count=1000000", 1);
    struct history *pond =
        start_run("ecosystem", map_open_field(2024, 1202),
                  "preset=classic darter.count=8000 grazer.count=4000 spore.count=60000", 1);
    run_ticks(wander, TICKS_PER_SECOND); /* off the centres of their cells */
    run_ticks(pond, TICKS_PER_SECOND);
    compare("wander, a million agents", wander, plain_wander, "20");
    const double plain_glow_tick = compare("glow, a million worms", glow, plain_glow, "3");
    compare("ecosystem classic, 72,000 on 2024x1202", pond, plain_ecosystem, "300");
    compare_hideouts();

    puts("\nA frame of 200x50 with its totals, in plain glow ticks; and two threads against one.");
    const double scattered = frame_time(glow);
    while (glow->world->tick < 50 * TICKS_PER_SECOND)
        world_step(glow->world, NULL);
    print_result("drawing a million wanderers", frame_time(wander) / plain_glow_tick, "ticks", "<3",
                 "");
    print_result("drawing a million worms, scattered", scattered / plain_glow_tick, "ticks", "<3",
                 "");
    print_result("drawing a million worms, swarming", frame_time(glow) / plain_glow_tick, "ticks",
                 "<3", "");
    double on_threads[] = {HUGE_VAL, HUGE_VAL};
    for (int turn = 0; turn < 40; turn++) {
        pool_set_threads(1 + turn % 2);
        on_threads[turn % 2] = fmin(on_threads[turn % 2], replay_time(wander, 20));
    }
    print_result("wander on two threads", on_threads[0] / on_threads[1], "times",
                 cpu_count() > 1 ? "1.6" : "", "");
    history_destroy(wander);
    history_destroy(glow);
    history_destroy(pond);
}
