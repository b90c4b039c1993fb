/* The search for a way to win a game, against a plain search, on seeded levels. */
#include "harness.h"
#include "ways.h"

#include "level/level.h"
#include "options/run_options.h"
#include "rule/rule.h"
#include "search/quiet.h"

#include <string.h>

#define DOORS                                                                                      \
    "var('keys', 0)\n"                                                                             \
    "thing('key', { from = 'k', touch = function() game.keys = game.keys + 1 die() end })\n"       \
    "thing('door', { from = 'd', blocks = true, touch = function()\n"                              \
    "  if game.keys > 0 then game.keys = game.keys - 1 die() end end })\n"
#define HOUND "enemy('hound', { from = 'h', like = 'chase' })\n"
#define PATROL                                                                                     \
    "local patrol = enemy('patrol', { from = 'p', fields = { way = 1 } })\n"                       \
    "function patrol.choose(me)\n"                                                                 \
    "  if not open(me.x + me.way, me.y) then me.way = -me.way end return me.way, 0 end\n"

static struct history *start_game(const char *name, const char *rows, int seed)
{
    struct lines lines;
    struct text error;
    struct map map;
    struct game_selectors selectors;
    const struct run_options given = {.demo = demo_find(name)};
    struct level_options level = run_options_level(&given, &selectors);
    level.walls = "#";
    require(lines_from_memory(&lines, "level.txt", rows, strlen(rows), &error) &&
                level_read(&map, &lines, level, &error),
            "%s", error.chars);
    lines_free(&lines);
    return start_run(name, map, "", seed);
}

/* Six cells by four within a wall, with each of the marks on a cell of its own. */
static struct text random_level(uint64_t *stream, const char *marks)
{
    enum { WIDTH = 6, HEIGHT = 4, LINE = WIDTH + 3 };
    struct text rows = text_of("########\n");
    for (int y = 0; y < HEIGHT; y++)
        for (int x = -1; x <= WIDTH; x++)
            text_add(&rows, "%s",
                     x == WIDTH                            ? "#\n"
                     : x < 0 || roll_below(stream, 4) == 0 ? "#"
                                                           : ".");
    text_add(&rows, "########\n");
    while (*marks) {
        char *cell =
            &rows.chars[LINE * (1 + roll_below(stream, HEIGHT)) + 1 + roll_below(stream, WIDTH)];
        if (*cell == '.' || *cell == '#')
            *cell = *marks++;
    }
    return rows;
}

static const struct {
    const char *name, *marks, *text;
} games[] = {
    {"doors", "@Xkddh", DOORS HOUND},
    {"patrols", "@Xppkd",
     DOORS PATROL "function patrol.watch(me) if spots(1.5, 90) then catch() end end"},
    {"cameras", "@Xcc",
     "thing('camera', { from = 'c', fields = { phase = 0 }, watch = function(me)\n"
     "  me.phase = (me.phase + 1) % 64 me.heading = me.phase // 16 * 90\n"
     "  if spots(3, 100) then catch() end end })"},
    {"turns", "@Xhh",
     "about { turns = true }\n"
     "enemy('hound', { from = 'h', choose = function(me)\n"
     "  return target.x > me.x and 1 or target.x < me.x and -1 or 0, 0 end })"},
    {"diagonals", "@Xhh", "player { ways = 8 }" HOUND},
    {"gems", "@ggh",
     HOUND "thing('gem', { from = 'g', touch = function() die() end })\n"
           "wins(function() return count('gem') == 0 end)"},
    {"countdown", "@Xgh",
     HOUND "var('left', -1) wins(function() return game.left == 0 end)\n"
           "each_tick(function() if game.left > 0 then game.left = game.left - 1 end end)\n"
           "thing('gem', { from = 'g', touch = function() game.left = 21 die() end })"},
    {"ice", "@Xh",
     HOUND "player { move = function(dx, dy)\n"
           "  if dy == 0 and open(target.x + 2 * dx, target.y) then return 2 * dx, 0 end\n"
           "  return dx, dy end }"},
    {"portals", "@Xwhh",
     HOUND "about { warps = true }\n"
           "thing('gate', { from = 'w', touch = function() if open(6, 4) then warp(6.5, 4.5, "
           "target) end end })"},
    {"coins", "@Xgggh",
     HOUND "var('gold', 0) thing('coin', { from = 'g', extra = true,\n"
           "  touch = function() game.gold = game.gold + 1 die() end })"},
    /* Each of the rest breaks a shortcut. */
    {"tolls", "@Xggh",
     HOUND "var('gold', 0) var('paid', false) wins(function() return game.paid end)\n"
           "thing('coin', { from = 'g', extra = true, touch = function()\n"
           "  game.gold = game.gold + 1 if game.gold == 2 then game.paid = true end die() end })"},
    {"porters", "@Xpdd",
     DOORS PATROL "function patrol.watch(me) if spots(2, 90) then game.keys = 1 end end"},
    {"stunners", "@Xhh",
     HOUND "action('stun', function()\n"
           "  local hound = near(1.5, 1, 'hound')[1]\n"
           "  if hound and count('hound') > 1 then die(hound) end end)"},
    {"whistles", "@Xppc",
     PATROL "enemy('post', { from = 'c' })\n"
            "action('whistle', function() for _, one in ipairs(near(2, 'patrol')) do one.way = 1 "
            "end end)"},
    {"archers", "@Xah",
     HOUND "enemy('archer', { from = 'a', fields = { n = 0 }, watch = function(me)\n"
           "  me.n = (me.n + 1) % 24 if me.n == 1 then create('arrow') end end })\n"
           "enemy('arrow', { step = function(me) if not move(me.x > 4 and -0.25 or 0, me.x > 4 and "
           "0 or 0.25) then die() end end })"},
    {"drops", "@Xadd",
     DOORS "enemy('courier', { from = 'a', fields = { n = 0 }, watch = function(me)\n"
           "  me.n = math.min(me.n + 1, 30) if me.n == 20 then create('key') die() end end })"},
    {"bounties", "@Xah",
     HOUND "enemy('fuse', { from = 'a', fields = { n = 0 }, watch = function(me)\n"
           "  me.n = me.n + 1 if me.n == 40 then die() end end })\n"
           "wins(function() return count('fuse') == 1 end)"},
    {"cranks", "@Xgdd",
     DOORS
     "thing('crank', { from = 'g', extra = true, fields = { turns = 0 }, touch = function(me)\n"
     "  me.turns = math.min(me.turns + 1, 3)\n"
     "  if me.turns == 3 then for _, door in ipairs(near(99, 'door')) do die(door) end end end })"},
    {"pellets", "@Xghh",
     "var('bold', false) thing('pellet', { from = 'g', touch = function() game.bold = true end })\n"
     "enemy('ghost', { from = 'h', like = 'chase', touch = function() if game.bold then die() else "
     "catch() end end })"},
    {"crowds", "@Xpph", HOUND PATROL "patrol.solid = true"},
    {"wardens", "@Xdh",
     HOUND "thing('door', { from = 'd', blocks = true, touch = function()\n"
           "  if near(99, 'hound')[1].distance > 2 then die() end end })"},
    {"keepers", "@ggh",
     "thing('gem', { from = 'g', touch = function() die() end })\n"
     "enemy('keeper', { from = 'h', watch = function()\n"
     "  if near(99, 'gem')[1].distance < 1.5 and spots(2, 360) then catch() end end })\n"
     "wins(function() return count('gem') == 0 end)"},
    {"tides", "@Xsskd",
     DOORS "thing('pit', { from = 's', watch = function(me)\n"
           "  if me.touching and game.keys == 0 and tick % 48 < 30 then catch() end end })"},
};

static const char *load_game(int index)
{
    const char *goal = strchr(games[index].marks, 'X') ? "level { goal = 'X' }" : "";
    rule_from(games[index].name, text_of("%s\n%s\n", goal, games[index].text).chars);
    return games[index].name;
}

TEST(agrees_with_a_plain_search)
{
    enum { LEVELS = 24 };
    for (int i = 0; i < COUNT_OF(games); i++) {
        const char *name = load_game(i);
        uint64_t stream = hash_string(name);
        struct way_tally tally = {0};
        for (int level = 0; level < LEVELS; level++) {
            const struct text rows = random_level(&stream, games[i].marks);
            /* New ids, like the tick, would leave the plain search no end. */
            const bool timed = strstr(games[i].text, "tick %") || strstr(games[i].text, "create"),
                       limited = timed || level % 6 == 5;
            const struct outwit_options options = {.hide = level % 12 >= 10,
                                                   .has_last_tick = limited,
                                                   .last_tick = 85,
                                                   .wants_spare = level % 12 == 0};
            compare_way(start_game(name, rows.chars, level), options,
                        timed || (limited && options.hide), &tally);
            require(tally.wrong == 0, "%s is wrong on\n%s", name, rows.chars);
        }
        require(tally.clear + tally.tricks > 0 && tally.none > 0, "%s: %d, %d and %d", name,
                tally.clear, tally.tricks, tally.none);
        rule_release(demo_find(name));
    }
}

TEST(the_quiet_game_shows_a_wasted_key)
{
    rule_from("locks", "level { goal = 'X' }" DOORS HOUND);
    struct history *run =
        start_game("locks", "#########\n#Xd@kd.h#\n#######d#\n#######k#\n#########\n", 1);
    struct quiet_game quiet = quiet_game_explore(run->world, &(struct outwit_options){0});
    assert_int_equal(quiet.end, END_PROOF);
    assert_int_equal(quiet.clear, 3 * 8);
    assert_int_equal(quiet.touched_count, 4); /* all but the key behind the last door */
    int stuck = 0;
    while (quiet.states[stuck].ticks_to_win != NO_TICK)
        stuck++;
    assert_true(cell_equal(quiet.states[stuck].player, (struct cell){5, 1}) &&
                quiet.states[stuck].lives_on);
    quiet_game_free(&quiet);
    history_destroy(run);
}

TEST(a_way_may_be_asked_never_to_touch_something)
{
    rule_from("detour", "level { goal = 'X' }" DOORS);
    struct history *run = start_game("detour", "#######\n#@kd.X#\n#.###.#\n#.....#\n#######\n", 1);
    struct outwit_result result =
        outwit(run->world, &(struct outwit_options){.has_untouchable = true, .untouchable = 1});
    assert_int_equal(result.verdict, VERDICT_FASTEST);
    assert_int_equal(result.ticks, 7 * 8);
    outwit_result_free(&result);
    history_destroy(run);
}

TEST(an_extra_that_strikes_late_leaves_little_to_spare)
{
    rule_from("late",
              "level { goal = 'X' }\n"
              "thing('bomb', { from = 'b', extra = true, fields = { n = 0 }, watch = function(me)\n"
              "  me.n = me.n + 1 if me.n == 44 then catch() end end })");
    struct history *run = start_game("late", "######\n#b@.X#\n######\n", 1);
    struct outwit_result result = outwit(run->world, &(struct outwit_options){.wants_spare = true});
    assert_int_equal(result.ticks, 8);
    assert_int_equal(result.spare.ticks, 32);
    outwit_result_free(&result);
    history_destroy(run);
}

/* No call of the search's own ever looks at the statue, which alone can stop the slide. */
TEST(an_enemy_that_was_made_to_block_earlier_may_help)
{
    rule_from("rink",
              "level { goal = 'X' } var('used', false) enemy('statue', { from = 's' })\n"
              "action('freeze', function()\n"
              "  if not game.used then game.used = true near(9)[1].blocks = true end end)\n"
              "player { move = function(dx, dy) local n = 1\n"
              "  while open(target.x + (n + 1) * dx, target.y + (n + 1) * dy) do n = n + 1 end\n"
              "  return n * dx, n * dy end }");
    struct history *run = start_game("rink", "########\n#...Xs.#\n#@######\n########\n", 1);
    assert_true(game_play(run->world, MOVE_FIRST_ACTION));
    run_ticks(run, 8);
    struct outwit_result result = outwit(run->world, &(struct outwit_options){0});
    assert_int_equal(result.verdict, VERDICT_FASTEST);
    assert_int_equal(result.ticks, 16);
    outwit_result_free(&result);
    history_destroy(run);
}

/* Forty coins come in more combinations than any search could visit. */
TEST(extras_are_left_out_and_others_are_blamed)
{
    static const char rows[] = "############\n#gggggggggg#\n#gggggggggg#\n#gggggggggg#\n#"
                               "gggggggggg#\n#@#######d##\n#########X##\n############\n";
    for (int extra = 0; extra < 2; extra++) {
        const char *name = extra ? "spare-change" : "hoard";
        rule_from(name, text_of("level { goal = 'X' } %s thing('coin', { from = 'g', extra = %s, "
                                "touch = function() die() end })",
                                DOORS, extra ? "true" : "false")
                            .chars);
        struct history *run = start_game(name, rows, 1);
        const struct outwit_result result =
            outwit(run->world, &(struct outwit_options){.effort = 0.15});
        assert_int_equal(result.verdict, extra ? VERDICT_NONE : VERDICT_UNSETTLED);
        assert_contains(result.swamped_by.chars, extra ? "" : "'coin'");
        history_destroy(run);
    }
}

RUN_TESTS(CASE(agrees_with_a_plain_search), CASE(the_quiet_game_shows_a_wasted_key),
          CASE(a_way_may_be_asked_never_to_touch_something),
          CASE(an_extra_that_strikes_late_leaves_little_to_spare),
          CASE(an_enemy_that_was_made_to_block_earlier_may_help),
          CASE(extras_are_left_out_and_others_are_blamed))
