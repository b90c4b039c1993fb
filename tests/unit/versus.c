/* The second world of --versus is the run that its settings and the same inputs would give. */
#include "harness.h"
#include "workbench.h"

#include "live/versus.h"

#include "sim/game.h"
#include <string.h>

static const char level[] = "........\n&..#...@\n...#....\n........\n";

static void open_versus(const char *const *word)
{
    open_bench("chase", level);
    assert_true(versus_open(&bench, word, 1, &(struct text){0}));
    finish_work();
}

static const struct world *right(void)
{
    return bench.slot->second.shown->world;
}

static uint64_t hash_alone(const char *assignment, const char *keys)
{
    struct scene scene = {.setup.map = map_from(level)};
    open_bench_with((struct run_options){demo_find("chase"), .assignments = &assignment,
                                         .assignment_count = 1, .has_seed = true, .seed = 1},
                    &scene);
    press(keys);
    const uint64_t hash = world_hash(world());
    close_bench();
    return hash;
}

TEST(moves_edits_rewinds_and_restarts_act_on_both)
{
    static const char *const word = "chase.speed=3";
    static const char *const scripts[] = {">j>", ">jchwc>k>a>", ">j>k>h<<,k>", ">j>0>>",
                                          ">chwcr>>"};
    for (int i = 0; i < COUNT_OF(scripts); i++) {
        const uint64_t expected = hash_alone(word, scripts[i]);
        struct scene scene = {.setup.map = map_from(level)};
        open_bench_with((struct run_options){demo_find("chase"), .has_seed = true, .seed = 1},
                        &scene);
        assert_true(versus_open(&bench, &word, 1, &(struct text){0}));
        press(scripts[i]);
        assert_int_equal(right()->tick, world()->tick);
        assert_true(world_hash(right()) == expected && world_hash(world()) != expected);
        close_bench();
    }
}

TEST(tuning_reaches_the_right_unless_it_is_set_apart)
{
    static const char *const word = "insight=20";
    open_versus(&word);
    const struct demo *demo = world()->demo;
    const int speed = demo_find_param(demo, "chase.speed");
    const int insight = demo_find_param(demo, "chase.insight");
    press("e");
    bench.slot->chosen_param = speed;
    press("3\r");
    bench.slot->chosen_param = insight;
    press("4\r");
    assert_true(value_of("chase.insight") == 4 && right()->settings.value[insight] == 20);
    assert_true(right()->settings.value[speed] == 3);
    close_bench();
}

TEST(a_key_goes_to_where_they_part)
{
    static const char *const word = "chase.speed=3";
    open_versus(&word);
    press(">D");
    assert_int_equal(world()->tick, 2); /* the first only chooses a way */
    assert_int_equal(right()->tick, 2);
    assert_non_null(strstr(screen, "first part at tick 2"));
    const char *reason = strstr(screen, "Moving east");
    assert_true(reason && strstr(reason + 1, "Moving east"));
    close_bench();

    static const char *const harmless = "trail=5";
    open_versus(&harmless);
    press("D");
    assert_non_null(strstr(screen, "the same up to tick 3600"));
    close_bench();
}

TEST(it_takes_a_preset_or_a_demo_and_refuses_the_rest)
{
    static const char *const words[] = {"perfect", "wander", "nonsense", "speeed=1",
                                        "target.speed=2"};
    open_versus(&words[0]);
    press(">>>");
    assert_true(!game_catch(world()).happened && game_catch(right()).happened);
    close_bench();
    open_versus(&words[1]);
    press(">ax");
    assert_string_equal(demo_name(right()->demo), "wander");
    close_bench();
    for (int i = 2; i < COUNT_OF(words); i++) {
        struct text error = {0};
        open_bench("chase", level);
        assert_false(versus_open(&bench, &words[i], 1, &error));
        assert_true(error.chars[0]);
        close_bench();
    }
}

TEST(a_second_rule_is_labelled_with_what_was_set)
{
    static const char *const words[] = {"wander", "speed=4"};
    open_bench("chase", level);
    assert_true(versus_open(&bench, words, COUNT_OF(words), &(struct text){0}));
    press(".");
    assert_contains(screen, "wander speed=4");
    close_bench();
}

RUN_TESTS(CASE(a_second_rule_is_labelled_with_what_was_set),
          CASE(moves_edits_rewinds_and_restarts_act_on_both),
          CASE(tuning_reaches_the_right_unless_it_is_set_apart),
          CASE(a_key_goes_to_where_they_part),
          CASE(it_takes_a_preset_or_a_demo_and_refuses_the_rest))
