/* The search for a way past rules in Lua. */
#include "harness.h"
#include "ways.h"

#include "rule/rule.h"

static const struct outwit_options usual = {0};

/* The text goes at the top of a chaser's choose(me), where it may move the aim x, y. */
static void load_chaser(const char *name, const char *top, const char *aim)
{
    rule_from(name, text_of("%s\nfunction choose(me)\n"
                            "  local x, y = target.x, target.y\n  %s\n"
                            "  local dx = x > me.x and 1 or x < me.x and -1 or 0\n"
                            "  if dx ~= 0 and open(me.x + dx, me.y) then return dx, 0 end\n"
                            "  return 0, y > me.y and 1 or y < me.y and -1 or 0\nend\n",
                            top, aim)
                        .chars);
}

/* Most are built to break a shortcut, and some only once the player has gone some way. */
TEST(agrees_with_a_plain_search)
{
    static const struct {
        const char *name, *top, *aim;
        bool timed;
    } rules[] = {
        {"direct", "", "", false},
        {"ahead", "", "x, y = x + 2 * target.dx, y + 2 * target.dy", false},
        {"aliased", "local t = target", "if x > 4 then x = x - t['d' .. 'x'] end", false},
        {"tiring", "field('n', 0)", "me.n = (me.n + 1) % 3 if me.n == 0 then return end", false},
        {"odd", "", "if y > 3 and me.id % 2 == 1 then return end", false},
        {"shy", "", "if x > 4 and #near(3) > 0 then return end", false},
        {"polite", "about { solid = true }", "", false},
        {"mortal", "", "if x < 2 and y < 2 then die() end", false},
        {"dozing", "", "if tick // 24 % 2 == 1 then return end", true},
        {"dozing-late", "", "if x > 4 and tick // 24 % 2 == 1 then return end", true},
        {"dithering", "", "if math['ran' .. 'dom']() < 0.7 then return end", true},
        {"splitting", "field('n', 0)",
         "if me.n == 0 and x > 4 then me.n = 1 clone({ n = 1 }) end if y > 3 then return end",
         true},
        {"sniping", "", "if me.x == x and spots(2, 360) then catch() end if y > 2 then return end",
         false},
    };
    for (int i = 0; i < COUNT_OF(rules); i++) {
        const char *name = rules[i].name;
        load_chaser(name, rules[i].top, rules[i].aim);
        struct outwit_options options = {.has_last_tick = rules[i].timed, .last_tick = 56};
        const struct way_tally tally = compare_ways(name, "", options, 8, rules[i].timed, 60);
        assert_int_equal(tally.wrong, 0);
        require(tally.clear > 0 && tally.tricks > 0 && tally.none > 0, "%s: %d, %d and %d", name,
                tally.clear, tally.tricks, tally.none);
        options.hide = true;
        options.last_tick = 60;
        assert_int_equal(compare_ways(name, "", options, 8, rules[i].timed, 12).wrong, 0);
        rule_release(demo_find(name));
    }
}

/* While it waits, every beat looks like the last. */
TEST(waits_for_a_sentry_that_goes_by_the_clock)
{
    rule_from("sentry", "function choose(me) if tick >= 1000 then return 0, 1 end end");
    struct history *run = start_way("sentry", map_from("@&./#.#"), "", (struct cell){2, 0}, 8);
    struct outwit_result result = outwit(run->world, &usual);
    assert_int_equal(result.verdict, VERDICT_FASTEST);
    assert_int_equal(result.ticks, 1016);
    const struct outwit_result sooner =
        outwit(run->world, &(struct outwit_options){.has_last_tick = true, .last_tick = 1015});
    assert_true(sooner.verdict == VERDICT_NONE && sooner.bounded);
    assert_true(way_replays(run, &usual, &result));
    outwit_result_free(&result);
    history_destroy(run);
}

TEST(a_search_with_no_end_is_unsettled)
{
    static const char *const rules[][3] = {
        {"clocked", "function choose(me) local _ = tick end", ""},
        {"ageing", "field('calm', 0) field('age', 0) function choose(me) me.age = me.age + 1 end",
         "'age'"},
    };
    for (int i = 0; i < COUNT_OF(rules); i++) {
        rule_from(rules[i][0], rules[i][1]);
        struct history *run = start_way(rules[i][0], map_from("@&."), "", (struct cell){2, 0}, 8);
        const struct outwit_result result = outwit(run->world, &usual);
        assert_true(result.verdict == VERDICT_UNSETTLED && result.end == END_HORIZON);
        assert_true(result.least > 60 * TICKS_PER_SECOND);
        assert_contains(result.swamped_by.chars, rules[i][2]);
        history_destroy(run);
    }
}

/* It sleeps for most of a minute, and then strikes down the row where the player starts. */
TEST(a_timed_hiding_place_must_last_a_minute)
{
    rule_from("sleeper", "function choose(me) if tick > 3000 then return -1, 0 end end");
    struct history *run = start_run("sleeper", map_from("@..&/#.##"), "", 1);
    struct outwit_result result = outwit(run->world, &(struct outwit_options){.hide = true});
    assert_int_equal(result.verdict, VERDICT_FASTEST);
    assert_int_equal(result.ticks, 8);
    assert_int_equal(result.safe_until, 8 + 60 * TICKS_PER_SECOND);
    outwit_result_free(&result);
    history_destroy(run);
}

TEST(a_rule_that_fails_is_not_none)
{
    rule_from("frail", "function choose(me) if target.x > 3 then error('too far') end end");
    struct history *run = start_way("frail", map_from("&@....."), "", (struct cell){6, 0}, 8);
    const struct outwit_result result = outwit(run->world, &usual);
    assert_true(result.verdict == VERDICT_UNSETTLED && result.end == END_FAILURE);
    assert_contains(result.failure.chars, "too far");
    assert_true(world_step(run->world, NULL));
    history_destroy(run);
}

RUN_TESTS(CASE(agrees_with_a_plain_search), CASE(waits_for_a_sentry_that_goes_by_the_clock),
          CASE(a_search_with_no_end_is_unsettled), CASE(a_timed_hiding_place_must_last_a_minute),
          CASE(a_rule_that_fails_is_not_none))
