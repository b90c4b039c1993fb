#include "harness.h"
#include "worlds.h"

#include "base/angle.h"
#include "base/cpu.h"
#include "map/ray.h"

static struct history *one_wanderer(const char *values, float x, float y, float heading)
{
    struct history *run =
        start_run("wander", map_from("....#/....#/....#"),
                  text_of("wander.count=0 wander.jitter-chance=0%s", values).chars, 1);
    place_agent(run, "wanderer", x, y);
    herd_named(run, "wanderer")->heading[0] = heading;
    return run;
}

TEST(it_moves_three_sixty_fourths_of_a_cell)
{
    struct history *run = one_wanderer("", 0.5F, 0.5F, 90);
    const struct herd *herd = herd_named(run, "wanderer");
    assert_string_equal(
        step_and_ask(run, "wanderer", 0),
        "Cruising: at heading 90.0 its 1-cell ray met nothing; there was no jitter.");
    assert_true(herd->x[0] == 0.5F && herd->y[0] == 0.5F + 3.0F / 64 && herd->heading[0] == 90);
    history_destroy(run);
}

TEST(it_moves_first_and_then_turns_clockwise_from_a_wall)
{
    struct history *run = one_wanderer("", 2.96875F, 1.5F, 0);
    assert_contains(step_and_ask(run, "wanderer", 0), "met a wall, so it turned by +16 degrees");
    assert_string_equal(state_of(herd_named(run, "wanderer"), 0), "turning");
    assert_true(herd_named(run, "wanderer")->heading[0] == 16 && total_named(run, "bumps") == 0);
    history_destroy(run);
}

TEST(a_heading_keeps_its_excess_when_it_wraps)
{
    struct history *run = one_wanderer("", 0.5F, 1.5F, 172);
    run_ticks(run, 1);
    assert_true(herd_named(run, "wanderer")->heading[0] == -172);
    history_destroy(run);
}

TEST(a_blocked_move_is_not_made_and_counts_as_a_bump)
{
    struct history *run = one_wanderer(" wander.ray=0", 3.99F, 1.5F, 0);
    run_ticks(run, 2);
    assert_contains(step_and_ask(run, "wanderer", 0), "a bump");
    assert_true(herd_named(run, "wanderer")->x[0] == 3.99F && total_named(run, "bumps") == 3);
    assert_near(total_named(run, "coverage"), 1.0 / 12, 1e-9);
    history_destroy(run);
}

TEST(jitter_has_its_chance_and_its_size)
{
    enum { COUNT = 20000 };
    struct history *run =
        start_run("wander", map_from("...../..&../....."), "wander.count=20000 wander.ray=0", 1);
    const struct herd *herd = herd_named(run, "wanderer");
    memset(herd->heading, 0, COUNT * sizeof *herd->heading);
    run_ticks(run, 1);
    double turned = 0, size = 0, sum = 0;
    for (int i = 0; i < COUNT; i++) {
        assert_true(fabsf(herd->heading[i]) <= 15);
        turned += herd->heading[i] != 0;
        size += (double)fabsf(herd->heading[i]);
        sum += (double)herd->heading[i];
    }
    assert_near(turned / COUNT, 0.2, 0.01);
    assert_near(size / turned, 7.5, 0.25);
    assert_near(sum / turned, 0, 0.5);
    history_destroy(run);
}

static void check_reference(const char *values, double turning_share, double cells_visited)
{
    enum { AGENTS = 400, TICKS = 3600 };
    struct history *run = start_run("wander", map_from("classic"), values, 1);
    const struct herd *herd = herd_named(run, "wanderer");
    bool seen[AGENTS][100] = {{false}};
    double turning = 0, visited = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        run_ticks(run, 1);
        turning += total_named(run, "turning");
        for (int i = 0; i < AGENTS; i++) {
            bool *cell = &seen[i][map_index(&run->world->map, herd_cell(herd, i))];
            visited += !*cell;
            *cell = true;
        }
    }
    assert_near(turning / AGENTS / TICKS, turning_share, 0.004);
    assert_near(visited / AGENTS, cells_visited, 1.5);
    history_destroy(run);
}

TEST(the_reference_figures_hold)
{
    check_reference("wander.count=400", 0.093, 45);
    check_reference("wander.count=400 wander.ray=2", 0.112, 39);
}

/* Holds the kernel to the scalar ray, which also shows that no move enters or crosses a wall. */
TEST(on_any_map_it_follows_the_exact_ray)
{
    uint64_t stream = 3;
    for (int trial = 0; trial < 150; trial++) {
        enum { COUNT = 37 };
        cpu_limit_lanes(4 << trial % 3);
        struct history *run = start_run("wander",
                                        map_random(&stream, 1 + roll_below(&stream, 60),
                                                   1 + roll_below(&stream, 40), trial % 40),
                                        "wander.count=37", stream);
        scramble_params(run, &stream);
        const struct herd *herd = herd_named(run, "wanderer");
        const struct world *world = run->world;
        const float stride =
            world->settings.value[demo_find_param(world->demo, "wander.speed")] / 60;
        const float reach = world->settings.value[demo_find_param(world->demo, "wander.ray")];
        for (int i = 0; i < COUNT; i += 2)
            herd->heading[i] =
                angle_wrap(45.0F * (float)roll_below(&stream, 8)); /* straight at corners */
        for (int tick = 0; tick < 100; tick++) {
            struct ray rays[COUNT];
            struct cell wall;
            for (int i = 0; i < COUNT; i++) {
                const float cos = angle_cos(herd->heading[i]), sin = angle_sin(herd->heading[i]);
                const struct ray move = {herd->x[i], herd->y[i], cos * stride, sin * stride};
                const bool blocked = ray_blocked(&world->map, move, &wall);
                rays[i] =
                    (struct ray){blocked ? move.x : move.x + move.dx,
                                 blocked ? move.y : move.y + move.dy, cos * reach, sin * reach};
            }
            run_ticks(run, 1);
            for (int i = 0; i < COUNT; i++) {
                assert_true(herd->x[i] == rays[i].x && herd->y[i] == rays[i].y);
                assert_true(map_open(&world->map, herd_cell(herd, i)));
                assert_string_equal(state_of(herd, i), ray_blocked(&world->map, rays[i], &wall)
                                                           ? "turning"
                                                           : "cruising");
            }
        }
        history_destroy(run);
    }
}

RUN_TESTS(CASE(it_moves_three_sixty_fourths_of_a_cell),
          CASE(it_moves_first_and_then_turns_clockwise_from_a_wall),
          CASE(a_heading_keeps_its_excess_when_it_wraps),
          CASE(a_blocked_move_is_not_made_and_counts_as_a_bump),
          CASE(jitter_has_its_chance_and_its_size), CASE(the_reference_figures_hold),
          CASE(on_any_map_it_follows_the_exact_ray))
