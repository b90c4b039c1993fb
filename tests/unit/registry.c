/* Behaviours join at run time, their tables are checked, and their steps may fail. */
#include "harness.h"
#include "level/bundled.h"
#include "worlds.h"

static bool stumble(struct population *population, struct observer *observer)
{
    (void)observer;
    return population->world->tick < 70 || FAIL(&population->world->failure.cause, "it fell");
}

static struct behaviour newcomer(void)
{
    struct behaviour behaviour = *demo_find("chase")->behaviours[0];
    behaviour.name = "newcomer";
    behaviour.step = stumble;
    return behaviour;
}

TEST(the_built_in_tables_are_sound)
{
    struct text error;
    for (int i = 0; i < demo_count(); i++) {
        require(behaviour_check(demo_at(i)->behaviours[0], &error), "%s", error.chars);
        assert_true(!demo_column(demo_at(i), MAX_COLUMNS, NULL) &&
                    !demo_param(demo_at(i), MAX_PARAMS));
        struct map home;
        bundled_open(&home, demo_at(i)->behaviours[0]->home);
        assert_int_equal(home.open_count, demo_at(i)->behaviours[0]->home_floor);
        map_free(&home);
    }
}

TEST(one_that_joins_is_the_next_demo_and_may_fail)
{
    const struct behaviour behaviour = newcomer();
    struct text error;
    const struct demo *demo = &(struct demo){.behaviours = {&behaviour}};
    assert_true(demo_register(demo, &error) && demo_at(5) == demo &&
                demo_find("newcomer") == demo && demo_count() == 6);
    assert_false(demo_register(demo_at(0), &error));
    assert_contains(error.chars, "already");

    struct history *run = start_run("newcomer", map_from("&.@"), "", 1);
    run_ticks(run, 69);
    assert_false(history_step(run));
    assert_string_equal(run->world->failure.cause.chars, "it fell");
    history_destroy(run);
    demo_unregister(demo);
    assert_null(demo_find("newcomer"));
}

static void check_refused(struct behaviour behaviour, const char *cause)
{
    struct text error;
    assert_false(demo_register(&(struct demo){.behaviours = {&behaviour}}, &error));
    assert_contains(error.chars, cause);
}

TEST(a_bad_table_is_an_error)
{
    struct behaviour bad = newcomer();
    bad.home = "nowhere";
    check_refused(bad, "none of the bundled ones");
    bad = newcomer();
    bad.presets = (struct preset[]){{"a", "", ""}, {"b", "chase.speed=99", ""}, {0}};
    check_refused(bad, "in the preset b, chase.speed takes");
    bad = newcomer();
    struct kind kinds[2] = {bad.kinds[0]};
    kinds[0].trail_param = 0;
    bad.kinds = kinds;
    check_refused(bad, "trail");
    bad = newcomer();
    struct param params[6] = {bad.params[0], bad.params[1], bad.params[2], bad.params[3],
                              bad.params[1]};
    bad.params = params;
    check_refused(bad, "chase.speed is declared twice");
    bad.explain = NULL;
    check_refused(bad, "lacks a member");
}

RUN_TESTS(CASE(the_built_in_tables_are_sound), CASE(one_that_joins_is_the_next_demo_and_may_fail),
          CASE(a_bad_table_is_an_error))
