/* The live view's keys and screen, without a terminal. */
#include "harness.h"
#include "worlds.h"

#include "live/command_line.h"
#include "live/keymap.h"
#include "live/screen.h"
#include "live/work.h"

#include <locale.h>

static struct workbench bench;
static struct canvas canvas;
static char *screen;

static void close_bench(void)
{
    workbench_close(&bench);
    canvas_free(&canvas);
    free(screen);
    screen = NULL;
}

static void draw(int columns, int rows)
{
    size_t size = 0;
    free(screen);
    screen_draw(&bench, &canvas, columns, rows);
    FILE *stream = open_memstream(&screen, &size);
    canvas_print(&canvas, stream);
    fclose(stream);
}

static void press(const char *keys)
{
    for (; *keys; keys++) {
        keymap_press(&bench, (struct key){.code = *keys});
        if (bench.paused)
            work_until(&bench, HUGE_VAL);
        draw(80, 24);
    }
}

static void open_bench(const char *demo, const char *rows)
{
    struct scene scene = {.map = rows ? map_from(rows) : (struct map){0}};
    const struct recipe recipe = {
        .demo = demo_find(demo), .map = rows ? "my level" : NULL, .has_seed = true, .seed = 1};
    struct text error;
    require(workbench_open(&bench, &recipe, &scene, &error), "%s", error.chars);
    press(" ");
}

static const struct world *world(void)
{
    return slot_world(bench.slot);
}

static float value_of(const char *name)
{
    return world()->settings.value[demo_find_param(world()->demo, name)];
}

TEST(each_demo_keeps_its_own_world)
{
    open_bench("chase", NULL);
    press("..l");
    const uint64_t hash = world_hash(world());
    assert_true(world()->settings.value[TARGET_SPEED] == 0);
    press("2");
    assert_true(world()->tick == 0 && world()->settings.value[TARGET_SPEED] > 0);
    assert_contains(screen, "[2 wander]");
    press(">");
    for (int i = 1; i < demo_count; i++)
        press("\t");
    assert_true(world_hash(world()) == hash);
    close_bench();
}

TEST(every_single_step_shows)
{
    open_bench("wander", NULL);
    for (int tick = 0; tick < 5; tick++) {
        const struct text caption = text_of("%.60s", strstr(screen, "wanderer "));
        press(".");
        assert_lacks(screen, caption.chars);
    }
    close_bench();
}

TEST(paused_there_is_nothing_to_wake_for)
{
    open_bench("all", NULL);
    press(">i<g");
    assert_true(work_next_due(&bench) == HUGE_VAL && !bench.changed);
    close_bench();
}

TEST(looking_around_never_costs_the_future)
{
    open_bench("all", NULL);
    press(">>l>");
    const uint64_t hash = world_hash(world());
    press("<<ciJnnozZg?\033e\033\033>>");
    assert_true(world_hash(world()) == hash);
    close_bench();
}

TEST(a_restart_keeps_walls_and_tuning_and_forgets_the_rest)
{
    open_bench("chase", "&...@../.......");
    press("wejjl\033>llar");
    assert_false(map_open(&world()->map, (struct cell){4, 0}));
    assert_true(world()->tick == 0 && world_agent_count(world()) == 1);
    assert_cell(world()->target, 4, 0);
    assert_true(value_of("chase.speed") == 8);
    press("R");
    assert_true(world()->seed != 1);
    close_bench();
}

static struct text command_line(void)
{
    struct text line = {0};
    FILE *stream = fmemopen(line.chars, sizeof line.chars, "w");
    command_line_print(stream, &bench.recipe, bench.slot);
    fclose(stream);
    return line;
}

TEST(the_tuner_marks_checks_and_restores_and_gives_a_command_line)
{
    open_bench("glow", "..@..");
    press("ej5\r");
    assert_contains(screen, "r to restart");
    press("jjjj7\r");
    assert_contains(screen, "glow.near (7) may not exceed glow.far (6)");
    press("0.5\r");
    assert_contains(screen, "0.5* cells");
    press("kkklld");
    assert_string_equal(command_line().chars,
                        "scurry glow 'my level' --seed 1 --set glow.count=5 --set glow.near=0.5\n");
    press("r");
    assert_int_equal(world_agent_count(world()), 5);
    close_bench();
}

TEST(a_typed_value_is_set_whole_or_refused)
{
    open_bench("wander", NULL);
    press(".ejjj2,5\r");
    assert_contains(screen, "not '2,5'");
    assert_true(value_of("wander.ray") == 1 && world()->tick == 1);
    press("1e1\r3\033");
    assert_true(value_of("wander.ray") == 10 && bench.tuning);
    press("2.5");
    keymap_press(&bench, (struct key){.code = ARROW_SOUTH});
    press("-8\r");
    assert_true(value_of("wander.ray") == 2.5F && value_of("wander.turn") == -8);
    close_bench();
}

TEST(the_command_line_says_when_the_target_strolls)
{
    open_bench("glow", NULL);
    assert_string_equal(command_line().chars, "scurry glow --seed 1 --set target.speed=2.5\n");
    press("l");
    assert_string_equal(command_line().chars, "scurry glow --seed 1 --set target.speed=0\n");
    close_bench();
}

TEST(a_chaser_that_is_stuck_for_want_of_insight_says_so)
{
    open_bench("chase", "&#@/...");
    press("ejjj3\r\033.i");
    assert_contains(screen, "No route is within its insight of 3.");
    close_bench();
}

TEST(enter_runs_until_the_state_changes)
{
    open_bench("chase", "&..#@");
    press("i\r");
    while (!bench.paused)
        work_until(&bench, HUGE_VAL);
    assert_int_equal(world()->tick, 17);
    draw(80, 24);
    assert_contains(screen, "Stuck: the target is 2 east and 0 south");
    close_bench();
}

TEST(agents_that_share_a_place_show_a_count)
{
    open_bench("chase", "&&&&&&&&&&&&&&..#@&&");
    press(">>>");
    assert_contains(screen, "?14");
    assert_contains(screen, "@2");
    close_bench();
}

TEST(light_stops_at_walls)
{
    open_bench("glow", "...#.../.&.#.@./...#...");
    press("ZZZZZ");
    const struct camera *camera = &bench.slot->view.camera;
    for (int x = 2; x <= 4; x++) {
        const struct rect rect = camera_cell_rect(camera, (struct cell){x, 0});
        const struct spot *spot = canvas_at(&canvas, rect.left, rect.top);
        assert_int_equal(spot->glyph, ":# "[x - 2]);
        assert_true(x == 4 ? spot->style.ground == GROUND_FLOOR : spot->style.ground > 237);
    }
    close_bench();
}

TEST(a_large_map_scrolls_and_zooms_out_to_fit)
{
    open_bench("chase", "town");
    const struct camera *camera = &bench.slot->view.camera;
    press("LLLLLLLLLLLLLLLLLLLLJJJJJJJJJJ");
    assert_cell(camera_cell(camera, 79, 20), 159, 95);
    press("ZZZZZZ");
    assert_true(camera_cell(camera, 0, 1).y <= 4 && camera->shrink == 5);
    close_bench();
}

TEST(the_wheel_zooms_both_ways)
{
    open_bench("chase", NULL);
    const struct camera *camera = &bench.slot->view.camera;
    static const int turns[][2] = {{WHEEL_UP, 2}, {WHEEL_UP, 3}, {WHEEL_DOWN, 2}, {WHEEL_DOWN, 1}};
    for (int i = 0; i < COUNT_OF(turns); i++) {
        keymap_press(&bench, (struct key){.code = turns[i][0]});
        draw(80, 24);
        assert_int_equal(camera->grow, turns[i][1]);
    }
    close_bench();
}

TEST(edits_that_cannot_be_kept_are_lost_only_by_two_qs_in_a_row)
{
    setenv("XDG_STATE_HOME", "/dev/null", 1);
    open_bench("chase", "&..@");
    press("wq");
    assert_contains(screen, "Your edits would be lost");
    press(".q");
    assert_false(bench.quit);
    press("q");
    assert_true(bench.quit);
    close_bench();
}

TEST(a_map_is_offered_its_own_name)
{
    static const char *const names[][2] = {
        {"cave", "cave.map"}, {"../my.levels/one.csv", "one.map"}, {".csv", "chase.map"}};
    for (int i = 0; i < COUNT_OF(names); i++) {
        open_bench("chase", "&..@");
        map_set_label(slot_world(bench.slot)->map.name, names[i][0]);
        press("S");
        assert_contains(screen, text_of("Enter for %s,", names[i][1]).chars);
        close_bench();
    }
}

TEST(the_plot_has_axes_and_a_legend)
{
    open_bench("ecosystem", NULL);
    press(">>>>>g");
    assert_contains(screen, "* spores  o darters  x grazers");
    assert_contains(screen, "60 +*");
    assert_contains(screen, "- 5 s -");
    close_bench();
}

TEST(the_help_shows_every_key_at_80_by_24)
{
    open_bench("chase", NULL);
    press("?");
    for (const struct binding *binding = keymap; binding->act; binding++)
        if (binding->label)
            assert_contains(
                screen,
                text_of("%-12s%s", binding_text(binding->label).chars, binding->help).chars);
    close_bench();
}

TEST(any_size_can_be_drawn_and_the_default_is_ascii)
{
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    open_bench("all", "; caf\xc3\xa9 \033[2J/.@./.&.");
    press(">ioge");
    const uint64_t hash = world_hash(world());
    for (int columns = 1; columns < 300; columns += 1 + columns / 3) {
        for (int rows = 1; rows < 100; rows += 1 + rows / 8) {
            bench.helping = rows % 2;
            draw(columns, rows);
            for (const char *c = screen; *c; c++)
                assert_true(*c == '\n' || (*c >= ' ' && *c <= '~'));
        }
    }
    assert_true(world_hash(world()) == hash);
    close_bench();
}

RUN_TESTS(CASE(each_demo_keeps_its_own_world), CASE(every_single_step_shows),
          CASE(paused_there_is_nothing_to_wake_for), CASE(looking_around_never_costs_the_future),
          CASE(a_restart_keeps_walls_and_tuning_and_forgets_the_rest),
          CASE(the_tuner_marks_checks_and_restores_and_gives_a_command_line),
          CASE(a_typed_value_is_set_whole_or_refused),
          CASE(the_command_line_says_when_the_target_strolls),
          CASE(a_chaser_that_is_stuck_for_want_of_insight_says_so),
          CASE(enter_runs_until_the_state_changes), CASE(agents_that_share_a_place_show_a_count),
          CASE(light_stops_at_walls), CASE(a_large_map_scrolls_and_zooms_out_to_fit),
          CASE(the_wheel_zooms_both_ways),
          CASE(edits_that_cannot_be_kept_are_lost_only_by_two_qs_in_a_row),
          CASE(a_map_is_offered_its_own_name), CASE(the_plot_has_axes_and_a_legend),
          CASE(the_help_shows_every_key_at_80_by_24),
          CASE(any_size_can_be_drawn_and_the_default_is_ascii))
