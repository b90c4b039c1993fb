/* --ambient, its levels, and the patience that keeps glow worms off the edges. */
#include "harness.h"
#include "workbench.h"

#include "base/numbers.h"
#include "map/landscape.h"

#include <math.h>
#include <string.h>

static void run_for(int seconds, int columns, int rows)
{
    for (int second = 0; second < seconds; second++) {
        history_seek(bench.slot->history, world()->tick + TICKS_PER_SECOND);
        work_until(&bench, HUGE_VAL);
        work_until(&bench, HUGE_VAL);
        draw(columns, rows);
    }
}

static void open_ambient(const char *demo, bool touring, int columns, int rows)
{
    open_bench(demo, NULL);
    bench.given.seed = 1;
    bench.ambient.on = true;
    bench.touring = touring;
    draw(columns, rows);
    work_until(&bench, HUGE_VAL); /* asks for the act */
    work_until(&bench, HUGE_VAL);
}

TEST(levels_of_any_size_are_one_roomy_region)
{
    static const struct cell sizes[] = {{1, 1}, {5, 40}, {9, 9}, {40, 24}, {100, 50}};
    for (int i = 0; i < 3 * 20 * COUNT_OF(sizes); i++) {
        const struct cell size = sizes[i / 3 % COUNT_OF(sizes)];
        struct map map;
        struct flood flood = {0};
        landscape_make(&map, (enum landscape)(i % 3), size.x, size.y, (uint64_t)i);
        flood_from(&flood, &map, map.target, ANY_LENGTH);
        assert_int_equal(flood.count, map.open_count);
        assert_true(map.open_count > (size.x >= 40 ? map_area(&map) / 5 : 0));
        flood_free(&flood);
        map_free(&map);
    }
}

TEST(it_fits_the_window_and_any_key_gives_the_same_world_back)
{
    open_ambient("wander", false, 120, 30);
    assert_true(world()->map.width == 60 && world()->map.height == 30);
    run_for(3, 90, 20);
    assert_true(world()->map.width == 45 && world()->map.height == 20);
    assert_null(strstr(screen, "tick"));
    const uint64_t hash = world_hash(world());
    press("r");
    assert_contains(screen, "tick");
    assert_true(world_hash(world()) == hash && bench.slot->unsaved == 0);
    close_bench();
}

TEST(chasers_never_end_up_as_one_or_two_groups)
{
    open_ambient("chase", false, 80, 24);
    run_for(10, 80, 24);
    for (int look = 0; look < 12; look++) {
        run_for(5, 80, 24);
        const struct herd *herd = world()->herds;
        int groups = 0;
        for (int i = 0; i < herd->count; i++) {
            int first = 0;
            while (!cell_equal(herd_cell(herd, first), herd_cell(herd, i)))
                first++;
            groups += first == i;
        }
        assert_in_range(groups, 5, herd->count);
    }
    close_bench();
}

TEST(it_moves_on_unless_a_demo_is_named)
{
    open_ambient("chase", true, 40, 12);
    assert_string_equal(demo_name(world()->demo), "glow");
    run_for(46, 40, 12);
    assert_string_equal(demo_name(world()->demo), "wander");
    close_bench();
}

static int longest_retreat(const char *preset)
{
    struct scene scene = {.setup.map = map_from(".......\n...@...\n.......\n")};
    open_bench_with((struct run_options){demo_find("glow"), .preset = preset}, &scene);
    int longest = 0;
    for (int tick = 0, run = 0; tick < 600; tick++) {
        history_step(bench.slot->history);
        const struct herd *herd = bench.slot->history->world->herds;
        run = strcmp(herd_state(herd, 0)->name, "retreating") == 0 ? run + 1 : 0;
        longest = max_int(longest, run);
    }
    close_bench();
    return longest;
}

TEST(patience_ends_a_retreat)
{
    assert_in_range(longest_retreat("swarm"), 121, 600);
    assert_in_range(longest_retreat("restless"), 1, 120);
}

RUN_TESTS(CASE(levels_of_any_size_are_one_roomy_region),
          CASE(it_fits_the_window_and_any_key_gives_the_same_world_back),
          CASE(chasers_never_end_up_as_one_or_two_groups), CASE(it_moves_on_unless_a_demo_is_named),
          CASE(patience_ends_a_retreat))
