/* Each bundled rule does what its motto says, and rewinds exactly. */
#include "harness.h"
#include "worlds.h"

#include "rule/rule.h"

/* On its own map, if the rows are NULL. */
static struct history *start(const char *name, const char *rows, const char *values)
{
    struct text error;
    const struct demo *demo = rule_open(name, &error);
    require(demo && demo_register(demo, &error), "%s", error.chars);
    return start_run(name, map_from(rows ? rows : demo_home(demo)), values, 3);
}

static void finish(struct history *run)
{
    history_destroy(run);
    rule_release(NULL);
}

static void move_target(struct history *run, int x, int y)
{
    struct text refusal;
    assert_true(history_input(run, (struct input){.type = INPUT_TARGET, .cell = {x, y}}, &refusal));
}

static void await_state(struct history *run, const char *state)
{
    for (int ticks = 0; strcmp(state_of(run->world->herds, 0), state) != 0; ticks++) {
        require(ticks < 1000, "it is never %s", state);
        run_ticks(run, 1);
    }
}

TEST(every_rule_rewinds_exactly_and_gives_reasons)
{
    for (const struct bundled_file *rule = bundled_rules; rule->name; rule++) {
        if (demo_game(rule_open(rule->name, &(struct text){0})))
            continue;
        struct history *run = start(rule->name, NULL, "target.speed=9");
        history_set_budget(run, 1 << 20, 3);
        run_ticks(run, 70);
        const uint64_t early = world_hash(run->world);
        run_ticks(run, 80);
        const uint64_t late = world_hash(run->world);
        history_inspect(run, run->world->herds->kind, 0);
        history_seek(run, 70);
        require(history_settle(run) && world_hash(run->world) == early, "%s", rule->name);
        run_ticks(run, 80);
        require(world_hash(run->world) == late, "%s", rule->name);
        require(run->probe.why.chars[0], "%s gives no reason", rule->name);
        assert_lacks(run->probe.why.chars, "Call why");
        finish(run);
    }
}

TEST(ghosts_never_turn_back_and_part_ways)
{
    struct history *run = start("ghosts", NULL, "target.speed=9 ghosts.speed=60");
    const struct herd *herd = run->world->herds;
    const float *dx = field_named(herd, "dx"), *dy = field_named(herd, "dy");
    for (int tick = 0; tick < 2000; tick++) {
        struct cell before[4];
        for (int i = 0; i < 4; i++)
            before[i] = (struct cell){(int)dx[i], (int)dy[i]};
        run_ticks(run, 1);
        for (int i = 0; i < 4; i++)
            require((int)dx[i] != -before[i].x || (int)dy[i] != -before[i].y, "at %d", tick);
    }
    finish(run);

    /* From one cell, with the target below it and heading east. */
    static const struct cell first_steps[] = {{0, 1}, {1, 0}, {0, 1}, {-1, 0}};
    run = start("ghosts", "............./.........&.../............./.........@...",
                "ghosts.count=4");
    run->world->facing = (struct cell){1, 0};
    run_ticks(run, 1);
    for (int i = 0; i < 4; i++) {
        const struct cell step = {(int)field_named(run->world->herds, "dx")[i],
                                  (int)field_named(run->world->herds, "dy")[i]};
        assert_cell(step, first_steps[i].x, first_steps[i].y);
    }
    finish(run);
}

TEST(a_guard_sees_only_ahead_searches_and_returns)
{
    struct history *run =
        start("guard", "@.&.........../##############/..............", "guard.count=1");
    const struct herd *herd = run->world->herds;
    run_ticks(run, 20);
    assert_string_equal(state_of(herd, 0), "patrolling");
    move_target(run, 9, 0);
    await_state(run, "chasing");
    const struct cell post = herd_cell(herd, 0);
    move_target(run, 0, 2);
    await_state(run, "searching");
    await_state(run, "returning");
    assert_cell(herd_cell(herd, 0), 9, 0);
    await_state(run, "patrolling");
    assert_cell(herd_cell(herd, 0), post.x, post.y);
    finish(run);
}

TEST(a_monster_sleeps_until_it_sees_and_steps_diagonally)
{
    struct history *run = start("monster", "&..#@/...#./...#.", "monster.count=1");
    run_ticks(run, 60);
    assert_string_equal(state_of(run->world->herds, 0), "asleep");
    move_target(run, 2, 2);
    run_ticks(run, 36); /* two steps */
    assert_cell(herd_cell(run->world->herds, 0), 2, 2);
    finish(run);
}

TEST(a_zombie_slides_and_its_body_never_overlaps_a_wall)
{
    struct history *run = start("zombie", NULL, "target.speed=9 zombie.speed=9");
    const struct herd *herd = run->world->herds;
    const float half = 0.3999F;
    double slides = 0;
    for (int tick = 0; tick < 600; tick++) {
        run_ticks(run, 1);
        slides += total_named(run, "sliding");
        for (int i = 0; i < herd->count; i++)
            for (int corner = 0; corner < 4; corner++)
                assert_true(
                    map_open(&run->world->map,
                             (struct cell){(int)(herd->x[i] + (corner & 1 ? half : -half)),
                                           (int)(herd->y[i] + (corner & 2 ? half : -half))}));
    }
    assert_true(slides > 100);
    finish(run);
}

TEST(a_coward_creeps_up_flees_and_is_cornered)
{
    struct history *run = start("coward", "&............@", "coward.count=1");
    await_state(run, "creeping");
    await_state(run, "watching");
    assert_cell(herd_cell(run->world->herds, 0), 4, 0);
    move_target(run, 5, 0);
    await_state(run, "fleeing");
    await_state(run, "cornered");
    assert_cell(herd_cell(run->world->herds, 0), 0, 0);
    finish(run);
}

/* The mean cosine between the headings of birds within three cells of each other. */
static double agreement(const char *values)
{
    struct history *run = start("flock", NULL, values);
    const struct herd *herd = run->world->herds;
    double sum = 0, pairs = 0;
    for (int sample = 0; sample < 10; sample++) {
        run_ticks(run, 30);
        for (int a = 0; a < herd->count; a++) {
            for (int b = 0; b < a; b++) {
                if (hypotf(herd->x[a] - herd->x[b], herd->y[a] - herd->y[b]) > 3)
                    continue;
                sum += cos((double)(herd->heading[a] - herd->heading[b]) * M_PI / 180);
                pairs++;
            }
        }
    }
    finish(run);
    return sum / pairs;
}

TEST(a_flock_lines_up)
{
    assert_true(agreement("") > agreement("flock.sight=0") + 0.3);
}

TEST(an_outbreak_spreads_but_only_within_reach)
{
    struct history *run = start("outbreak", NULL, "");
    /* It comes in waves, so one tick may fall in a trough. */
    double most_sick = 0;
    for (int tick = 0; tick < 600; tick++) {
        run_ticks(run, 1);
        most_sick = fmax(most_sick, total_named(run, "sick"));
    }
    assert_true(most_sick > 10 && total_named(run, "immune") > 3);
    finish(run);
    run = start("outbreak", NULL, "outbreak.reach=0");
    run_ticks(run, 200);
    assert_near(total_named(run, "sick"), 3, 0);
    finish(run);
}

TEST(a_glow_worm_crosses_walls_closes_in_and_shies_away)
{
    struct history *run = start("glow-lua", "&...#.....@", "glow-lua.count=1 glow-lua.jitter=0");
    await_state(run, "retreating");
    assert_near(run->world->herds->x[0], 10.5 - 1.25, 0.25);
    await_state(run, "approaching");
    assert_near(run->world->herds->x[0], 10.5 - 6, 0.25);
    finish(run);
}

RUN_TESTS(CASE(every_rule_rewinds_exactly_and_gives_reasons),
          CASE(ghosts_never_turn_back_and_part_ways),
          CASE(a_guard_sees_only_ahead_searches_and_returns),
          CASE(a_monster_sleeps_until_it_sees_and_steps_diagonally),
          CASE(a_zombie_slides_and_its_body_never_overlaps_a_wall),
          CASE(a_coward_creeps_up_flees_and_is_cornered), CASE(a_flock_lines_up),
          CASE(an_outbreak_spreads_but_only_within_reach),
          CASE(a_glow_worm_crosses_walls_closes_in_and_shies_away))
