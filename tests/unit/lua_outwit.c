/* The search for a way past rules in Lua. */
#include "harness.h"
#include "ways.h"

#include "rule/rule.h"

static const struct quest usual = {.beat = 8, .last_tick = 120, .most_bytes = 64 << 20};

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

TEST(agrees_with_a_plain_search)
{
    static const struct {
        const char *name, *top, *aim;
        bool timed;
    } rules[] = {
        {"direct", "", "", false},
        {"ahead", "", "x, y = x + 2 * target.dx, y + 2 * target.dy", false},
        {"aliased", "local t = target", "x = x - t['d' .. 'x']", false},
        {"tiring", "field('n', 0)", "me.n = (me.n + 1) % 3 if me.n == 0 then return end", false},
        {"dozing", "", "if tick // 24 % 2 == 1 then return end", true},
        {"dithering", "", "if math['ran' .. 'dom']() < 0.7 then return end", true},
    };
    for (int i = 0; i < COUNT_OF(rules); i++) {
        load_chaser(rules[i].name, rules[i].top, rules[i].aim);
        struct quest quest = usual;
        quest.last_tick = rules[i].timed ? 48 : MAX_TICKS;
        const struct way_tally tally = compare_ways(rules[i].name, "", quest, rules[i].timed, 60);
        assert_int_equal(tally.wrong, 0);
        require(tally.clear > 0 && tally.tricks > 0 && tally.none > 0, "%s: %d, %d and %d",
                rules[i].name, tally.clear, tally.tricks, tally.none);
        quest.hide = true;
        quest.last_tick = rules[i].timed ? 80 : MAX_TICKS;
        assert_int_equal(compare_ways(rules[i].name, "", quest, rules[i].timed, 15).wrong, 0);
        rule_release(demo_find(rules[i].name));
    }
}

/* While it waits, every beat looks like the last. */
TEST(waits_for_a_sentry_that_goes_by_the_clock)
{
    rule_from("sentry", "function choose(me) if tick >= 100 then return 0, 1 end end");
    struct history *run = start_run("sentry", map_from("@&./#.#"), "", 1);
    struct quest quest = usual;
    quest.goal = (struct cell){2, 0};
    quest.exhaustive = true;
    struct way way = outwit(run->world, &quest);
    assert_true(way.outcome == WAY_FOUND && way.timed);
    assert_int_equal(way.end_tick, 112);
    quest.last_tick = 111;
    const struct way sooner = outwit(run->world, &quest);
    assert_true(sooner.outcome == WAY_NONE && sooner.bounded);
    assert_true(way_replays(run, &quest, &way));
    way_free(&way);
    history_destroy(run);
}

TEST(a_rule_that_fails_is_not_none)
{
    rule_from("frail", "function choose(me) if target.x > 3 then error('too far') end end");
    struct history *run = start_run("frail", map_from("&@....."), "", 1);
    struct quest quest = usual;
    quest.goal = (struct cell){6, 0};
    const struct way way = outwit(run->world, &quest);
    assert_int_equal(way.outcome, WAY_FAILED);
    assert_contains(way.failure.chars, "too far");
    assert_true(world_step(run->world, NULL));
    history_destroy(run);
}

RUN_TESTS(CASE(agrees_with_a_plain_search), CASE(waits_for_a_sentry_that_goes_by_the_clock),
          CASE(a_rule_that_fails_is_not_none))
