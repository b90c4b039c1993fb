#include "harness.h"
#include "worlds.h"

static struct history *chase_on(const char *rows, const char *values)
{
    return start_run("chase", map_from(rows), values, 1);
}

static void move_target(struct history *run, int x, int y)
{
    struct text refusal;
    assert_true(history_input(run, (struct input){.type = INPUT_TARGET, .cell = {x, y}}, &refusal));
}

/* The first letter of each step that the first chaser takes, and then its state. */
static void check_path(const char *rows, const char *values, const char *expected)
{
    struct history *run = chase_on(rows, values);
    const struct herd *herd = herd_named(run, "chaser");
    struct text path = {0};
    run_ticks(run, 1);
    for (int step = 0; step < 40; step++) {
        const struct cell from = herd_cell(herd, 0);
        run_ticks(run, 8);
        for (enum direction way = EAST; way < NO_DIRECTION; way++)
            if (cell_equal(cell_step(from, way), herd_cell(herd, 0)))
                text_add(&path, "%c", direction_name(way)[0]);
    }
    text_add(&path, " %s", state_of(herd, 0));
    assert_string_equal(path.chars, expected);
    history_destroy(run);
}

TEST(it_has_gone_k_cells_at_tick_one_plus_eight_k)
{
    struct history *run = chase_on("&....@", "");
    const struct herd *herd = herd_named(run, "chaser");
    for (int tick = 1; tick <= 41; tick++) {
        run_ticks(run, 1);
        assert_true(herd->x[0] == 0.5F + (float)(tick - 1) / 8 && herd->y[0] == 0.5F);
        assert_string_equal(state_of(herd, 0), tick < 41 ? "moving" : "arrived");
    }
    history_destroy(run);
}

TEST(it_closes_the_wider_gap_and_y_wins_ties)
{
    check_path("&.../..../...@", "", "esese arrived");
    check_path("&#./.../..@", "", "sese arrived");
    check_path("&../#../..@", "", "esse arrived");
}

TEST(it_never_steps_away)
{
    check_path("..#../&.#.@/.....", "", "e stuck");
    check_path("&#./#../..@", "", " stuck");
    check_path("dead-end", "", "eeeeeeeee stuck");
    check_path("t-junction", "", "nnnn stuck");
    check_path("hiding-wall", "", "eeeeeeees stuck");
}

TEST(it_says_why_it_is_stuck_and_wakes_when_the_target_moves)
{
    struct history *run = chase_on("&#....@/.......", "");
    assert_string_equal(step_and_ask(run, "chaser", 0),
                        "Stuck: the target is 6 east and 0 south; east is a wall, and there is no "
                        "other way to try.");
    move_target(run, 6, 1);
    assert_string_equal(step_and_ask(run, "chaser", 0),
                        "Moving south: the target is 6 east and 1 south; east is a wall, so it "
                        "closes the other gap.");
    history_destroy(run);
}

TEST(it_never_changes_its_mind_within_a_step)
{
    struct history *run = chase_on(".&..@", "chase.speed=25");
    run_ticks(run, 2);
    move_target(run, 0, 0);
    assert_contains(step_and_ask(run, "chaser", 0), "Moving east: the target was 3 east");
    run_ticks(run, 1);
    assert_true(herd_named(run, "chaser")->x[0] == 2.5F &&
                herd_named(run, "chaser")->heading[0] == 180);
    history_destroy(run);
}

TEST(insight_is_the_longest_route_that_it_follows)
{
    check_path(".../&#@/...", "chase.insight=3", " stuck");
    check_path(".../&#@/...", "chase.insight=4", "seen arrived");
    check_path("&../.../..@", "preset=perfect", "sese arrived");
    check_path("@../.#./.#./#&.", "preset=perfect", "ennnww arrived");
    check_path("&.#@", "preset=perfect", "e stuck");
}

TEST(a_still_target_never_makes_it_loop)
{
    uint64_t stream = 4;
    for (int trial = 0; trial < 200; trial++) {
        enum { COUNT = 10, SIDE = 20 };
        const int insight = trial % 2 * roll_below(&stream, 60);
        struct history *run = start_run(
            "chase", map_random(&stream, SIDE, SIDE, trial % 45),
            text_of("chase.count=10 chase.speed=60 chase.insight=%d", insight).chars, stream);
        const struct herd *herd = herd_named(run, "chaser");
        const struct world *world = run->world;
        move_target(run, roll_below(&stream, SIDE), roll_below(&stream, SIDE));
        bool left[COUNT][SIDE * SIDE] = {{false}};
        for (int tick = 0; tick < 120; tick++) {
            struct cell from[COUNT];
            for (int i = 0; i < COUNT; i++)
                from[i] = herd_cell(herd, i);
            run_ticks(run, 1);
            for (int i = 0; i < COUNT; i++) {
                const struct cell to = herd_cell(herd, i);
                assert_true(map_open(&world->map, to) &&
                            abs(to.x - from[i].x) + abs(to.y - from[i].y) <= 1);
                assert_false(left[i][map_index(&world->map, to)]);
                left[i][map_index(&world->map, from[i])] = !cell_equal(to, from[i]);
            }
        }
        assert_true(total_named(run, "moving") == 0);
        history_destroy(run);
    }
}

static int seeds_with_catch_and_failure(float target_speed)
{
    int count = 0;
    for (uint64_t seed = 1; seed <= 200; seed++) {
        struct history *run =
            start_run("chase", map_from(demo_home(demo_find("chase"))),
                      text_of("target.speed=%g", (double)target_speed).chars, seed);
        bool caught = false, failed = false;
        for (int tick = 0; tick < 600; tick++) {
            run_ticks(run, 1);
            caught |= total_named(run, "arrived") > 0;
            failed |= total_named(run, "stuck") > 0;
        }
        count += caught && failed;
        history_destroy(run);
    }
    return count;
}

TEST(its_own_map_shows_a_catch_and_a_failure_for_nine_seeds_in_ten)
{
    assert_in_range(seeds_with_catch_and_failure(0), 180, 200);
    assert_in_range(seeds_with_catch_and_failure(demo_stroll_speed(demo_find("chase"))), 180, 200);
}

RUN_TESTS(CASE(it_has_gone_k_cells_at_tick_one_plus_eight_k),
          CASE(it_closes_the_wider_gap_and_y_wins_ties), CASE(it_never_steps_away),
          CASE(it_says_why_it_is_stuck_and_wakes_when_the_target_moves),
          CASE(it_never_changes_its_mind_within_a_step),
          CASE(insight_is_the_longest_route_that_it_follows),
          CASE(a_still_target_never_makes_it_loop),
          CASE(its_own_map_shows_a_catch_and_a_failure_for_nine_seeds_in_ten))
