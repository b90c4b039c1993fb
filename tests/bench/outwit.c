/* The search for a way past the enemy: its speed, its memory, and how much it settles. */
#include "bench.h"
#include "ways.h"

#include "base/clock.h"

#include <math.h>

/* From the middle of the dungeon to its north-east corner. */
static const struct quest crossing = {
    .goal = {90, 3}, .beat = 8, .last_tick = MAX_TICKS, .most_bytes = 256 << 20};

static struct way timed_way(const char *values, const struct quest *quest, double *seconds)
{
    struct history *run = start_run("chase", map_from("dungeon"), values, 1);
    const double began = clock_now();
    struct way way = outwit(run->world, quest);
    *seconds = clock_now() - began;
    if (way.outcome == WAY_FOUND && !way_replays(run, quest, &way))
        print_result("  ways that do not replay", 1, "", "<0", values);
    way_free(&way);
    history_destroy(run);
    return way;
}

static void against_plain_search(void)
{
    const char *const values = "chase.count=1";
    double seconds;
    const struct way way = timed_way(values, &crossing, &seconds);
    struct history *run = start_run("chase", map_from("dungeon"), values, 1);
    const double began = clock_now();
    const int end = plain_way(run->world, &crossing, false);
    const double plain = clock_now() - began;
    history_destroy(run);
    print_result("a clear run, against a plain search", plain / seconds, "times", "10",
                 text_of("one chaser; %.2g s against %.2g", seconds, plain).chars);
    print_result("  ticks between their answers", abs(end - way.end_tick), "", "<0", "");
}

void bench_outwit(void)
{
    static const int counts[] = {8, 16, 20, 32, 64};
    puts(
        "\noutwit on the dungeon, from the middle to 90,3, on one thread and within 256 MiB. A few "
        "chasers\nleave a near way, and a crowd soon ends every try, so the hard cases lie "
        "between.");
    against_plain_search();
    struct way largest = {0};
    double largest_seconds = HUGE_VAL;
    int most = 0;
    for (int i = 0; i < COUNT_OF(counts); i++) {
        const int chasers = counts[i];
        double seconds;
        const struct way way =
            timed_way(text_of("chase.count=%d", chasers).chars, &crossing, &seconds);
        const struct text outcome = way.outcome == WAY_FOUND  ? text_of("tick %d", way.end_tick)
                                    : way.outcome == WAY_NONE ? text_of("no way")
                                                              : text_of("not settled");
        print_result(
            text_of("%d chasers: %s", chasers, outcome.chars).chars, seconds, "s", "",
            text_of("%s states, %zu MiB", text_count(way.states).chars, way.bytes >> 20).chars);
        if (way.outcome != WAY_TOO_LARGE && way.states > largest.states) {
            largest = way;
            largest_seconds = seconds;
            most = chasers;
        }
    }
    print_result("chasers in the largest that is settled", most, "", "", "");
    print_result("  states a second", largest.states / largest_seconds / 1e3, "k", "", "");
    print_result("  bytes a state", (double)largest.bytes / largest.states, "", "", "");
}
