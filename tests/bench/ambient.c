/* What it costs to leave --ambient on. */
#include "bench.h"
#include "link.h"

#include "base/clock.h"
#include "live/frame.h"
#include "live/work.h"

#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>

static double peak_mebibytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

static void simulate_day(void)
{
    enum { HOUR = 3600, DAY = 24 * HOUR };
    static struct workbench bench;
    struct canvas canvas = {0};
    ambient_make_room();
    if (!workbench_open(&bench, &(struct run_options){demo_at(0), .has_seed = true, .seed = 1},
                        &(struct scene){0}, &(struct text){0}))
        abort();
    bench.playback.paused = true;
    bench.ambient.on = bench.touring = true;
    const double start = seconds_used(RUSAGE_SELF);
    double after_an_hour = 0;
    for (int second = 1; second <= DAY; second++) {
        frame_draw(&bench, &canvas, (struct frame){80, .rows = 24});
        history_seek(bench.slot->history, bench.slot->history->goal + TICKS_PER_SECOND);
        do
            work_until(&bench, HUGE_VAL);
        while (bench.queue.unfinished);
        after_an_hour = second == HOUR ? peak_mebibytes() : after_an_hour;
    }
    print_result("peak memory, a day over an hour", peak_mebibytes() / after_an_hour, "x", "<1.25",
                 text_of("%.1f MiB, after %d acts", peak_mebibytes(), bench.ambient.acts).chars);
    print_result("the ticks' share of a core", 100 * (seconds_used(RUSAGE_SELF) - start) / DAY, "%",
                 "", "");
    workbench_close(&bench);
    canvas_free(&canvas);
}

static void watch(int columns, int rows)
{
    const double before = seconds_used(RUSAGE_CHILDREN), start = clock_now();
    struct link link;
    link_open(&link, (struct link_options){columns, rows, .environment = {"COLORTERM=truecolor"}},
              (const char *const[]){getenv("SCURRY"), "--ambient", "--seed", "1", NULL});
    if (!link_await_frames(&link, 1))
        abort();
    link_run(&link, 10);
    link_send(&link, "q");
    link_await_end(&link);
    print_result(text_of("share of a core, %dx%d", columns, rows).chars,
                 100 * (seconds_used(RUSAGE_CHILDREN) - before) / (clock_now() - start), "%", "",
                 "");
    link_close(&link);
}

void bench_ambient(void)
{
    puts("\n--ambient: a simulated day at 80x24, and then 10 s of its first act on a pty.");
    simulate_day();
    watch(80, 24);
    watch(200, 50);
}
