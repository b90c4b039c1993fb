/* Traps and hideouts, against chasers that are really simulated from every start. */
#include "harness.h"
#include "worlds.h"

#include "analysis/hideouts.h"
#include "analysis/traps.h"
#include "base/cpu.h"
#include "base/pool.h"
#include "behaviours/chase_scan.h"

#include <limits.h>

/* A chaser on every open cell, run until all are at rest. `steps` is indexed as the chasers. */
static struct history *simulate(const struct map *map, struct cell target, int insight, int *steps)
{
    struct map copy;
    map_copy(&copy, map);
    copy.start_count = 0;
    for (int i = 0; i < map_area(map); i++)
        if (!map->wall[i])
            map_add_start(&copy, map_cell(map, i));
    copy.has_target = true;
    copy.target = target;
    struct history *run =
        start_run("chase", copy, text_of("chase.speed=60 chase.insight=%d", insight).chars, 1);
    const struct herd *herd = herd_named(run, "chaser");
    memset(steps, 0, sizeof *steps * herd->count);
    for (bool moving = true; moving;) {
        run_ticks(run, 1);
        moving = false;
        for (int i = 0; i < herd->count; i++) {
            const bool on_its_way = state_of(herd, i)[0] == 'm' || state_of(herd, i)[0] == 'r';
            steps[i] += on_its_way;
            moving |= on_its_way;
        }
    }
    return run;
}

static void check_target(const struct hideouts *hideouts, const uint8_t *starts, struct cell target)
{
    const struct trace_options *options = &hideouts->scan.options;
    const struct map *map = options->map;
    static int steps[4096];
    struct history *run = simulate(map, target, trace_insight(options), steps);
    const struct herd *herd = herd_named(run, "chaser");
    struct traps *traps = traps_begin(options, target);
    assert_true(traps_work(traps, HUGE_VAL));
    int caught = 0, connected = 0;
    for (int i = 0; i < herd->count; i++) {
        const struct cell start = run->world->map.starts[i];
        const int index = map_index(map, start);
        const bool counts =
            starts[index] && abs(start.x - target.x) + abs(start.y - target.y) <= options->within;
        const bool arrived = strcmp(state_of(herd, i), "arrived") == 0,
                   has_route = flood_length(&traps->routes, map, start) != NO_ROUTE;
        assert_int_equal(traps->tracks.ending[index], !counts     ? NOT_A_START
                                                      : arrived   ? ARRIVES
                                                      : has_route ? STUCK
                                                                  : CUT_OFF);
        assert_true(!counts || (traps->tracks.end[index] == map_index(map, herd_cell(herd, i)) &&
                                traps->tracks.steps[index] == steps[i]));
        caught += counts && arrived;
        connected += counts && has_route;
    }
    assert_int_equal(hideouts->arrivals.caught[map_index(map, target)], caught);
    assert_int_equal(hideouts->arrivals.connected[map_index(map, target)], connected);
    traps_destroy(traps);
    history_destroy(run);
}

TEST(both_agree_with_simulated_chasers)
{
    pool_set_threads(1); /* threads outlast a test, and another counts them */
    static const int widths[] = {1, 2, 7, 63, 64, 65, 127, 128, 129, 150},
                     insights[] = {0, 0, 1, 6, 70, 0, ANY_LENGTH};
    uint64_t stream = 1;
    for (int trial = 0; trial < 90; trial++) {
        struct map map = map_random(&stream, widths[trial % COUNT_OF(widths)],
                                    1 + roll_below(&stream, 9), trial % 9 * roll_below(&stream, 6));
        for (int i = 0; trial % 11 == 3 && i < 9; i++)
            map_add_start(
                &map, map_nearest_open(&map, map_cell(&map, roll_below(&stream, map_area(&map)))));
        const struct trace_options options =
            chaser_options(&map, insights[trial % COUNT_OF(insights)],
                           trial % 3 ? INT_MAX : roll_below(&stream, 90));
        cpu_limit_lanes(4 << trial % 3);
        struct hideouts *hideouts = hideouts_begin(&options);
        while (!hideouts_work(hideouts, 0))
            continue;
        uint8_t *starts = trace_starts(&options);
        for (int i = 0; i < map_area(&map); i += 1 + roll_below(&stream, 1 + map_area(&map) / 25))
            if (!map.wall[i])
                check_target(hideouts, starts, map_cell(&map, i));
        free(starts);
        hideouts_destroy(hideouts);
        map_free(&map);
    }
}

static int arrivals_by_following(const struct trace_options *options, struct cell target)
{
    struct traps *traps = traps_begin(options, target);
    assert_true(traps_work(traps, HUGE_VAL));
    int arrivals = 0;
    for (int i = 0; i < map_area(options->map); i++)
        arrivals += traps->tracks.ending[i] == ARRIVES;
    traps_destroy(traps);
    return arrivals;
}

/* The maps are high enough to fill every lane, and have long ways round. */
TEST(targets_that_share_a_scan_are_each_counted_right)
{
    pool_set_threads(1);
    static const int insights[] = {0, 9, 33, 64, MOST_SCANNED_INSIGHT, MOST_SCANNED_INSIGHT + 1},
                     withins[] = {INT_MAX, 2, 12, 32, 45};
    uint64_t stream = 2;
    for (int trial = 0; trial < 60; trial++) {
        struct map map = map_random(&stream, 60 + roll_below(&stream, 50),
                                    15 + roll_below(&stream, 25), trial % 4 * 12);
        for (int i = 0; trial % 7 < 2 && i < 1 + trial % 3; i++)
            map_add_start(
                &map, map_nearest_open(&map, map_cell(&map, roll_below(&stream, map_area(&map)))));
        const struct trace_options options = chaser_options(
            &map, insights[trial % COUNT_OF(insights)], withins[trial % COUNT_OF(withins)]);
        cpu_limit_lanes(4 << roll_below(&stream, 3));
        struct hideouts *hideouts = hideouts_begin(&options);
        assert_true(hideouts_work(hideouts, HUGE_VAL));
        for (int i = 0; i < map_area(&map); i += 1 + roll_below(&stream, 80))
            if (!map.wall[i])
                assert_int_equal(hideouts->arrivals.caught[i],
                                 arrivals_by_following(&options, map_cell(&map, i)));
        hideouts_destroy(hideouts);
        map_free(&map);
    }
}

TEST(threads_and_slices_change_nothing)
{
    struct map map = map_rooms(260, 200, 13);
    const struct trace_options options = chaser_options(&map, 3, 40);
    pool_set_threads(1);
    struct hideouts *alone = hideouts_begin(&options);
    assert_true(hideouts_work(alone, HUGE_VAL));
    pool_set_threads(3);
    struct hideouts *shared = hideouts_begin(&options);
    int slices = 1;
    while (!hideouts_work(shared, 0))
        slices++;
    assert_true(slices > 100 && pool_started() == 2);
    assert_memory_equal(alone->arrivals.caught, shared->arrivals.caught,
                        sizeof *alone->arrivals.caught * map_area(&map));
    hideouts_destroy(alone);
    hideouts_destroy(shared);
    map_free(&map);
}

RUN_TESTS(CASE(both_agree_with_simulated_chasers),
          CASE(targets_that_share_a_scan_are_each_counted_right),
          CASE(threads_and_slices_change_nothing))
