#include "harness.h"
#include "worlds.h"

#include "base/cpu.h"

/* Steady worms on one row, with the target's centre at x = 0.5. */
static struct history *worms_at(const char *values, const float *xs, int count)
{
    struct history *run =
        start_run("glow", map_from("@..#......"),
                  text_of("glow.count=0 glow.jitter=0 glow.speed=30 %s", values).chars, 1);
    for (int i = 0; i < count; i++)
        place_agent(run, "worm", xs[i], 0.5F);
    return run;
}

TEST(it_flies_over_walls_and_stops_on_its_leader)
{
    struct history *run = worms_at("glow.near=0", (float[]){4.75F}, 1);
    for (int tick = 1; tick < 12; tick++) {
        run_ticks(run, 1);
        assert_near(herd_named(run, "worm")->x[0], fmax(4.75 - tick * 0.5, 0.5), 1e-6);
    }
    assert_true(total_named(run, "mean_distance") == 0);
    history_destroy(run);
}

TEST(it_keeps_its_sign_between_near_and_far)
{
    static const double path[] = {2, 1.5, 1, 1.5, 2, 2.5, 3, 2.5};
    struct history *run = worms_at("glow.near=0.9 glow.far=2.1", (float[]){2.5F}, 1);
    for (int i = 0; i < COUNT_OF(path); i++) {
        const char *why = step_and_ask(run, "worm", 0);
        assert_near(herd_named(run, "worm")->x[0], path[i], 1e-6);
        assert_string_equal(state_of(herd_named(run, "worm"), 0),
                            i >= 3 && i < 7 ? "retreating" : "approaching");
        assert_contains(why, i == 3   ? "0.50 cells off, nearer than 0.9"
                             : i == 7 ? "farther than 2.1"
                                      : "between 0.9 and 2.1");
    }
    history_destroy(run);
}

TEST(on_its_leader_a_retreating_worm_has_no_direction)
{
    struct history *run = worms_at("glow.near=1", (float[]){0.5F}, 1);
    run_ticks(run, 3);
    assert_true(herd_named(run, "worm")->x[0] == 0.5F && total_named(run, "retreating") == 1);
    history_destroy(run);
}

TEST(in_a_chain_it_follows_where_the_one_before_was)
{
    struct history *run = worms_at("glow.near=0 glow.chain=3", (float[]){5, 5.25F, 2, 8, 7}, 5);
    static const double expected[] = {4.5, 5, 2.5, 7.5, 7.5};
    assert_contains(step_and_ask(run, "worm", 4), "its leader, worm 3, was 1.00 cells off");
    for (int i = 0; i < COUNT_OF(expected); i++)
        assert_near(herd_named(run, "worm")->x[i], expected[i], 1e-6);
    history_destroy(run);
}

TEST(it_stays_on_the_map)
{
    uint64_t stream = 5;
    for (int trial = 0; trial < 60; trial++) {
        struct history *run =
            start_run("glow", map_random(&stream, 1 + trial % 9, 1 + trial % 7, 20), "", stream);
        const struct herd *herd = herd_named(run, "worm");
        scramble_params(run, &stream);
        for (int tick = 0; tick < 100; tick++) {
            run_ticks(run, 1);
            for (int i = 0; i < herd->count; i++)
                assert_true(herd->x[i] >= 0 && herd->y[i] >= 0 &&
                            map_contains(&run->world->map, herd_cell(herd, i)));
        }
        history_destroy(run);
    }
}

static double settled_distance(const char *values, int side, int ticks)
{
    struct map map = map_open_field(side, side);
    map_add_start(&map, (struct cell){side / 2, side / 2}); /* on the target */
    struct history *run =
        start_run("glow", map, text_of("preset=classic glow.count=2000%s", values).chars, 1);
    run_ticks(run, ticks);
    const double distance = total_named(run, "mean_distance");
    history_destroy(run);
    return distance;
}

TEST(the_reference_figures_hold)
{
    assert_near(settled_distance(" glow.speed=1 glow.jitter=0.1", 21, 2000), 0.21, 0.015);
    assert_near(settled_distance(" glow.speed=6 glow.jitter=0.5", 41, 1000), 0.88, 0.05);
    assert_near(settled_distance("", 201, 10000), 20, 1);
}

/* A crowd far from the target takes a short cut through the kernel, until some come near. */
TEST(in_a_crowd_each_flies_as_it_would_alone)
{
    enum { WORMS = 300 };
    for (int lanes = 4; lanes <= MAX_LANES; lanes *= 2) {
        cpu_limit_lanes(lanes);
        float xs[WORMS];
        for (int i = 0; i < WORMS; i++)
            xs[i] = i == 77 ? 4.25F : 9.5F;
        const char *values = "glow.near=1 glow.far=3";
        struct history *crowd = worms_at(values, xs, WORMS), *pair = worms_at(values, xs + 77, 2);
        const struct herd *many = herd_named(crowd, "worm"), *two = herd_named(pair, "worm");
        for (int tick = 0; tick < 40; tick++) {
            run_ticks(crowd, 1);
            run_ticks(pair, 1);
            for (int i = 0; i < WORMS; i++)
                assert_true(many->x[i] == two->x[i != 77] && many->state[i] == two->state[i != 77]);
        }
        history_destroy(crowd);
        history_destroy(pair);
    }
}

RUN_TESTS(CASE(in_a_crowd_each_flies_as_it_would_alone),
          CASE(it_flies_over_walls_and_stops_on_its_leader),
          CASE(it_keeps_its_sign_between_near_and_far),
          CASE(on_its_leader_a_retreating_worm_has_no_direction),
          CASE(in_a_chain_it_follows_where_the_one_before_was), CASE(it_stays_on_the_map),
          CASE(the_reference_figures_hold))
