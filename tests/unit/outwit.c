/* The search for a way past the built-in behaviours. */
#include "harness.h"
#include "ways.h"

#include "base/task.h"

static const struct quest usual = {.beat = 8, .last_tick = MAX_TICKS, .most_bytes = 64 << 20};

static void agrees(const char *demo, const char *values, struct quest quest, bool timed, int levels)
{
    const struct way_tally tally = compare_ways(demo, values, quest, timed, levels);
    assert_int_equal(tally.wrong, 0);
    require(tally.clear > 0 && tally.tricks > 0 && tally.none > 0,
            "%s %s: %d clear, %d tricks, %d with none", demo, values, tally.clear, tally.tricks,
            tally.none);
}

TEST(agrees_with_a_plain_search)
{
    struct quest quest = usual;
    agrees("chase", "", quest, false, 300);
    agrees("chase", "chase.speed=5", quest, false, 120);
    agrees("chase", "chase.speed=9 chase.carry=1", quest, false, 120);
    quest.beat = 5;
    agrees("chase", "chase.insight=3", quest, false, 120);
    quest.last_tick = 40;
    agrees("chase", "", quest, false, 120);
}

TEST(agrees_on_hiding)
{
    struct quest quest = usual;
    quest.hide = true;
    agrees("chase", "", quest, false, 150);
    agrees("chase", "chase.speed=5", quest, false, 60);
}

TEST(agrees_where_dice_are_rolled)
{
    struct quest quest = usual;
    quest.last_tick = 72;
    agrees("wander", "", quest, true, 90);
}

TEST(starts_on_the_next_beat)
{
    struct history *run = start_run("chase", map_from("&#@...."), "", 1);
    struct quest quest = usual;
    quest.goal = (struct cell){6, 0};
    run_ticks(run, 11);
    struct way way = outwit(run->world, &quest);
    assert_true(way.outcome == WAY_FOUND && !way.timed && !way.bounded);
    assert_int_equal(way.end_tick, 16 + 3 * 8);
    assert_int_equal(way.clear_tick, way.end_tick);
    assert_int_equal(way.states, 4); /* none off the route */
    assert_true(way_replays(run, &quest, &way));
    way_free(&way);
    history_destroy(run);
}

TEST(a_search_that_is_cut_short_is_not_none)
{
    struct history *run =
        start_run("chase", map_from("dungeon"), "preset=perfect chase.speed=1", 1);
    struct quest quest = usual;
    quest.hide = true;
    quest.most_bytes = 100000;
    const struct way way = outwit(run->world, &quest);
    assert_int_equal(way.outcome, WAY_TOO_LARGE);
    assert_in_range(way.bytes, quest.most_bytes, 2 * quest.most_bytes);

    task_abandon(task_current(), 0);
    assert_int_equal(outwit(run->world, &quest).outcome, WAY_ABANDONED);
    task_renew(task_current());
    assert_int_equal(run->world->tick, 0);
    history_destroy(run);
}

TEST(a_pace_rounds_to_whole_ticks)
{
    assert_int_equal(beat_of_pace(7.5), 8);
    assert_int_equal(beat_of_pace(7), 9);
    assert_int_equal(beat_of_pace(11), 5);
    assert_int_equal(beat_of_pace(500), 1);
}

RUN_TESTS(CASE(agrees_with_a_plain_search), CASE(agrees_on_hiding),
          CASE(agrees_where_dice_are_rolled), CASE(starts_on_the_next_beat),
          CASE(a_search_that_is_cut_short_is_not_none), CASE(a_pace_rounds_to_whole_ticks))
