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
        bench.files[RULE_FILE].watch.next_look = bench.files[LEVEL_FILE].watch.next_look = 0;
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

RUN_TESTS(CASE(a_door_cuts_the_cone_until_it_opens_and_a_rewind_shuts_it),
          CASE(in_the_workbench_the_arrows_make_the_games_moves),
          CASE(saving_the_level_or_the_game_replays_to_the_same_tick),
          CASE(a_turn_waits_for_a_key_which_may_be_a_diagonal_or_an_action),
          CASE(a_fault_in_a_touch_is_shown_and_leaves_the_world_whole),
          CASE(versus_shows_where_the_variables_differ))
