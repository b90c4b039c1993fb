/* How time and memory grow. Each figure comes from a child process of its own. */
#include "bench.h"

#include "analysis/hideouts.h"
#include "base/pool.h"
#include "live/workbench.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

struct job {
    const struct demo *demo;
    int size;
};

struct cost {
    double result, mebibytes;
};

static struct cost in_child(double (*work)(struct job job), struct job job)
{
    struct cost cost = {(double)NAN, (double)NAN};
    int channel[2];
    fflush(stdout);
    if (pipe(channel) != 0)
        return cost;
    const pid_t child = fork();
    if (child == 0) {
        pool_set_threads(1);
        const double result = work(job);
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
static struct history *start_crowd(struct job job)
{
    const int side = (int)sqrt(4.0 * job.size);
    struct scene scene = {.demo = job.demo, .map = map_rooms(side, side, 32), .seed = 1};
    struct text error;
    recipe_place(&(struct recipe){0}, &scene.map, &error);
    settings_init(&scene.settings, job.demo, NULL, &error);
    settings_set_count(&scene.settings, job.demo, 1000);
    int per_thousand = 0;
    for (int i = 0; demo_param(job.demo, i); i++)
        per_thousand +=
            demo_param(job.demo, i)->flags == PARAM_CENSUS ? (int)scene.settings.value[i] : 0;
    settings_set_count(&scene.settings, job.demo, (int)(1000.0 * job.size / per_thousand));
    struct history *run = history_begin(&scene, 0, &error);
    run_ticks(run, 10);
    return run;
}

static double hold_crowd(struct job job)
{
    return start_crowd(job)->world->tick;
}

/* The two take turns of equal work, so that a busy moment on the machine is as likely in either. */
static double compare_crowds(struct job job)
{
    enum { TURNS = 5, TICKS = 16, TIMES = 10 };
    struct history *few = start_crowd(job),
                   *many = start_crowd((struct job){job.demo, TIMES * job.size});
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

static double run_million(struct job job)
{
    (void)job;
    run_ticks(start_run("wander", bench_map(), "wander.count=1000000", 1), TICKS_PER_SECOND);
    return 0;
}

/* An hour of every default demo in one workbench. Returns how many threads that started. */
static double watch_for_an_hour(struct job job)
{
    static struct workbench bench;
    struct text error;
    pool_set_threads(job.size);
    workbench_open(&bench, &(struct recipe){.demo = demos, .has_seed = true, .seed = 1},
                   &(struct scene){0}, &error);
    for (int i = 0; i < demo_count && workbench_show(&bench, &demos[i], &error); i++)
        run_ticks(bench.slot->history, 3600 * TICKS_PER_SECOND);
    return pool_started();
}

static double find_hideouts(struct job job)
{
    const struct map map = map_rooms(job.size, job.size, 32);
    return hideouts_work(hideouts_begin(&(struct survey){&map, .within = INT_MAX}), HUGE_VAL);
}

void bench_scale(void)
{
    puts("\nTen times the agents, 100,000 to a million, with four cells of rooms to each, on one "
         "thread.\n"
         "Memory is the peak resident size of a process.");
    for (const struct demo *demo = demos; demo < demos + demo_count; demo++) {
        const struct cost few = in_child(hold_crowd, (struct job){demo, 100000}),
                          many = in_child(hold_crowd, (struct job){demo, 1000000});
        print_result(text_of("%s, time", demo_name(demo)).chars,
                     in_child(compare_crowds, (struct job){demo, 100000}).result, "times", "<15",
                     "");
        print_result(text_of("%s, memory", demo_name(demo)).chars, many.mebibytes / few.mebibytes,
                     "times", "<11", "");
    }
    print_result("a million wanderers, without history",
                 in_child(run_million, (struct job){0}).mebibytes, "MiB", "<64", "");
    const struct cost hour = in_child(watch_for_an_hour, (struct job){.size = 16});
    print_result("an hour of all five demos, with history", hour.mebibytes, "MiB", "<64", "");
    print_result("threads that those started, of 16", hour.result, "", "<0", "");
    const struct cost small = in_child(find_hideouts, (struct job){.size = 512}),
                      large = in_child(find_hideouts, (struct job){.size = 1024});
    print_result("hideouts, memory for four times the map", large.mebibytes / small.mebibytes,
                 "times", "<4", text_of("%.0f MiB at 512x512", small.mebibytes).chars);
}
