/* --play: the pace, walls, catches, the goal and the best way. */
#include "harness.h"
#include "workbench.h"

#include "base/clock.h"
#include "level/bundled.h"
#include "live/puzzles.h"
#include "sim/game.h"

enum { BEAT = 8 };

static void open_game(const char *puzzle)
{
    struct scene scene = {0};
    bundled_open(&scene.setup.map, puzzle);
    open_bench_with((struct run_options){demo_find("chase"), .playing = true}, &scene);
}

/* The clock is wound on, so that no time need pass. */
static void play_until_paused(void)
{
    while (!bench.playback.paused) {
        tempo_restart(&bench.playback.tempo, clock_now() - 0.1);
        work_until(&bench, clock_now() + 1);
        require(world()->tick < 6000, "the game never ended");
    }
    finish_work();
    draw(80, 24);
}

static void take_beats(const char *keys)
{
    for (; *keys; keys++) {
        keymap_press(&bench, (struct key){.code = *keys});
        play_until_paused();
    }
}

TEST(the_player_keeps_to_the_pace_and_the_floor)
{
    open_game("puzzle-1");
    take_beats("LJJJ");
    assert_cell(world()->target, 1, 5);
    assert_int_equal(world()->tick, 4 * BEAT);
    type_ahead("kkkkkkkk");
    take_beats(".");
    take_beats(".");
    assert_cell(world()->target, 1, 4);
    close_bench();
}

TEST(a_burst_of_keys_loses_none_and_leaves_none_waiting)
{
    open_bench("chase", "@..............#&");
    bench.given.playing = true;
    type_ahead("LLLLLLLLLL");
    play_until_paused();
    assert_cell(world()->target, 10, 0);
    assert_int_equal(world()->tick, 10 * BEAT);
    assert_contains(screen, "PAUSED");
    press("<LH"); /* from the middle of a beat */
    assert_cell(world()->target, 3, 0);
    assert_int_equal(world()->tick, 5 * BEAT);
    press("h ");
    assert_cell(world()->target, 2, 0);
    press(".");
    assert_cell(world()->target, 2, 0);
    close_bench();
}

TEST(the_best_way_can_be_stepped_through_in_both_directions)
{
    open_game("puzzle-4");
    press("f");
    uint64_t hashes[12];
    for (int i = 0; i < COUNT_OF(hashes); i++, press("."))
        hashes[i] = world_hash(world());
    for (int i = COUNT_OF(hashes) - 1; i >= 0; i--) {
        press(",");
        assert_true(world_hash(world()) == hashes[i]);
    }
    type_ahead(" ");
    play_until_paused();
    assert_contains(screen, ", the best possible.");
    close_bench();
}

TEST(an_edit_has_the_best_way_found_again)
{
    open_game("puzzle-1");
    press("f");
    const int before = bench.play.best.moves[bench.play.best.count - 1].tick;
    press("x");
    assert_in_range(bench.play.best.moves[bench.play.best.count - 1].tick, 1, before - 1);
    close_bench();
}

TEST(a_catch_pauses_says_who_and_why_and_can_be_rewound)
{
    open_game("puzzle-1");
    take_beats("K");
    type_ahead("k");
    play_until_paused();
    const int caught_at = world()->tick;
    assert_true(game_catch(world()).happened);
    assert_contains(screen, " s by chaser 0. <");
    assert_contains(screen, "the target was");
    take_beats("J");
    assert_int_equal(world()->tick, caught_at);
    press("<");
    assert_int_equal(world()->tick, caught_at - TICKS_PER_SECOND);
    take_beats(".J");
    assert_cell(world()->target, 1, 2);
    close_bench();
}

TEST(the_goal_gives_the_time_beside_the_best)
{
    open_game("puzzle-1");
    take_beats("..JJKKKKLLLLLLLLLLLLLL");
    assert_contains(screen, "You got there in 2.80 s; the best possible is 2.53 s");
    bench.given.goal_count = 1;
    bench.given.goals = &(struct cell){2, 1};
    press("m");
    assert_string_equal(world()->map.name, "puzzle-2");
    assert_cell(world()->map.goals[0], 11, 1);
    close_bench();
}

TEST(following_the_best_way_wins_every_puzzle)
{
    int puzzles = 0;
    for (const char *map = NULL; (map = puzzle_after(demo_find("chase"), map)); puzzles++) {
        open_game(map);
        press("f");
        assert_contains(screen, "The best way gets there");
        type_ahead(" ");
        play_until_paused();
        assert_contains(screen, ", the best possible.");
        assert_int_equal(strstr(screen, "next puzzle") != NULL, puzzles < 4);
        close_bench();
    }
    assert_int_equal(puzzles, 5);
}

TEST(no_rewind_is_offered_at_the_start)
{
    open_bench("chase", "@.&.");
    bench.given.playing = true;
    take_beats("L");
    press("f");
    assert_contains(screen, "no way from here. , takes back");
    press("0f");
    assert_contains(screen, "no way from here. , takes back");
    press(",f");
    assert_string_equal(bench.messages.current.chars, "There is no way from here.");
    close_bench();
}

TEST(a_saved_map_keeps_its_goal_whatever_its_caption)
{
    struct map map, copy;
    bundled_open(&map, "puzzle-1");
    map_set_label(map.caption, "scurry: goal of the game");
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    level_write(stream, &map, &(struct lines){0});
    fclose(stream);
    struct lines lines;
    struct text message;
    assert_true(lines_from_memory(&lines, "saved", bytes, size, &message));
    assert_true(level_read(&copy, &lines, (struct level_options){0}, &message));
    assert_cell(copy.goals[0], 15, 1);
    lines_free(&lines);
    free(bytes);
    map_free(&map);
    map_free(&copy);
}

RUN_TESTS(CASE(the_player_keeps_to_the_pace_and_the_floor),
          CASE(a_catch_pauses_says_who_and_why_and_can_be_rewound),
          CASE(a_burst_of_keys_loses_none_and_leaves_none_waiting),
          CASE(the_best_way_can_be_stepped_through_in_both_directions),
          CASE(an_edit_has_the_best_way_found_again), CASE(the_goal_gives_the_time_beside_the_best),
          CASE(following_the_best_way_wins_every_puzzle), CASE(no_rewind_is_offered_at_the_start),
          CASE(a_saved_map_keeps_its_goal_whatever_its_caption))
