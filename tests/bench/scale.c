/* How time and memory grow. Each figure comes from a child process of its own. */
#include "bench.h"

#include "analysis/hideouts.h"
#include "base/pool.h"
#include "live/work.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

struct load {
    const struct demo *demo;
    int size;
};

struct cost {
    double result, mebibytes;
};

static struct cost in_child(double (*work)(struct load load), struct load load)
{
    struct cost cost = {(double)NAN, (double)NAN};
    int channel[2];
    fflush(stdout);
    if (pipe(channel) != 0)
        return cost;
    const pid_t child = fork();
    if (child == 0) {
        pool_set_threads(1);
        const double result = work(load);
        _exit(write(channel[1], &result, sizeof result) != sizeof result);
    }
    close(channel[1]);
    struct rusage usage;
    if (read(channel[0], &cost.result, sizeof cost.result) == sizeof cost.result &&
        wait4(child, NULL, 0, &usage) == child)
        cost.mebibytes = (double)usage.ru_maxrss / 1024;
    close(channel[0]);
    return cost;
}

/* `size` agents, at four cells of rooms to each. */
static struct history *start_crowd(struct load load)
{
    const int side = (int)sqrt(4.0 * load.size);
    struct scene scene = {.setup = {load.demo, map_rooms(side, side, 32), .seed = 1}};
    struct text error;
    run_options_place(&(struct run_options){0}, &scene.setup.map, &error);
    settings_init(&scene.setup.settings, load.demo, NULL, &error);
    settings_set_count(&scene.setup.settings, load.demo, 1000);
    int per_thousand = 0;
    for (int i = 0; demo_param(load.demo, i); i++)
        per_thousand += demo_param(load.demo, i)->flags == PARAM_CENSUS
                            ? (int)scene.setup.settings.value[i]
                            : 0;
    settings_set_count(&scene.setup.settings, load.demo, (int)(1000.0 * load.size / per_thousand));
    struct history *run = history_begin(&scene, 0, &error);
    run_ticks(run, 10);
    return run;
}

static double hold_crowd(struct load load)
{
    return start_crowd(load)->world->tick;
}

/* The two take turns of equal work, so that a busy moment on the machine is as likely in either. */
static double compare_crowds(struct load load)
{
    enum { TURNS = 5, TICKS = 16, TIMES = 10 };
    struct history *few = start_crowd(load),
                   *many = start_crowd((struct load){load.demo, TIMES * load.size});
    double best_few = HUGE_VAL, best_many = HUGE_VAL;
    for (int turn = 0; turn < TURNS; turn++) {
        double mean = 0;
        for (int i = 0; i < TIMES; i++)
            mean += replay_time(few, TICKS) / TIMES;
        best_few = fmin(best_few, mean);
        best_many = fmin(best_many, replay_time(many, TICKS));
    }
    return best_many / best_few;
}

static double run_million(struct load load)
{
    (void)load;
    run_ticks(start_run("wander", bench_map(), "wander.count=1000000", 1), TICKS_PER_SECOND);
    return 0;
}

/* An hour of every default demo in one workbench. Returns how many threads that started. */
static double watch_for_an_hour(struct load load)
{
    static struct workbench bench;
    struct text error;
    pool_set_threads(load.size);
    workbench_open(&bench, &(struct run_options){.demo = demo_at(0), .has_seed = true, .seed = 1},
                   &(struct scene){0}, &error);
    for (int i = 0; i < demo_count(); i++) {
        workbench_show(&bench, &bench.slots[i]);
        work_until(&bench, HUGE_VAL);
        run_ticks(bench.slot->history, 3600 * TICKS_PER_SECOND);
    }
    return pool_started();
}

static double find_hideouts(struct load load)
{
    const struct map map = map_rooms(load.size, load.size, 32);
    const struct trace_options options = chaser_options(&map, 0, INT_MAX);
    return hideouts_work(hideouts_begin(&options), HUGE_VAL);
}

void bench_scale(void)
{
    puts("\nTen times the agents, 100,000 to a million, with four cells of rooms to each, on one "
         "thread.\n"
         "Memory is the peak resident size of a process.");
    for (int i = 0; i < demo_count(); i++) {
        const struct demo *demo = demo_at(i);
        const struct cost few = in_child(hold_crowd, (struct load){demo, 100000}),
                          many = in_child(hold_crowd, (struct load){demo, 1000000});
        print_result(text_of("%s, time", demo_name(demo)).chars,
                     in_child(compare_crowds, (struct load){demo, 100000}).result, "times", "<15",
                     "");
        print_result(text_of("%s, memory", demo_name(demo)).chars, many.mebibytes / few.mebibytes,
                     "times", "<11", "");
    }
    print_result("a million wanderers, without history",
                 in_child(run_million, (struct load){0}).mebibytes, "MiB", "<64", "");
    const struct cost hour = in_child(watch_for_an_hour, (struct load){.size = 16});
    print_result("an hour of all five demos, with history", hour.mebibytes, "MiB", "<64", "");
    print_result("threads that those started, of 16", hour.result, "", "<0", "");
    const struct cost small = in_child(find_hideouts, (struct load){.size = 512}),
                      large = in_child(find_hideouts, (struct load){.size = 1024});
    print_result("hideouts, memory for four times the map", large.mebibytes / small.mebibytes,
                 "times", "<4", text_of("%.0f MiB at 512x512", small.mebibytes).chars);
}
