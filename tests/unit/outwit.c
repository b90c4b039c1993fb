/* The search for a way past the built-in behaviours. */
#include "harness.h"
#include "ways.h"

#include "base/pool.h"
#include "base/task.h"
#include "search/quiet.h"

static const struct outwit_options usual = {0};

static struct outwit_options within(int last_tick)
{
    return (struct outwit_options){.has_last_tick = true, .last_tick = last_tick};
}

static void agrees(const char *demo, const char *values, struct outwit_options options, int beat,
                   bool timed, int levels)
{
    const struct way_tally tally = compare_ways(demo, values, options, beat, timed, levels);
    assert_int_equal(tally.wrong, 0);
    require(tally.clear > 0 && tally.tricks > 0 && tally.none > 0,
            "%s %s: %d clear, %d tricks, %d with none", demo, values, tally.clear, tally.tricks,
            tally.none);
}

TEST(agrees_with_a_plain_search)
{
    agrees("chase", "", usual, 8, false, 600);
    agrees("chase", "chase.speed=5", usual, 8, false, 120);
    agrees("chase", "chase.speed=9 chase.carry=1", usual, 8, false, 120);
    agrees("chase", "chase.insight=3", usual, 5, false, 120);
    agrees("chase", "", within(40), 5, false, 120);
}

TEST(agrees_on_hiding)
{
    struct outwit_options options = {.hide = true};
    agrees("chase", "", options, 8, false, 150);
    agrees("chase", "chase.speed=5", options, 8, false, 60);
    options.has_last_tick = true;
    options.last_tick = 75;
    agrees("chase", "preset=perfect chase.speed=5", options, 8, true, 60);
}

TEST(agrees_where_dice_are_rolled)
{
    agrees("wander", "", within(72), 8, true, 90);
}

TEST(starts_on_the_next_beat)
{
    struct history *run = start_way("chase", map_from("&#@...."), "", (struct cell){6, 0}, 8);
    run_ticks(run, 11);
    struct outwit_result result = outwit(run->world, &usual);
    assert_int_equal(result.verdict, VERDICT_FASTEST);
    assert_int_equal(result.ticks, 16 + 3 * 8);
    assert_int_equal(result.clear, result.ticks);
    assert_true(way_replays(run, &usual, &result));
    outwit_result_free(&result);
    history_destroy(run);
}

TEST(a_search_that_is_cut_short_is_not_none)
{
    struct history *run =
        start_run("chase", map_from("dungeon"), "preset=perfect chase.speed=1", 1);
    struct outwit_options options = {.hide = true, .memory_mib = 1};
    struct outwit_result result = outwit(run->world, &options);
    assert_true(result.verdict == VERDICT_UNSETTLED && result.end == END_MEMORY);
    assert_in_range(result.bytes, 3 << 18, 1 << 20);

    options = (struct outwit_options){.hide = true, .effort = 0.01};
    result = outwit(run->world, &options);
    assert_true(result.verdict == VERDICT_UNSETTLED && result.end == END_EFFORT);
    assert_true(result.effort >= 0.01 && result.effort < 0.02);

    task_abandon(task_current(), 0);
    result = outwit(run->world, &options);
    task_renew(task_current());
    assert_true(result.verdict == VERDICT_UNSETTLED && result.end == END_ABANDONED);
    assert_int_equal(run->world->tick, 0);
    history_destroy(run);
}

TEST(threads_change_nothing)
{
    struct history *run = start_way("chase", map_from("dungeon"), "chase.count=24 chase.speed=5",
                                    (struct cell){90, 3}, 8);
    struct outwit_result results[2];
    for (int i = 0; i < 2; i++) {
        pool_set_threads(1 + 3 * i);
        results[i] = outwit(run->world, &(struct outwit_options){.effort = 0.15});
    }
    assert_true(pool_started() > 0 && outwit_has_way(&results[0]));
    assert_true(results[0].effort == results[1].effort && results[0].least == results[1].least);
    assert_int_equal(results[0].solution.count, results[1].solution.count);
    assert_int_equal(inputs_in_common(&results[0].solution.inputs, &results[1].solution.inputs),
                     results[0].solution.count);
    outwit_result_free(&results[0]);
    outwit_result_free(&results[1]);
    history_destroy(run);
}

TEST(the_quiet_game_has_no_enemies)
{
    struct history *run = start_way("chase", map_from("@&../#.##"), "", (struct cell){3, 0}, 8);
    struct quiet_game quiet = quiet_game_explore(run->world, &usual);
    assert_int_equal(quiet.end, END_PROOF);
    assert_int_equal(quiet.count, 4);
    assert_int_equal(quiet.clear, 16);
    const struct quiet_state *last = &quiet.states[3];
    assert_true(cell_equal(last->player, (struct cell){1, 1}) && last->lives_on);
    assert_true(last->tick == 16 && last->ticks_to_win == 16);
    struct solution way = quiet_game_way_to(&quiet, run->world, 3);
    assert_true(way.count == 2 && way.moves[1].move == MOVE_SOUTH);
    solution_free(&way);
    quiet_game_free(&quiet);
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
          CASE(a_search_that_is_cut_short_is_not_none), CASE(threads_change_nothing),
          CASE(the_quiet_game_has_no_enemies), CASE(a_pace_rounds_to_whole_ticks))
