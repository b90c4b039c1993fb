/* What the other tools need of a game: rewinding, and knowing what its calls do. */
#include "harness.h"
#include "worlds.h"

#include "rule/rule.h"
#include "sim/game.h"
#include "sim/placement.h"
#include "sim/state.h"

static struct history *start(const char *text, const char *rows)
{
    return start_run("mine", map_for_game(rule_from("mine", text), rows), "", 1);
}

static void finish(struct history *run)
{
    history_destroy(run);
    rule_release(NULL);
}

TEST(rewinding_a_game_that_is_played_at_random_gives_the_same_bits)
{
    enum { BEATS = 150 };
    struct text error;
    const struct demo *demo = rule_open("keep", &error);
    assert_true(demo && demo_register(demo, &error));
    struct history *run = start_run(
        "keep", map_for_game(demo, "########/#k@+.A.#/#.$#^^G#/#H.=...#/##>#####"), "", 1);
    history_set_budget(run, 1 << 20, 3);
    uint64_t stream = 1, hashes[BEATS];
    for (int beat = 0; beat < BEATS; beat++) {
        struct input input;
        if (game_input_for(run->world, (enum move)roll_below(&stream, MOVE_WAIT), &input))
            assert_true(history_input(run, input, &error));
        run_ticks(run, USUAL_BEAT - 1);
        hashes[beat] = world_hash(run->world);
        run_ticks(run, 1);
    }
    assert_int_equal(total_named(run, "door"), 0);
    for (int beat = BEATS - 1; beat >= 0; beat -= 7) {
        history_seek(run, (beat + 1) * USUAL_BEAT - 1);
        require(history_settle(run) && world_hash(run->world) == hashes[beat], "at beat %d", beat);
    }
    history_seek(run, 0);
    assert_true(history_settle(run) && total_named(run, "door") == 1);
    finish(run);
}

TEST(a_kind_may_help_unless_nothing_that_it_reaches_could)
{
    static const struct {
        bool helps;
        const char *text;
    } cases[] = {
        {false, "function e.watch(me) if game.n > 0 and #near(2) > 0 then catch() end end"},
        {false, "function e.touch(me) die() end\nfunction unused() game.n = 1 end"},
        {true, "function e.watch(me) if tick == 1e9 then game.n = 1 end end"},
        {true, "function ring() game.n = 1 end\nfunction e.watch(me) ring() end"},
        {true, "local g = game\nlocal t = { f = function() g.n = 1 end }\nfunction e.watch(me) "
               "t.f() end"},
        {true, "local t = { game }\nfunction e.watch(me) t[1].n = 1 end"},
        {true, "function string.f() game.n = 1 end\nfunction e.watch(me) (''):f() end"},
        {true, "local t = setmetatable({}, { __index = function() game.n = 1 end })\n"
               "function e.watch(me) return t.x end"},
        {true, "function e.watch(me) _ENV['ga' .. 'me'].n = 1 end"},
        {true, "function e.watch(me) game.n, me.heading = 1, 2 end"},
        {true, "function e.watch(me) game['n'] = 1 end"},
        {true, "function e.watch(me) game. n = 1 end"},
        {true, "function e.watch(me) me.blocks = true end"},
        {true, "local make = create\nfunction e.watch(me) make('e') end"},
        {true, "function e.watch(me) die(near(1)[1]) end"},
        {true, "function e.watch(me) die({ id = 0 }) end"},
        {true, "function e.touch(me) agent(0).heading = 1 end"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const struct demo *demo =
            rule_from("mine", text_of("var('n', 0) local e = enemy('e')\n%s", cases[i].text).chars);
        const struct kind *kind = demo->behaviours[0]->kinds;
        require((kind->may_meddle || kind->may_write || kind->may_create) == cases[i].helps, "%s",
                cases[i].text);
        rule_release(NULL);
    }
}

TEST(a_kind_may_create_only_what_it_spells_out)
{
    static const struct {
        uint64_t kinds;
        const char *code;
    } cases[] = {
        {2, "create('dart')"},
        {6, "create('dart', { x = 1 }) create(\"key\")"},
        {1, "clone()"},
        {7, "create(me.name)"},
        {7, "create('k' .. 'ey')"},
        {7, "create('\\107ey')"},
        {7, "local make = create make('dart')"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const struct demo *demo =
            rule_from("mine", text_of("local bow = enemy('bow') enemy('dart') thing('key')\n"
                                      "bow.watch =\nfunction(me) %s end",
                                      cases[i].code)
                                  .chars);
        require((demo->behaviours[0]->kinds->may_create & 7) == cases[i].kinds, "%s",
                cases[i].code);
        rule_release(NULL);
    }
}

TEST(each_kind_has_a_record_of_what_its_calls_did)
{
    struct history *run =
        start("var('a', 0) var('b', 0) thing('t') wins(function() return count('u') > 0 end)\n"
              "enemy('e', { watch = function() game.b = game.a + count('t') end })\n"
              "enemy('u', { step = function() catch() end })",
              "#@te#");
    run_ticks(run, 1);
    const struct usage *usage = run->world->usage;
    assert_true(usage[1].variables_read == 1 && usage[1].variables_written == 2);
    assert_true(usage[1].herds_seen == 1 && usage[3].herds_seen == 4);
    assert_true(usage[0].uses == 0 && !usage[2].catches);
    finish(run);

    run = start("thing('t') wins(function() return agent(0).distance > 5 end)", "#@t#");
    assert_true(run->world->usage[1].uses & USES_PLAYER);
    finish(run);
}

TEST(a_catch_has_its_reason_and_a_quiet_watch_leaves_the_last_one)
{
    struct history *run = start("enemy('e', { choose = function() why('going') return 1, 0 end,\n"
                                "  watch = function() if tick == 3 then catch('heard') end end })",
                                "#@e...#");
    assert_string_equal(step_and_ask(run, "e", 0), "going");
    run_ticks(run, 2);
    const struct catch catch = game_catch(run->world);
    assert_string_equal(game_describe_catch(&catch).chars, "e 0: heard");
    assert_string_equal(run->probe.why.chars, "going");
    finish(run);
}

TEST(an_input_whose_call_fails_changes_nothing)
{
    struct history *run = start("var('n', 0) local function bad() game.n = 1 error('oops') end\n"
                                "thing('t', { touch = bad }) enemy('e', { spawn = bad })",
                                "#@t.#");
    const uint64_t hash = world_hash(run->world);
    const struct input inputs[] = {
        {0, INPUT_ADD, .kind = run->world->herds[1].kind, .cell = {3, 0}},
        {0, INPUT_MOVE, .move = MOVE_EAST}};
    for (int i = 0; i < COUNT_OF(inputs); i++) {
        assert_false(history_input(run, inputs[i], &(struct text){0}));
        assert_true(world_hash(run->world) == hash);
    }
    finish(run);
}

TEST(a_copy_of_a_world_has_its_paths_though_what_made_them_has_changed)
{
    struct history *run = start(
        "enemy('e', { path = function() return { { open(3, 0) and 1 or 2, 0 } } end })", "#@e.#");
    assert_true(
        history_input(run, (struct input){0, INPUT_WALL, .cell = {3, 0}}, &(struct text){0}));
    struct world *copy = world_clone(run->world);
    for (int i = 0; i < map_object_count(&copy->map); i++)
        assert_true(copy->placements[i].herd == NO_HERD || copy->placements[i].path->x == 1);
    world_destroy(copy);
    finish(run);
}

RUN_TESTS(CASE(an_input_whose_call_fails_changes_nothing),
          CASE(a_copy_of_a_world_has_its_paths_though_what_made_them_has_changed),
          CASE(rewinding_a_game_that_is_played_at_random_gives_the_same_bits),
          CASE(a_kind_may_help_unless_nothing_that_it_reaches_could),
          CASE(a_kind_may_create_only_what_it_spells_out),
          CASE(each_kind_has_a_record_of_what_its_calls_did),
          CASE(a_catch_has_its_reason_and_a_quiet_watch_leaves_the_last_one))
