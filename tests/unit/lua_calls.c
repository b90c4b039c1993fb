/* What each call of a rule does. */
#include "harness.h"
#include "worlds.h"

#include "rule/actor.h"
#include "rule/rule.h"

#define CORRIDOR "##########/#........#/##########"

static struct history *run;
static struct herd *herd;

static void end_run(void)
{
    history_destroy(run);
    run = NULL;
    rule_release(NULL);
}

/* With no agents yet. */
static void begin_on(struct map map, const char *text)
{
    end_run();
    rule_from("mine", text);
    run = start_run("mine", map, "mine.count=0", 1);
    herd = herd_named(run, "mine");
}

static void begin(const char *rows, const char *text, float x, float y)
{
    begin_on(map_from(rows), text);
    place_agent(run, "mine", x, y);
}

TEST(time_left_over_carries_into_the_next_step)
{
    begin(CORRIDOR, "param('speed', 7) function choose(me) return 1, 0 end", 1.5F, 1.5F);
    run_ticks(run, 1 + 45);
    assert_near(herd->x[0], 1.5 + 7 * 0.75, 1e-4);
}

TEST(a_step_may_have_its_own_speed)
{
    begin(CORRIDOR, "function choose(me) return 1, 0, me.x < 3 and 30 or 0 end", 1.5F, 1.5F);
    run_ticks(run, 1 + 4);
    assert_near(herd->x[0], 3.5, 0);
    run_ticks(run, 20);
    assert_near(herd->x[0], 3.5, 0);
    assert_string_equal(state_of(herd, 0), "stuck");
}

TEST(a_diagonal_needs_only_its_own_cell_and_takes_as_long)
{
    begin("####/#.##/##.#/####",
          "field('hit', false) function choose(me) me.hit = me.blocked return 1, 1 end", 1.5F,
          1.5F);
    run_ticks(run, 8);
    assert_true(herd->x[0] < 2.5F);
    assert_near(herd->heading[0], 45, 1e-4);
    run_ticks(run, 1);
    assert_near(herd->y[0], 2.5, 0);
    assert_near(field_named(herd, "hit")[0], 0, 0);
    run_ticks(run, 1);
    assert_near(herd->y[0], 2.5, 0);
    assert_near(field_named(herd, "hit")[0], 1, 0);
}

TEST(the_lower_id_wins_a_cell_and_free_shows_it)
{
    begin(CORRIDOR,
          "about { solid = true } field('room', true)\n"
          "function choose(me) me.room = free(2, 1)\n"
          "  assert(free(me.x, me.y) and not free(0, 0) and not open(-0.5, 1))\n"
          "  return me.x > 3 and -1 or me.x < 2 and 1 or 0, 0 end",
          3.5F, 1.5F);
    place_agent(run, "mine", 1.5F, 1.5F);
    run_ticks(run, 1);
    assert_near(field_named(herd, "room")[1], 1, 0);
    run_ticks(run, 1);
    assert_near(field_named(herd, "room")[1], 0, 0);
    run_ticks(run, 30);
    assert_near(herd->x[0], 2.5, 0);
    assert_near(herd->x[1], 1.5, 0);
}

TEST(solid_agents_never_share_a_cell)
{
    end_run();
    rule_from("mine", "about { solid = true } function choose(me)\n"
                      "return math.random(-1, 1), math.random(-1, 1), math.random(5, 60) end");
    run = start_run("mine", map_open_field(8, 8), "mine.count=40", 1);
    herd = herd_named(run, "mine");
    for (int tick = 0; tick < 200; tick++, run_ticks(run, 1))
        for (int i = 0; i < herd->count; i++)
            for (int j = 0; j < i; j++)
                assert_false(cell_equal(herd_cell(herd, i), herd_cell(herd, j)));
}

TEST(near_agrees_with_a_plain_scan)
{
    begin_on(map_open_field(40, 30),
             "field('seen', 0) function step(me)\n"
             "  local range, all = 1 + me.id % 5 * 3, {}\n"
             "  for id = 0, 119 do local o = agent(id)\n"
             "    local square = o and (o.x - me.x) ^ 2 + (o.y - me.y) ^ 2\n"
             "    if o and square <= range ^ 2 then all[#all + 1] = square * 4000 + id end\n"
             "  end\n"
             "  table.sort(all)\n"
             "  for _, most in ipairs { 0, 1, 4, 1000 } do\n"
             "    local found = most < 1000 and near(range, most) or near(range)\n"
             "    assert(#found == math.min(most, #all), 'count')\n"
             "    for i, o in ipairs(found) do assert(o.id == all[i] % 1000, 'order')\n"
             "      assert(o.seen == 0, 'not as at the start of the tick')\n"
             "      assert(math.abs(o.distance ^ 2 - all[i] // 1000 / 4) < 1e-3) end\n"
             "  end\n"
             "  me.seen = #all move(0.25, 0) end");
    uint64_t stream = 1;
    for (int i = 0; i < 120; i++)
        place_agent(run, "mine", (float)roll_below(&stream, 60) / 2,
                    (float)roll_below(&stream, 40) / 2);
    run_ticks(run, 1);
    assert_true(field_named(herd, "seen")[4] > 10);
}

TEST(a_route_breaks_ties_as_the_chaser_does)
{
    end_run();
    rule_from("mine", "function choose(me)\n"
                      "return select(2, route(me.x, me.y, target.x, target.y)) end");
    for (uint64_t seed = 1; seed <= 20; seed++) {
        uint64_t first = seed, second = seed;
        struct history *runs[] = {
            start_run("mine", map_random(&first, 14, 12, 20), "mine.count=0", 1),
            start_run("chase", map_random(&second, 14, 12, 20), "preset=perfect chase.count=0", 1)};
        const struct map *map = &runs[0]->world->map;
        for (int r = 0; r < 2; r++) {
            for (int i = 0; i < map_area(map); i++)
                if (map_open(map, map_cell(map, i)))
                    place_agent(runs[r], runs[r]->world->herds->kind->name,
                                (float)map_cell(map, i).x + 0.5F, (float)map_cell(map, i).y + 0.5F);
            run_ticks(runs[r], 7);
        }
        for (int i = 0; i < map->open_count; i++) {
            const struct cell cell = herd_cell(runs[1]->world->herds, i);
            if (strcmp(state_of(runs[0]->world->herds, i), "moving") == 0)
                assert_cell(herd_cell(runs[0]->world->herds, i), cell.x, cell.y);
        }
        assert_true(total_named(runs[0], "moving") > 10);
        history_destroy(runs[0]);
        history_destroy(runs[1]);
    }
}

TEST(eight_ways_let_a_route_go_diagonally)
{
    const char *rows = "#####/#.###/##..#/#####",
               *text = "function choose(me) print(route(1, 1, 3, 2)) end";
    begin(rows, text, 1.5F, 1.5F);
    assert_string_equal(step_and_ask(run, "mine", 0), "nil");
    begin(rows, text_of("about { ways = 8 } %s", text).chars, 1.5F, 1.5F);
    assert_string_equal(step_and_ask(run, "mine", 0), "2 1 1");
}

TEST(senses_and_moves)
{
    begin(CORRIDOR,
          "function step(me) print(ray(me.x, me.y, 180, 5), ray(me.x, me.y, 0, 5),\n"
          "sees(me.x, me.y, 8.5, 1.5), sees(me.x, me.y, 9.5, 1.5), angle(0, 2), width, height,\n"
          "move(1, 1), me.blocked, me.x, move(-0.25, 0), me.blocked, me.x, me.heading, tick) end",
          2.5F, 1.5F);
    assert_string_equal(step_and_ask(run, "mine", 0),
                        "1.5 nil true false 90 10 3 false true 2.5 true false 2.25 180 1");
    begin(CORRIDOR, "about { flies = true } function step(me) print(move(0, 1), move(0, 1)) end",
          2.5F, 1.5F);
    assert_string_equal(step_and_ask(run, "mine", 0), "true false");
}

static bool body_fits(const struct map *map, float x, float y, float radius)
{
    for (int row = (int)floorf(y - radius); (float)row < y + radius; row++)
        for (int column = (int)floorf(x - radius); (float)column < x + radius; column++)
            if (!map_open(map, (struct cell){column, row}))
                return false;
    return true;
}

static bool sweep_fits(const struct map *map, const float move[static 4], float radius)
{
    bool fits = true;
    for (int i = 0; fits && i <= 400; i++)
        fits = body_fits(map, move[0] + move[2] * (float)i / 400,
                         move[1] + move[3] * (float)i / 400, radius);
    return fits;
}

TEST(a_body_agrees_with_a_plain_sweep)
{
    uint64_t stream = 3;
    struct map map = map_random(&stream, 20, 20, 8);
    int outcomes[2] = {0};
    for (int i = 0; i < 4000; i++) {
        const float move[] = {roll_between(&stream, 0, 20), roll_between(&stream, 0, 20),
                              roll_between(&stream, -3, 3),
                              i % 4 ? roll_between(&stream, -3, 3) : 0};
        const float radius = roll_between(&stream, 0.05F, 1.2F);
        if (!body_fits(&map, move[0], move[1], radius))
            continue;
        const bool clear = move_is_clear(&map, move[0], move[1], move[2], move[3], radius);
        assert_int_equal(clear, sweep_fits(&map, move, radius + (clear ? -0.01F : 0.01F)));
        outcomes[clear]++;
    }
    assert_true(outcomes[0] > 300 && outcomes[1] > 300);
    map_free(&map);

    begin(CORRIDOR,
          "param('radius', 0.25) function step(me) print(move(0, 0.3), move(0, 0.25)) end", 2.5F,
          1.5F);
    assert_string_equal(step_and_ask(run, "mine", 0), "false true");
}

TEST(births_and_deaths_follow_the_tick_in_order_of_id)
{
    begin(CORRIDOR,
          "field('parent', -1) field('n', 0) state('old') state('young')\n"
          "function spawn(me) me.n = me.n + 10 end\n"
          "function step(me) if me.id == 0 then die() end\n"
          "  assert(#near(9) == 1) clone { parent = me.id, state = 'young' } me.n = me.n + 1 end",
          2.5F, 1.5F);
    place_agent(run, "mine", 5.5F, 1.5F);
    run_ticks(run, 1);
    assert_int_equal(herd->count, 3);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(herd->id[i], i + 1);
        assert_near(field_named(herd, "parent")[i], i - 1, 0);
        assert_near(field_named(herd, "n")[i], 11, 0);
        assert_near(herd->x[i], i == 1 ? 2.5 : 5.5, 0);
        assert_string_equal(state_of(herd, i), i ? "young" : "old");
    }
}

TEST(a_run_goes_on_with_no_agents)
{
    begin(CORRIDOR, "about { solid = true } function choose(me) near(1) free(1, 1) end", 2.5F,
          1.5F);
    herd_remove(herd, (int[]){0}, 1);
    run_ticks(run, 2);
    assert_near(total_named(run, "agents"), 0, 0);
}

TEST(the_target_faces_the_way_that_it_last_moved)
{
    begin(CORRIDOR, "function step(me) print(target.x, target.dx, target.dy) end", 2.5F, 1.5F);
    assert_contains(step_and_ask(run, "mine", 0), ".5 0 0");
    struct text refusal;
    assert_true(history_input(run, (struct input){.type = INPUT_TARGET, .cell = {1, 1}}, &refusal));
    run_ticks(run, 5);
    assert_string_equal(step_and_ask(run, "mine", 0), "1.5 -1 0");
}

TEST(an_agent_whose_spawn_fails_is_refused_whole)
{
    begin(CORRIDOR, "function spawn(me)\nassert(me.x < 5, 'too far') end function step(me) end",
          2.5F, 1.5F);
    const uint64_t before = world_hash(run->world);
    struct input add = {.type = INPUT_ADD, .cell = {7, 1}, .kind = herd->kind};
    struct text refusal;
    assert_false(history_input(run, add, &refusal));
    assert_contains(refusal.chars, "mine:2: too far");
    assert_true(world_hash(run->world) == before);
    add.cell.x = 3;
    assert_true(history_input(run, add, &refusal));
    assert_int_equal(herd->id[1], 1);
    run_ticks(run, 1);
}

/* What the statements print, with something else at the top level. */
static const char *printed(const char *top_level, const char *statements)
{
    begin(CORRIDOR, text_of("%s function step(me) %s end", top_level, statements).chars, 2.5F,
          1.5F);
    const char *why = step_and_ask(run, "mine", 0);
    assert_string_equal(run->world->failure.cause.chars, "");
    return why;
}

TEST(keys_and_equals_have_a_fixed_order)
{
    const char *table = "local t = { 'x', b = 1, [true] = 1, a = 1, [-2.5] = 1, B = 1 }",
               *order = "-2.5; 1; B; a; b; true";
    assert_string_equal(printed(table, "for k in pairs(t) do print(k) end"), order);
    assert_string_equal(printed(table, "for k in next, t do print(k) end"), order);
    assert_string_equal(printed("", "local t = {} for i = 1, 500 do t[i] = i end\n"
                                    "table.sort(t, function(a, b) return a % 2 < b % 2 end)\n"
                                    "print(t[1], t[2], t[250], t[251], t[500])"),
                        "2 4 500 1 499");
    assert_string_equal(printed("", "print(tostring({}), tostring(step), ('%s'):format(me))"),
                        "table function agent");
}

TEST(frozen_tables_and_classes_still_work)
{
    assert_string_equal(
        printed("V = {} V.__index = V\n"
                "function V.new(x) return setmetatable({ x = x }, V) end\n"
                "function V.__add(a, b) return V.new(a.x + b.x) end\n"
                "function V:twice() return self + self end\n"
                "W = setmetatable({}, { __index = V }) one = V.new(1) list = { 4, 5, 6 }",
                "local v = (one + W.new(2)):twice() v.x = v.x + 1\n"
                "print(v.x, getmetatable(v) == V, #list, table.concat(list), table.unpack(list))"),
        "7 true 3 456 4 5 6");
}

/* The same at the top level as in a call. */
TEST(metamethods_may_be_set_after_the_metatable)
{
    const char
        *text =
            "local Unit = { hp = 9 }\n"
            "function Unit:new(o) setmetatable(o, self) self.__index = self return o end\n"
            "local Orc = Unit:new { club = 2 } local a, b = Orc:new { 5 }, Orc:new { hp = 3 }\n"
            "local before = ('%s %s %d'):format(a, a == b, #a)\n"
            "Orc.__add = function(x, y) return x + y.hp end Orc.__eq = function() return true end\n"
            "Orc.__lt = function(x, y) return x.hp < y.hp end Orc.__len = function() return 7 end\n"
            "Orc.__tostring = function() return 'orc' end Orc.__call = function(_, n) return n, 8 "
            "end\n"
            "local after = ('%s %s %d %d %s %d %d'):format(a, a == b, #a, 1 + b, b <= a, a(4))\n"
            "local found = table.concat({ a.hp, a.club, before, after }, ' ')\n",
        *expected = "9 2 table false 1 orc true 7 4 true 4 8";
    assert_string_equal(printed(text, "print(found)"), expected);
    assert_string_equal(printed("", text_of("%s print(found)", text).chars), expected);
    assert_string_equal(printed(text, "print(Orc:new {}.hp, b.hp, getmetatable(b) == Orc)"),
                        "9 3 true");
}

TEST(the_top_level_may_test_for_names_and_add_to_libraries)
{
    assert_string_equal(
        printed("#!/bin/lua [[\n Pack = Pack or { 3 } local fast = jit and 1 or bit32 or 2\n"
                "math.sign = math.sign or function(x) return x < 0 and -1 or 1 end\n"
                "function string:twice() return self .. self end",
                "print(fast, math.sign(-4), ('ab'):twice(), math.pow(10, 3) == 1000,\n"
                "math.atan2(1, -2) == math.atan(1, -2), unpack(Pack))"),
        "2 -1 abab true true 3");
}

TEST(an_agent_is_equal_to_itself)
{
    begin(CORRIDOR,
          "function step(me) local a, b = unpack(near(9)) local seen = { [a] = 'a', [b] = 'b' }\n"
          "  print(seen[agent(2)], seen[near(9)[1]], a == b, a == me, me == a) move(0.5, 0)\n"
          "  print(agent(1) == a, a.distance, agent(1).distance) end",
          2.5F, 1.5F);
    place_agent(run, "mine", 4.5F, 1.5F);
    place_agent(run, "mine", 7.5F, 1.5F);
    assert_string_equal(step_and_ask(run, "mine", 0), "b a false false false; true 2 1.5");
}

TEST(a_reason_never_fails)
{
    assert_string_equal(printed("", "why('%d %s', 3.2, {}) why(nil) why('%d%% %', 'x') why('%d')"),
                        "3.2 a table; nil; x% %; %d");
    printed("", "why('%-99999999999999999999d %.9999999999999f %n %*d', 1, 1e308, me, 0 / 0)\n"
                "print(setmetatable({}, { __tostring = error })) why(('%s'):rep(9999), 1)");
}

/* Even where the budget runs out. */
TEST(looking_never_changes_a_run)
{
    float reached[2];
    for (int looks = 0; looks < 2; looks++) {
        begin(CORRIDOR,
              "field('n', 0) function step(me) for i = 1, 60 do route(1, 1, 2, 1) end\n"
              "for i = 1, 40000 + tick * 9000 do why('%d', i) end me.n = me.n + math.random() end",
              2.5F, 1.5F);
        history_inspect(run, looks ? herd->kind : NULL, 0);
        while (history_step(run))
            continue;
        assert_contains(run->world->failure.cause.chars, "budget");
        reached[looks] = field_named(herd, "n")[0];
    }
    assert_true(reached[0] > 0 && reached[0] == reached[1]);
    end_run();
}

RUN_TESTS(CASE(time_left_over_carries_into_the_next_step), CASE(a_step_may_have_its_own_speed),
          CASE(a_diagonal_needs_only_its_own_cell_and_takes_as_long),
          CASE(the_lower_id_wins_a_cell_and_free_shows_it), CASE(solid_agents_never_share_a_cell),
          CASE(near_agrees_with_a_plain_scan), CASE(a_route_breaks_ties_as_the_chaser_does),
          CASE(eight_ways_let_a_route_go_diagonally), CASE(senses_and_moves),
          CASE(a_body_agrees_with_a_plain_sweep),
          CASE(births_and_deaths_follow_the_tick_in_order_of_id),
          CASE(a_run_goes_on_with_no_agents), CASE(the_target_faces_the_way_that_it_last_moved),
          CASE(an_agent_whose_spawn_fails_is_refused_whole),
          CASE(keys_and_equals_have_a_fixed_order), CASE(frozen_tables_and_classes_still_work),
          CASE(metamethods_may_be_set_after_the_metatable),
          CASE(the_top_level_may_test_for_names_and_add_to_libraries),
          CASE(an_agent_is_equal_to_itself), CASE(a_reason_never_fails),
          CASE(looking_never_changes_a_run))
