/* A user's rule in the live view: reloading, failures, and the inspector. */
#include "harness.h"
#include "workbench.h"

#include "live/puzzles.h"
#include "live/versus.h"
#include "rule/rule.h"
#include "view/cones.h"

#include <unistd.h>

#define WALKER(direction, more)                                                                    \
    "param('stride', 1)\nfield('calls', 0)\nfunction choose(me)\n  me.calls = me.calls + 1\n" more \
    "  if open(me.x + " direction                                                                  \
    ", me.y) then\n    why('call %d', me.calls)\n    return " direction                            \
    ", 0\n  end\n  why('a wall')\nend\n"

static const char corridor[] = "..........&........../@....................";

static void write_rule(const char *text)
{
    FILE *stream = fopen("walker.new", "w");
    require(stream, "cannot write");
    fputs(text, stream);
    fclose(stream);
    assert_int_equal(rename("walker.new", "walker.lua"), 0);
}

static void go_home(void)
{
    const char *home = getenv("HOME");
    require(home && chdir(home) == 0, "no scratch folder");
}

static void open_rule(const char *text, const char *rows)
{
    go_home();
    write_rule(text);
    struct text error;
    const struct demo *demo = rule_open("walker.lua", &error);
    require(demo && demo_register(demo, &error), "%s", error.chars);
    struct scene scene = {.setup.map = map_from(rows)};
    open_bench_with((struct run_options){demo, "walker.lua", .map = "level"}, &scene);
}

static void save_rule(const char *text)
{
    write_rule(text);
    for (int look = 0; look < 2; look++) {
        bench.files[RULE_FILE].watch.next_look = bench.files[VERSUS_FILE].watch.next_look = 0;
        finish_work();
    }
}

static void open_on_the_right(const char *text)
{
    static const char *const word = "walker.lua";
    go_home();
    write_rule(text);
    open_bench("chase", corridor);
    assert_true(versus_open(&bench, &word, 1, &(struct text){0}));
}

static void close_rule(void)
{
    close_bench();
    rule_release(NULL);
}

TEST(it_is_demo_six)
{
    open_rule(WALKER("1", ""), corridor);
    assert_contains(screen, "[walker]");
    assert_null(strstr(screen, "ecosystem"));
    press("1");
    assert_contains(screen, "[1 chase]");
    assert_contains(screen, "6 walker");
    press("6>");
    assert_contains(screen, "moving 1");
    close_rule();
}

TEST(a_new_version_gets_the_same_inputs_and_the_same_tick)
{
    static const char keys[] = "..l...w.ejjj4\r\033>l>0>";
    open_rule(WALKER("-1", ""), corridor);
    press(keys);
    const uint64_t expected = world_hash(world());
    press(">>");
    const uint64_t later = world_hash(world());
    close_rule();

    open_rule("param('extra', 3)\n" WALKER("1", ""), corridor);
    press("..l...w.ejjjj4\r\033>l>0>");
    assert_true(world_hash(world()) != expected);
    save_rule(WALKER("-1", ""));
    assert_contains(screen, "Reloaded walker.lua at tick 60.");
    assert_true(world_hash(world()) == expected && value_of("walker.stride") == 4);
    press(">>");
    assert_true(world_hash(world()) == later);
    close_rule();
}

TEST(a_version_that_does_not_load_leaves_the_last_one_running)
{
    open_rule(WALKER("1", ""), corridor);
    press(">");
    save_rule(WALKER("1", "  if then\n"));
    assert_contains(screen, "walker.lua:5: unexpected symbol near 'then'");
    press(".");
    assert_contains(screen, "old rule");
    assert_int_equal(world()->tick, 61);
    save_rule(WALKER("1", ""));
    assert_lacks(screen, "old rule");
    close_rule();
}

TEST(an_error_pauses_just_before_it_and_mending_it_goes_back)
{
    open_rule(WALKER("1", ""), corridor);
    press(">w>");
    const uint64_t hash = world_hash(world());
    save_rule(WALKER("1", "  if me.calls == 3 then me.cals = 0 end\n"));
    for (int again = 0; again < 2; again++) {
        assert_true(world()->tick == 16 && bench.playback.paused);
        assert_contains(screen, "walker.lua:5: there is no me.cals; the nearest name is me.calls");
        assert_contains(screen, "5 !   if me.calls == 3 then me.cals = 0 end");
        press(">");
    }
    save_rule(WALKER("1", ""));
    assert_true(world()->tick == 120 && world_hash(world()) == hash);
    close_rule();
}

TEST(an_edit_that_a_new_version_refuses_is_kept)
{
    open_rule(WALKER("1", ""), "@.&....");
    press(">w");
    save_rule(WALKER("-1", ""));
    assert_contains(bench.messages.current.chars,
                    "leaves out 1 edit that no longer can be made. Your edits are kept in");
    close_rule();
}

TEST(the_inspector_marks_the_lines_of_the_last_call_and_steps_back)
{
    open_rule(WALKER("1", ""), "&..#@");
    press(">");
    const uint64_t hash = world_hash(world());
    press("i");
    assert_contains(screen, "  9 >   why('a wall')");
    assert_contains(screen, "  6       why('call %d', me.calls)");
    press("<............");
    assert_contains(screen, "the call of tick 9");
    assert_contains(screen, "changed: calls 1 -> 2");
    assert_contains(screen, " call 2\n");
    assert_contains(screen, "  6 >     why('call %d', me.calls)");
    press(",,,,");
    assert_contains(screen, " call 1\n");
    press("0>");
    assert_true(world_hash(world()) == hash);
    close_rule();
}

static struct spot spot_of(struct cell cell)
{
    const struct rect rect = camera_cell_rect(&bench.slot->view.camera, cell);
    return *canvas_at(&canvas, rect.left + rect.width - 1, rect.top);
}

TEST(a_cone_lights_just_the_cells_in_which_the_player_is_spotted)
{
    open_rule("field('heading', 20)\nfunction step(me) if spots(6, 100) then catch() end end\n",
              "........./...#...../.&......./....#..../........./@........");
    int lit = 0;
    for (int i = 0; i < map_area(&world()->map); i++) {
        const struct cell cell = map_cell(&world()->map, i);
        if (!map_open(&world()->map, cell) || cell_gap(cell, (struct cell){1, 2}) == 0)
            continue;
        press("0.");
        const bool is_lit = spot_of(cell).glyph == CONE_GLYPH;
        slot_input(bench.slot, (struct input){.type = INPUT_TARGET, .cell = cell},
                   &(struct text){0});
        press(".");
        assert_int_equal(game_catch(world()).happened, is_lit);
        lit += is_lit;
        press("r");
    }
    assert_in_range(lit, 10, 25);
    close_rule();
}

TEST(a_long_line_is_wrapped_and_d_goes_to_the_next_call_with_its_mark)
{
    open_rule(WALKER("1", "  mark(me.calls, 1) -- a remark that goes on and on, well past the "
                          "right edge, to its FINISH\n"),
              corridor);
    press(".id");
    while (!bench.playback.paused)
        finish_work();
    assert_contains(screen, "the call of tick 9");
    assert_int_equal(world()->tick, 9);
    assert_contains(screen, "FINISH");
    const struct rect aim = camera_cell_rect(&bench.slot->view.camera, (struct cell){2, 1});
    assert_int_equal(canvas_at(&canvas, aim.left, aim.top)->glyph, 'x');
    draw(110, 24);
    assert_int_equal(bench.slot->view.camera.stage.height, 20); /* it is beside the map */
    close_rule();
}

TEST(saving_the_rule_has_the_best_way_found_again)
{
    open_rule("function choose(me) end\n", "@.&../.....");
    map_add_goal(&bench.slot->history->scene.setup.map, (struct cell){4, 0});
    bench.given.playing = true;
    press("rf");
    assert_contains(screen, "gets there in 0.67 s");
    save_rule("function choose(me) return 0, 1, 60 end\n");
    assert_contains(screen, "gets there in 0.40 s");
    close_rule();
}

TEST(play_offers_each_enemy_and_the_best_way_wins_every_level)
{
    puzzles_load_demos();
    open_bench_with((struct run_options){demo_find("chase"), .playing = true, .on_puzzles = true},
                    &(struct scene){0});
    bench.touring = true;
    press("r");
    assert_contains(screen, "[1 chase] 2 guard  3 ghosts  4 monster");
    press("mmmmm");
    while (!demo_game(bench.slot->demo)) {
        press("f");
        for (int beats = 0; game_outcome(world()) == PLAYING && beats < 1000; beats++)
            press(".");
        assert_int_equal(game_outcome(world()), WON);
        press("m");
    }
    assert_non_null(workbench_offered(&bench, 3)->history);
    assert_contains(screen, " keep");
    assert_contains(screen, " labyrinth");
    close_rule();
}

TEST(a_rule_can_be_inspected_at_any_size_and_stays_text)
{
    open_rule("about{'\\27[2J'}\n" WALKER("1", "  why('\\27]0;x\\7') -- \033[31m\t\xc3\xa5\n"),
              corridor);
    press(">i]e[");
    for (int columns = 1; columns < 300; columns += 1 + columns / 3) {
        for (int rows = 1; rows < 100; rows += 1 + rows / 8) {
            bench.slot->view.source_top = rows % 3;
            draw(columns, rows);
            for (const char *c = screen; *c; c++)
                assert_true(*c == '\n' || (*c >= ' ' && *c <= '~'));
        }
    }
    close_rule();
}

TEST(each_trail_takes_the_colour_of_its_agents_state)
{
    open_rule(
        "state('red', { glyph = 'R', colour = 196 })\nstate('blue', { glyph = 'B', colour = 21 })\n"
        "function choose(me)\n  me.state = me.y < 1 and 'red' or 'blue'\n  return 1, 0\nend\n",
        "&................../&................../@..................");
    press(">");
    const struct camera *camera = &bench.slot->view.camera;
    for (int y = 0; y < 2; y++) {
        const struct screen_point point = camera_point(camera, 6.5F, (float)y + 0.5F);
        const struct spot *spot = canvas_at(&canvas, (int)point.column, (int)point.row);
        const struct rgb ink = palette_rgb(spot->style.ink);
        assert_true(spot->glyph != ' ' && (y == 0 ? ink.red > ink.blue : ink.blue > ink.red));
    }
    close_rule();
}

TEST(a_rule_on_the_right_follows_its_file)
{
    open_on_the_right(WALKER("1", ""));
    press(">");
    const struct second_world *right = &bench.slot->second;
    assert_true(right->shown->world->herds[0].x[0] > 11);
    save_rule(WALKER("-1", ""));
    assert_true(right->shown->world->tick == 60 && right->shown->world->herds[0].x[0] < 10);
    save_rule("function (");
    assert_contains(screen, "walker.lua:1:");
    assert_contains(screen, "old rule");
    press(".");
    assert_int_equal(right->shown->world->tick, 61);
    save_rule(WALKER("-1", ""));
    assert_lacks(screen, "old rule");
    close_rule();
}

RUN_TESTS(CASE(it_is_demo_six), CASE(a_new_version_gets_the_same_inputs_and_the_same_tick),
          CASE(a_version_that_does_not_load_leaves_the_last_one_running),
          CASE(an_error_pauses_just_before_it_and_mending_it_goes_back),
          CASE(an_edit_that_a_new_version_refuses_is_kept),
          CASE(the_inspector_marks_the_lines_of_the_last_call_and_steps_back),
          CASE(a_cone_lights_just_the_cells_in_which_the_player_is_spotted),
          CASE(a_long_line_is_wrapped_and_d_goes_to_the_next_call_with_its_mark),
          CASE(saving_the_rule_has_the_best_way_found_again),
          CASE(play_offers_each_enemy_and_the_best_way_wins_every_level),
          CASE(a_rule_can_be_inspected_at_any_size_and_stays_text),
          CASE(each_trail_takes_the_colour_of_its_agents_state),
          CASE(a_rule_on_the_right_follows_its_file))
