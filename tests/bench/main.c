#include "bench.h"

#include "base/clock.h"
#include "base/cpu.h"
#include "base/printable.h"
#include "options/run_options.h"
#include "sim/state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int misses;

void print_result(const char *what, double value, const char *unit, const char *bar,
                  const char *detail)
{
    const bool met =
        !*bar || (*bar == '<' ? value <= strtod(bar + 1, NULL) : value >= strtod(bar, NULL));
    misses += !met;
    printf("  %-40s %7.*f %-6s %-9s %s%s\n", what,
           value < 10 && value != floor(value)    ? 2
           : value < 100 && value != floor(value) ? 1
                                                  : 0,
           value, unit, *bar ? text_of("bar %s", bar).chars : "", met ? "" : "MISSED ", detail);
    fflush(stdout);
}

double seconds_of(struct rusage usage)
{
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

double seconds_used(int who)
{
    struct rusage usage;
    getrusage(who, &usage);
    return seconds_of(usage);
}

struct map bench_map(void)
{
    const char *path = getenv("MAP");
    struct map map;
    struct text error;
    if (!path || !*path)
        return map_rooms(512, 512, 32);
    if (!operand_open_map(path, (struct level_options){0}, &map, &error)) {
        report("%s", error.chars);
        exit(EXIT_BAD_INPUT);
    }
    return map;
}

double best_time(void (*work)(void *context), void *context, double seconds)
{
    double best = HUGE_VAL;
    const double end = clock_now() + seconds;
    for (int calls = 0; calls < 3 || clock_now() < end; calls++) {
        const double start = clock_now();
        work(context);
        best = fmin(best, clock_now() - start);
    }
    return best;
}

double replay_time(struct history *run, int ticks)
{
    if (run->snapshots.count == 0) {
        while (run->world->tick % SNAPSHOT_TICKS != 0)
            world_step(run->world, NULL);
        snapshots_set_budget(&run->snapshots, SIZE_MAX, 0, 0);
        snapshots_offer(&run->snapshots, run->world);
    }
    state_restore(run->world, run->snapshots.items->bytes);
    const double start = clock_now();
    for (int tick = 0; tick < ticks; tick++)
        world_step(run->world, NULL);
    return (clock_now() - start) / ticks;
}

int main(int argc, char **argv)
{
    /* The first three measure memory, so they go before anything has grown this process. */
    static const struct {
        const char *name;
        void (*run)(void);
    } parts[] = {{"scale", bench_scale},     {"ambient", bench_ambient}, {"check", bench_check},
                 {"speed", bench_speed},     {"lua", bench_lua},         {"game", bench_game},
                 {"readers", bench_readers}, {"keys", bench_keys},       {"link", bench_link},
                 {"cones", bench_cones},     {"tmux", bench_tmux},       {"outwit", bench_outwit}};
    printf("%d cores, vectors of %d lanes\n", cpu_count(), cpu_lanes());
    for (int i = 0; i < COUNT_OF(parts); i++) {
        bool wanted = argc == 1;
        for (int j = 1; j < argc; j++)
            wanted |= strcmp(argv[j], parts[i].name) == 0;
        if (wanted)
            parts[i].run();
    }
    printf("\nBars missed: %d\n", misses);
    return misses > 0;
}
