/* The live view follows the level's file. */
#include "harness.h"
#include "workbench.h"

#include <unistd.h>

static void write_level(const char *text)
{
    FILE *stream = fopen("level.new", "w");
    require(stream, "cannot write");
    fputs(text, stream);
    fclose(stream);
    assert_int_equal(rename("level.new", "level.map"), 0);
}

static void look_at_file(void)
{
    for (int look = 0; look < 2; look++) {
        bench.files[LEVEL_FILE].watch.next_look = 0;
        finish_work();
    }
}

static void save_level(const char *text)
{
    write_level(text);
    look_at_file();
}

static void open_level(const char *text, struct scale scale)
{
    const char *home = getenv("HOME");
    require(home && chdir(home) == 0, "no scratch folder");
    write_level(text);
    struct scene scene;
    assert_true(operand_open("level.map", (struct level_options){0}, &scene, &(struct text){0}));
    open_bench_with((struct run_options){demo_find("chase"), .map = "level.map", .scale = scale},
                    &scene);
}

TEST(a_saved_level_keeps_the_view_the_target_and_the_overlay)
{
    open_level("&....@\n......\n", (struct scale){0});
    press("21jZtt");
    const int zoom = bench.slot->view.camera.zoom;
    save_level("&.#.@.\n..#...\n");
    assert_false(map_open(&world()->map, (struct cell){2, 0}));
    assert_cell(world()->target, 5, 1);
    assert_true(zoom != 0 && bench.slot->view.camera.zoom == zoom);
    assert_true(bench.analysis.showing == SHOW_HIDEOUTS && bench.analysis.overlay.classes);
    press("2");
    assert_false(map_open(&world()->map, (struct cell){2, 0}));
    assert_cell(world()->target, 4, 0);
    close_bench();
}

TEST(a_broken_file_leaves_the_last_good_level)
{
    open_level("&#...@\n", (struct scale){0});
    press(">w");
    save_level("");
    assert_contains(screen, "Not read: level.map: ");
    assert_contains(screen, "old level");
    save_level("&#...@\n");
    assert_lacks(screen, "old level");
    assert_true(world()->tick == 60 && bench.slot->unsaved);
    save_level("&.#..@\n");
    assert_contains(bench.messages.current.chars, "Your edits are kept in");
    close_bench();
}

TEST(saving_it_from_here_is_no_change)
{
    open_level("&#...@\n......\n", (struct scale){0});
    press(">jwSlevel.map\ry");
    look_at_file();
    assert_int_equal(world()->tick, 60);
    close_bench();
}

TEST(the_tuner_and_the_inspector_show_the_games_units_too)
{
    open_level("&#...@\n", (struct scale){32, 30});
    press(".ejj3px/frame\r");
    assert_true(value_of("chase.speed") == 2.8125F);
    assert_contains(bench.messages.current.chars, "really runs at 2.727");
    press("j");
    assert_contains(screen, "2.8125* cells/s     3 px/frame");
    assert_contains(screen, "60  ticks       30 frames");
    press("\033i");
    assert_contains(screen, "at 0.500,0.500 (16.0,16.0 px)");
    close_bench();
}

TEST(a_game_begins_again_from_the_mark)
{
    open_level("&#...@\n.#....\n", (struct scale){0});
    press("jh");
    assert_cell(world()->target, 4, 1);
    bench.given.playing = true;
    save_level("&#.#.@\n.#....\n");
    assert_cell(world()->target, 5, 0);
    close_bench();
}

TEST(a_new_guess_is_told_once)
{
    open_level("&#...@\n", (struct scale){0});
    save_level("# # # #\n# @   #\n# # # #\n");
    assert_contains(bench.messages.current.chars, "for spacing");
    save_level("# # # #\n#   @ #\n# # # #\n");
    assert_string_equal(bench.messages.current.chars, "Read level.map again, 4 by 3.");
    close_bench();
}

TEST(the_outside_follows_the_file)
{
    open_level("..###\n..#@#\n..###\n", (struct scale){0});
    assert_null(world()->map.outside);
    save_level("#@#  #\n###  #\n");
    assert_non_null(world()->map.outside);
    save_level("#@#..#\n###..#\n");
    assert_null(world()->map.outside);
    close_bench();
}

TEST(the_size_of_a_tile_follows_the_file_unless_it_was_given)
{
    for (int tile = 0; tile <= 16; tile += 16) {
        open_level("&#...@\n", (struct scale){tile, 0});
        save_level("<map width=\"2\" height=\"1\" tilewidth=\"32\" tileheight=\"32\"><layer "
                   "name=\"Walls\">"
                   "<data encoding=\"csv\">1,0</data></layer></map>\n");
        /* A build without expat refuses it. */
        assert_true(bench.given.scale.tile ==
                    (tile || bench.files[LEVEL_FILE].is_stale ? tile : 32));
        assert_true(!bench.files[LEVEL_FILE].is_stale ||
                    strstr(bench.messages.current.chars, "expat"));
        close_bench();
    }
}

RUN_TESTS(CASE(the_size_of_a_tile_follows_the_file_unless_it_was_given),
          CASE(the_outside_follows_the_file), CASE(a_new_guess_is_told_once),
          CASE(a_game_begins_again_from_the_mark),
          CASE(a_saved_level_keeps_the_view_the_target_and_the_overlay),
          CASE(a_broken_file_leaves_the_last_good_level), CASE(saving_it_from_here_is_no_change),
          CASE(the_tuner_and_the_inspector_show_the_games_units_too))
