/* Starts, counts, the stroll, inputs, and the same bits on every path. */
#include "harness.h"
#include "worlds.h"

#include "base/cpu.h"
#include "base/pool.h"

static void check_count(const char *demo, struct map map, const char *values, const char *column,
                        double expected)
{
    struct history *run = start_run(demo, map, values, 1);
    assert_near(total_named(run, column), expected, 0);
    history_destroy(run);
}

TEST(counts_follow_the_map)
{
    check_count("wander", map_from("gallery"), "", "agents", 10);
    check_count("chase", map_from("ambush"), "", "agents", 8);
    check_count("glow", map_open_field(300, 300), "", "agents", 24);
    check_count("chase", map_from("&.&.."), "", "agents", 2);
    check_count("wander", map_from("....."), "", "agents", 3);
    check_count("wander", map_open_field(1000, 1000), "", "agents", 10000);
    struct map home = map_from("gallery");
    check_count("wander", map_open_field(home.open_count, 7), "", "agents", 70);
    map_free(&home);
    check_count("ecosystem", map_open_field(128, 76), "", "darters", 32);
    check_count("ecosystem", map_open_field(128, 76), "preset=classic", "darters", 8);
    check_count("ecosystem", map_from("..."), "", "spores", 60);
    check_count("all", map_from("yard"), "", "glow.agents", 8);
}

TEST(agents_start_in_turn_or_in_the_targets_region)
{
    struct history *run = start_run("all", map_from("&.#@.#.&"), "chase.count=3", 1);
    const struct herd *chasers = herd_named(run, "chaser"), *spores = herd_named(run, "spore");
    assert_true(chasers->x[0] == 0.5F && chasers->x[1] == 7.5F && chasers->x[2] == 0.5F);
    for (int i = 0; i < spores->count; i++)
        assert_true(spores->x[i] < 2 || spores->x[i] >= 6);
    history_destroy(run);

    run = start_run("wander", map_from("....#@."), "wander.count=50", 1);
    for (int i = 0; i < 50; i++)
        assert_true(herd_named(run, "wanderer")->x[i] == 5.5F ||
                    herd_named(run, "wanderer")->x[i] == 6.5F);
    history_destroy(run);
}

TEST(the_target_strolls_over_floor_at_its_speed)
{
    struct history *run = start_run("wander", map_from("dungeon"), "target.speed=7", 1);
    int steps = 0;
    for (int tick = 0; tick < 6000; tick++) {
        const struct cell from = run->world->target;
        run_ticks(run, 1);
        const struct cell to = run->world->target;
        assert_true(map_open(&run->world->map, to) && abs(to.x - from.x) + abs(to.y - from.y) <= 1);
        steps += !cell_equal(from, to);
    }
    assert_int_equal(steps, 700);
    history_destroy(run);
}

TEST(a_wall_never_buries_a_walker)
{
    struct history *run = start_run("chase", map_from("&..@"), "", 1);
    struct text refusal;
    run_ticks(run, 2);
    assert_false(history_input(run, (struct input){.type = INPUT_WALL, .cell = {0, 0}}, &refusal));
    assert_false(history_input(run, (struct input){.type = INPUT_WALL, .cell = {1, 0}}, &refusal));
    assert_string_equal(refusal.chars, "a chaser is in the way at 1,0");
    assert_true(history_input(run, (struct input){.type = INPUT_WALL, .cell = {2, 0}}, &refusal));
    history_destroy(run);

    uint64_t stream = 9;
    run = start_run("all", map_random(&stream, 12, 9, 20), "ecosystem.limit=200", 1);
    for (int tick = 0; tick < 3000; tick++) {
        history_input(run, random_input(run->world, &stream), &refusal);
        run_ticks(run, 1);
        for (const struct herd *herd = run->world->herds; herd->kind; herd++)
            for (int i = 0; herd->kind->body != BODY_FLIES && i < herd->count; i++)
                assert_true(map_open(&run->world->map, herd_cell(herd, i)));
        assert_true(total_named(run, "wander.coverage") <= 1);
    }
    history_destroy(run);
}

TEST(in_all_the_behaviours_do_not_affect_each_other)
{
    struct history *together = start_run("all", map_from("town"), "target.speed=5", 3);
    run_ticks(together, 300);
    for (int b = 0; together->world->demo->behaviours[b]; b++) {
        struct history *alone = start_run(together->world->demo->behaviours[b]->name,
                                          map_from("town"), "target.speed=5", 3);
        run_ticks(alone, 300);
        for (const struct herd *herd = alone->world->herds;
             herd < alone->world->herds + alone->world->herd_count; herd++)
            assert_true(herd_hash(herd, 0) == herd_hash(herd_named(together, herd->kind->name), 0));
        history_destroy(alone);
    }
    history_destroy(together);
}

TEST(inspecting_never_changes_the_hash_and_every_agent_has_a_reason)
{
    struct history *watched = start_run("all", map_from("yard"), "", 1),
                   *plain = start_run("all", map_from("yard"), "", 1);
    watched->keeping = KEEP_ALL;
    for (int tick = 0; tick < 600; tick++) {
        const struct herd *herd = &watched->world->herds[tick % watched->world->herd_count];
        const char *why = step_and_ask(watched, herd->kind->name, tick % herd->count);
        assert_true(strlen(why) > 20 ||
                    !world_find(watched->world, herd->kind, watched->probe.id).herd);
        run_ticks(plain, 1);
        assert_true(world_hash(watched->world) == world_hash(plain->world));
    }
    history_destroy(watched);
    history_destroy(plain);
}

static uint64_t fingerprint(const char *demo, const char *values, int lanes, int threads)
{
    cpu_limit_lanes(lanes);
    pool_set_threads(threads);
    struct history *run = start_run(demo, map_rooms(300, 200, 16), values, 1);
    struct text refusal; /* a gap in the ids takes another path through a kernel */
    assert_true(history_input(run,
                              (struct input){.type = INPUT_REMOVE,
                                             .kind = run->world->herds->kind,
                                             .id = run->world->herds->id[5]},
                              &refusal));
    run_ticks(run, 12);
    double totals[MAX_COLUMNS];
    const int count = world_totals(run->world, totals);
    const uint64_t hash = hash_words(world_hash(run->world), totals, 2 * count);
    history_destroy(run);
    return hash;
}

TEST(no_vector_width_or_thread_count_changes_a_bit)
{
    static const char *const cases[][2] = {
        {"wander", "wander.count=50001"},
        {"wander", "wander.count=40003 wander.ray=5 wander.speed=60"},
        {"glow", "glow.count=70001"},
        {"glow", "glow.count=70001 glow.chain=7 target.speed=60"},
        {"chase", "chase.count=40000 chase.insight=30 chase.speed=40"},
        {"ecosystem", "darter.count=9000 grazer.count=3000 spore.count=40000"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const uint64_t expected = fingerprint(cases[i][0], cases[i][1], 4, 1);
        assert_true(fingerprint(cases[i][0], cases[i][1], 8, 2) == expected);
        assert_true(fingerprint(cases[i][0], cases[i][1], 16, 5) == expected);
    }
    assert_true(pool_started() > 0);
}

RUN_TESTS(CASE(counts_follow_the_map), CASE(agents_start_in_turn_or_in_the_targets_region),
          CASE(the_target_strolls_over_floor_at_its_speed), CASE(a_wall_never_buries_a_walker),
          CASE(in_all_the_behaviours_do_not_affect_each_other),
          CASE(inspecting_never_changes_the_hash_and_every_agent_has_a_reason),
          CASE(no_vector_width_or_thread_count_changes_a_bit))
