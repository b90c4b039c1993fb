/* No key drops unsaved edits, or what a file held, without keeping it and saying where. */
#include "harness.h"
#include "workbench.h"

#include "base/file.h"
#include "files/rescue.h"

#include <unistd.h>

static void open_in_scratch(const char *state_folder, const char *rows)
{
    const char *home = getenv("HOME");
    require(home && chdir(home) == 0, "no scratch folder");
    setenv("XDG_STATE_HOME", state_folder ? state_folder : home, 1);
    open_bench("chase", rows);
}

static struct text contents_of(const char *path)
{
    struct text text = {0};
    FILE *stream = fopen(path, "r");
    require(stream, "no %s", path);
    assert_true(fread(text.chars, 1, sizeof text.chars - 1, stream) > 0);
    fclose(stream);
    return text;
}

static void write_file(const char *path, const char *text)
{
    FILE *stream = fopen(path, "w");
    require(stream, "cannot write %s", path);
    fputs(text, stream);
    fclose(stream);
}

static struct text kept_file(const char *message)
{
    const char *path = strstr(message, "kept in ");
    require(path, "nothing is kept in '%s'", message);
    return contents_of(path + strlen("kept in "));
}

TEST(edits_in_the_future_are_kept_before_any_branch_drops_them)
{
    for (const char *key = "rRpmjwaxv"; *key; key++) {
        open_in_scratch(NULL, "&#.....@/##......");
        press(">w0");
        press_key(*key);
        assert_contains(kept_file(bench.messages.current.chars).chars, "at 60 wall 7,0");
        press("q");
        assert_true(bench.quitting.stage == QUIT_DONE);
        assert_contains(kept_file(bench.messages.at_exit[0].chars).chars, "at 60 wall 7,0");
        assert_int_equal(bench.messages.exit_count, strchr("wax", *key) ? 2 : 1);
        close_bench();
    }
}

TEST(a_restart_keeps_the_agents_that_it_forgets_and_carries_the_walls)
{
    open_in_scratch(NULL, "&..@/....");
    press("wr");
    assert_string_equal(bench.messages.current.chars, "");
    press("jar");
    assert_contains(kept_file(bench.messages.current.chars).chars, "at 0 add chaser 3,1");
    close_bench();
}

TEST(what_cannot_be_kept_is_not_dropped)
{
    open_in_scratch("/dev/null", "&#.@/##..");
    press(">w0j");
    assert_contains(screen, "That would lose your edits");
    press("r>");
    assert_false(map_open(&world()->map, (struct cell){3, 0}));
    close_bench();
}

TEST(edits_that_cannot_be_kept_are_lost_only_by_two_qs_in_a_row)
{
    open_in_scratch("/dev/null", "&..@");
    press("wq");
    assert_contains(screen, "Your edits would be lost");
    press(".q");
    assert_false(bench.quitting.stage == QUIT_DONE);
    press("q");
    assert_true(bench.quitting.stage == QUIT_DONE && bench.quitting.lost_work);
    close_bench();
}

TEST(a_save_that_is_waiting_is_made_before_quitting)
{
    open_in_scratch(NULL, "&..@");
    type_ahead("wsearly.scene\rq");
    finish_work();
    assert_true(bench.quitting.stage == QUIT_DONE && bench.messages.exit_count == 0);
    assert_contains(contents_of("early.scene").chars, "at 0 wall 3,0");
    close_bench();
}

TEST(saving_a_map_keeps_the_comments_of_the_one_that_it_replaces)
{
    open_in_scratch(NULL, "&..@");
    write_file("noted.map", "; Title\n; by me\n&#.@\n; to do: doors\n");
    press("Snoted.map\r");
    assert_contains(screen, "noted.map exists. Overwrite it?");
    press("y");
    assert_string_equal(contents_of("noted.map").chars, "; Title\n; by me\n&..@\n; to do: doors\n");
    close_bench();
}

TEST(saving_over_something_else_says_what_goes_and_keeps_a_copy)
{
    static const char collection[] = "; 1\n#####\n#@$.#\n#####\n\n; 2\n####\n#@.#\n####\n";
    static const char *const cases[][3] = {
        {"S", collection, "of its 2 levels or layers, only this one would be left"},
        {"S", "1,1,1\n1,0,1\n1,1,1\n", "would become plain rows"},
        {"S", "scurry scene 1\n", "is a scene"},
        {"s", "&..@\n", "is a level"},
        {"s", "Dear diary\n", "is not a scene"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        open_in_scratch(NULL, "&..@");
        write_file("other", cases[i][1]);
        press(text_of("%sother\r", cases[i][0]).chars);
        assert_contains(prompt_text(&bench, &(int){0}).chars, cases[i][2]);
        press("y");
        assert_string_equal(kept_file(bench.messages.current.chars).chars, cases[i][1]);
        close_bench();
    }
}

TEST(save_never_replaces_a_map_that_was_just_saved_there)
{
    open_in_scratch(NULL, "&..@");
    bench.quitting.save = "both";
    press("Sboth\rq");
    assert_contains(bench.messages.current.chars, "would write over the map both");
    press("q");
    assert_true(bench.quitting.stage == QUIT_DONE && bench.quitting.lost_work);
    assert_string_equal(contents_of("both").chars, "&..@\n");
    close_bench();
}

TEST(save_keeps_a_scene_that_something_else_replaces)
{
    static const char *const keys[] = {"2q", "rq", "jq", ">>>>q", "q"};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        open_in_scratch(NULL, "&..@/....");
        unlink("own.scene");
        press(">>>sown.scene\r");
        close_bench();
        const struct text before = contents_of("own.scene");
        struct scene scene;
        assert_true(
            operand_open("own.scene", (struct level_options){0}, &scene, &(struct text){0}));
        open_bench_with((struct run_options){.map = "own.scene"}, &scene);
        bench.quitting.save = "own.scene";
        press(keys[i]);
        assert_int_equal(bench.messages.exit_count, i < 3);
        if (i < 3)
            assert_string_equal(kept_file(bench.messages.at_exit[0].chars).chars, before.chars);
        close_bench();
    }
}

TEST(a_reserved_name_is_never_given_twice)
{
    open_in_scratch(NULL, "&..@");
    struct text first, second;
    assert_true(file_reserve("twin", ".scene", &first) && file_reserve("twin", ".scene", &second));
    assert_string_equal(first.chars, "twin.scene");
    assert_string_equal(second.chars, "twin-2.scene");
    close_bench();
}

RUN_TESTS(CASE(edits_in_the_future_are_kept_before_any_branch_drops_them),
          CASE(a_restart_keeps_the_agents_that_it_forgets_and_carries_the_walls),
          CASE(what_cannot_be_kept_is_not_dropped),
          CASE(edits_that_cannot_be_kept_are_lost_only_by_two_qs_in_a_row),
          CASE(a_save_that_is_waiting_is_made_before_quitting),
          CASE(saving_a_map_keeps_the_comments_of_the_one_that_it_replaces),
          CASE(saving_over_something_else_says_what_goes_and_keeps_a_copy),
          CASE(save_never_replaces_a_map_that_was_just_saved_there),
          CASE(save_keeps_a_scene_that_something_else_replaces),
          CASE(a_reserved_name_is_never_given_twice))
