/* Games in the live view: what they show, their keys, and saving their files. */
#include "harness.h"
#include "workbench.h"

#include "live/versus.h"
#include "rule/rule.h"

#include <unistd.h>

#define CELLAR(key)                                                                                \
    "level { goal = '>' }\nvar('keys', 0)\n"                                                       \
    "thing('key', { from = '" key                                                                  \
    "', touch = function() game.keys = game.keys + 1; die() end })\n"                              \
    "local door = thing('door', { from = '+', glyph = '+', blocks = true })\n"                     \
    "function door.touch(me) if game.keys > 0 then game.keys = game.keys - 1; die() end end\n"     \
    "local eye = enemy('eye', { from = 'E', fields = { heading = 180 } })\n"                       \
    "function eye.watch(me) if spots(9, 10) then catch('it glared') end end\n"

static const char cellar[] = "#########\n#@k.+..E#\n#.#######\n#......>#\n#########\n";

static void write_file(const char *name, const char *text)
{
    FILE *stream = fopen("draft", "w");
    require(stream, "cannot write");
    fputs(text, stream);
    fclose(stream);
    assert_int_equal(rename("draft", name), 0);
}

static void open_game(const char *game, const char *level, bool playing)
{
    const char *home = getenv("HOME");
    require(home && chdir(home) == 0, "no scratch folder");
    write_file("cellar.lua", game);
    write_file("cellar.txt", level);
    struct text error;
    const struct demo *demo = rule_open("cellar.lua", &error);
    require(demo && demo_register(demo, &error), "%s", error.chars);
    const struct run_options given = {demo, "cellar.lua", .map = "cellar.txt", .playing = playing};
    struct scene scene;
    require(run_options_open(&given, false, &scene, &error), "%s", error.chars);
    open_bench_with(given, &scene);
    workbench_pause(&bench, true);
    press("r");
}

static void save(const char *name, const char *text)
{
    write_file(name, text);
    for (int look = 0; look < 2; look++) {
        for (int i = 0; i < WATCHED_FILES; i++)
            bench.files[i].watch.next_look = 0;
        finish_work();
    }
}

static void close_game(void)
{
    close_bench();
    rule_release(NULL);
}

static uint32_t glyph_at(int x, int y)
{
    const struct rect rect = camera_cell_rect(&bench.slot->view.camera, (struct cell){x, y});
    return canvas_at(&canvas, rect.left + rect.width - 1, rect.top)->glyph;
}

TEST(a_door_cuts_the_cone_until_it_opens_and_a_rewind_shuts_it)
{
    open_game(CELLAR("k"), cellar, true);
    assert_int_equal(glyph_at(5, 1), ':'); /* before any tick */
    assert_contains(screen, ": in sight");
    press("LL");
    assert_contains(screen, "keys 1");
    assert_contains(screen, "+ door");
    assert_int_equal(glyph_at(4, 1), '+');
    assert_int_equal(glyph_at(5, 1), ':');
    assert_int_equal(glyph_at(2, 1), ' ');
    const uint64_t hash = world_hash(world());
    press("L");
    assert_int_equal(glyph_at(2, 1), ':');
    assert_contains(screen, "by eye 2: it glared");
    assert_contains(screen, "It catches you: it glared");
    assert_contains(screen, "game.keys 0");
    press(",");
    assert_true(world_hash(world()) == hash);
    assert_int_equal(glyph_at(4, 1), '+');
    close_game();
}

TEST(in_the_workbench_the_arrows_make_the_games_moves)
{
    open_game(CELLAR("k"), "#######\n#@.+.>#\n#######\n", false);
    press("kL");
    assert_cell(world()->target, 2, 1);
    close_game();
}

TEST(saving_the_level_or_the_game_replays_to_the_same_tick)
{
    open_game(CELLAR("k"), cellar, true);
    press("LL");
    save("cellar.txt", "#########\n#@jk+..E#\n#.#######\n#......>#\n#########\n");
    assert_contains(screen, "Reloaded cellar.txt at tick 16.");
    save("cellar.lua", CELLAR("j,k"));
    assert_contains(screen, "Reloaded cellar.lua at tick 16.");
    assert_cell(world()->target, 3, 1);
    assert_contains(screen, "keys 2");
    press("rLL");
    assert_contains(screen, "keys 2");
    close_game();
}

TEST(a_turn_waits_for_a_key_which_may_be_a_diagonal_or_an_action)
{
    open_game(
        "about { turns = true }\nlevel { goal = '>' }\nplayer { ways = 8 }\nvar('shouts', 0)\n"
        "thing('rock')\naction('shout', function() game.shouts = game.shouts + 1 end, { key = 'e' "
        "})\n"
        "action('leap', function() return 2, 0 end, { key = 'q' })\n",
        "#######\n#@....#\n#...>.#\n#######\n", true);
    assert_contains(screen, "e shout   A leap");
    assert_contains(screen, "YOUR TURN");
    press("k");
    assert_contains(screen, "would do nothing");
    type_ahead("neA");
    finish_work();
    assert_contains(screen, "shouts 1");
    assert_contains(screen, "You got there in 3 turns; the best possible is 2 turns");
    close_game();
}

TEST(a_fault_in_a_touch_is_shown_and_leaves_the_world_whole)
{
    open_game("level { goal = '>' }\nvar('n', 0)\nthing('mine', { from = 'm', touch = function() "
              "game.n = 1; error('bang') end })\n",
              "######\n#@.m>#\n######\n", true);
    press("L");
    const uint64_t hash = world_hash(world());
    press("L");
    assert_contains(screen, "bang");
    assert_true(world_hash(world()) == hash);
    press("H");
    assert_cell(world()->target, 1, 1);
    close_game();
}

TEST(versus_shows_where_the_variables_differ)
{
    static const char *const word = "gain=5";
    open_game("level { goal = '>' }\nparam('gain', 1)\nvar('gold', 0)\n"
              "thing('coin', { from = '$', touch = function() game.gold = p.gain; die() end })\n",
              "######\n#@.$>#\n######\n", true);
    assert_true(versus_open(&bench, &word, 1, &(struct text){0}));
    press("LL");
    assert_contains(screen, "gold 1|5");
    press(",");
    assert_contains(screen, "gold 0\n");
    close_game();
}

TEST(versus_parts_where_only_one_side_catches_or_counts)
{
    static const char *const cases[][2] = {{"sight=9", "in whether the player is caught."},
                                           {"gain=2", "in game.gold."}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        open_game("level { goal = '>' }\nparam('sight', 1)\nparam('gain', 1)\nvar('gold', 0)\n"
                  "each_tick(function() game.gold = p.gain end)\n"
                  "enemy('eye', { from = 'E', watch = function() if spots(p.sight, 360) then "
                  "catch() end end })\n",
                  "#######\n#>@..E#\n#######\n", false);
        assert_true(versus_open(&bench, cases[i], 1, &(struct text){0}));
        press(".");
        assert_contains(screen, text_of("They differ %s", cases[i][1]).chars);
        assert_int_equal(strstr(screen, "CAUGHT: sight=9") != NULL, i == 0);
        press("0D");
        assert_contains(screen, text_of("first part at tick 1, %s", cases[i][1]).chars);
        close_game();
    }
}

TEST(saving_the_right_sides_game_reads_the_level_again)
{
    static const char *const word = "other.lua";
    open_game("level { walls = '#%', goal = '>' }\nthing('key', { from = 'k' })\n",
              "#######\n#@k.%>#\n#######\n", false);
    write_file(word, "thing('key', { from = 'k' })\n");
    assert_true(versus_open(&bench, &word, 1, &(struct text){0}));
    press(".");

    save(word, "thing('key', { from = 'k,%' })\n");
    assert_int_equal(bench.slot->second.shown->world->herds->count, 2);
    assert_int_equal(bench.slot->second.shown->world->tick, 1);
    close_game();
}

TEST(a_kind_that_only_one_side_has_leaves_the_others_paired)
{
    static const char *const word = "other.lua";
    open_game("enemy('rat', { from = 'r' })\n", "######\n#@k.r#\n######\n", false);
    write_file(word, "thing('key', { from = 'k' })\nenemy('rat', { from = 'r' })\n");
    assert_true(versus_open(&bench, &word, 1, &(struct text){0}));
    press("D");
    assert_contains(screen, "at tick 0, in key 0.");
    press("i");
    assert_contains(screen, "differs: 1 of 2");
    assert_contains(screen, "rat 0");
    assert_contains(screen, "rat 1");
    close_game();
}

TEST(the_editing_keys_know_a_games_kinds_and_objects)
{
    open_game(CELLAR("k"), cellar, false);
    press("ca");
    assert_contains(screen, "Added one eye at 1,1.");
    press("S\r");
    assert_contains(screen, "Saved cellar.map without the game's objects");
    close_game();
}

TEST(the_inspector_shows_where_an_idle_kind_is_declared_and_leaves_actions_their_keys)
{
    open_game("level { goal = '>' }\nvar('n', "
              "0)\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n"
              "enemy('statue', { from = 'S' })\n"
              "action('count', function() game.n = game.n + 1 end, { key = 'x' })\nabout { turns = "
              "true }\n",
              "#######\n#>@..S#\n#######\n", true);
    press("i");
    assert_contains(screen, "enemy('statue'");
    press("x");
    assert_contains(screen, "n 1");
    assert_int_equal(world()->herds->count, 1);
    close_game();
}

RUN_TESTS(CASE(a_door_cuts_the_cone_until_it_opens_and_a_rewind_shuts_it),
          CASE(in_the_workbench_the_arrows_make_the_games_moves),
          CASE(saving_the_level_or_the_game_replays_to_the_same_tick),
          CASE(a_turn_waits_for_a_key_which_may_be_a_diagonal_or_an_action),
          CASE(a_fault_in_a_touch_is_shown_and_leaves_the_world_whole),
          CASE(versus_shows_where_the_variables_differ),
          CASE(versus_parts_where_only_one_side_catches_or_counts),
          CASE(saving_the_right_sides_game_reads_the_level_again),
          CASE(a_kind_that_only_one_side_has_leaves_the_others_paired),
          CASE(the_editing_keys_know_a_games_kinds_and_objects),
          CASE(the_inspector_shows_where_an_idle_kind_is_declared_and_leaves_actions_their_keys))
