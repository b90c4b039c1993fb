/* The live view's keys and screen, without a terminal. */
#include "workbench.h"
#include "harness.h"

#include "live/command_line.h"

#include <locale.h>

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
    for (int i = 1; i < demo_count(); i++)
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
    assert_true(work_next_due(&bench) == HUGE_VAL && !bench.requests.redraw);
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
    command_line_print(stream, &bench.given, bench.slot, bench.given.rule);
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
    assert_true(value_of("wander.ray") == 10 && bench.tuner.open);
    press("2.5");
    press_key(ARROW_SOUTH);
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
    while (!bench.playback.paused)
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
        const struct rgb ground = style_ground_rgb(spot->style);
        assert_true(x == 4 ? rgb_equal(ground, (struct rgb)TRUE_FLOOR) : ground.green > 100);
        assert_true(x == 4 ? spot->style.ground == GROUND_FLOOR
                           : spot->style.ground != GROUND_FLOOR);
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

TEST(no_table_names_a_key_twice)
{
    for (const struct mode *mode = modes; mode == modes || mode[-1].is_on; mode++) {
        bool named[ACKNOWLEDGEMENT + 16] = {0};
        for (const struct binding *binding = mode->bindings; binding->keys[0]; binding++) {
            for (const int *key = binding->keys; *key; key++) {
                require(*key < COUNT_OF(named) && !named[*key], "key %d", *key);
                named[*key] = true;
            }
        }
    }
}

TEST(keys_act_while_a_replay_is_waiting_and_esc_gives_it_up)
{
    open_bench("wander", NULL);
    type_ahead(">>>>i");
    while (world()->tick < 100)
        work_until(&bench, 0); /* the least that it can do */
    bench.queue.since -= 1;    /* as if it had been slow */
    bench.queue.published -= 1;
    work_until(&bench, 0);
    type_ahead("g");
    draw(80, 24);
    assert_contains(screen, "going to 240 42%, then inspect");
    assert_contains(screen, "Inspect ");
    assert_contains(screen, "Plot ");
    assert_contains(screen, "Esc give up");
    press("\033");
    assert_true(world()->tick == 101 && bench.toggles.plot && !bench.slot->inspecting);
    assert_contains(screen, "Given up: going to 240");
    assert_true(work_next_due(&bench) == HUGE_VAL);
    close_bench();
}

TEST(requests_keep_their_order)
{
    static const char keys[] = ">>l>,,ilw\033ejjll\033a2>j1>x<.";
    uint64_t hashes[2];
    for (int ahead = 0; ahead < 2; ahead++) {
        open_bench("chase", "dead-end");
        (ahead ? type_ahead : press)(keys);
        finish_work();
        hashes[ahead] = world_hash(world());
        assert_true(world()->tick == 179 && value_of("chase.speed") == 8.5F);
        close_bench();
    }
    assert_true(hashes[0] == hashes[1]);
}

TEST(a_newer_restart_replaces_an_older_one_and_a_replay)
{
    open_bench("wander", NULL);
    type_ahead(">>>pp");
    assert_int_equal(bench.queue.count, 4);
    for (int slice = 0; slice < 4; slice++)
        work_until(&bench, 0);
    assert_true(world()->tick == 0 && work_next_due(&bench) == HUGE_VAL);
    assert_string_equal(bench.slot->shown->preset, "frantic");
    close_bench();
}

TEST(traps_outside_chase_honour_the_chasers_settings)
{
    static const char *assignments[] = {"chase.insight=30"};
    for (int set = 0; set < 2; set++) {
        struct scene scene = {.setup.map = map_from("dead-end")};
        open_bench_with((struct run_options){demo_find("glow"), "dead-end",
                                             .assignments = assignments, .assignment_count = set},
                        &scene);
        press("t");
        assert_int_equal(strstr(screen, "gets stuck (0%)") != NULL, set);
        close_bench();
    }
}

TEST(a_scene_without_a_preset_gives_a_command_without_one)
{
    struct history *run = start_run("chase", map_from("&..@"), "", 1);
    struct scene scene = history_scene(run, true);
    map_copy(&scene.setup.map, &run->scene.setup.map);
    open_bench_with((struct run_options){.map = "a.scene"}, &scene);
    assert_string_equal(command_line().chars,
                        "scurry chase a.scene --seed 1 --set chase.count=1\n");
    close_bench();
    history_destroy(run);
}

TEST(a_name_is_edited_like_any_line)
{
    static const int keys[] = {'b', 'd',        ARROW_WEST, 'c',        HOME_KEY, 'x',
                               'a', ARROW_WEST, KEY_ERASE,  END_KEY,    0xc3,     0xa5,
                               'f', ARROW_WEST, ARROW_WEST, DELETE_KEY, 'e',      ARROW_EAST};
    open_bench("chase", NULL);
    press("s");
    for (int i = 0; i < COUNT_OF(keys); i++)
        press_key(keys[i]);
    assert_contains(screen, "as: abcdef_");
    press("/gh\027i\002\002\013");
    assert_contains(screen, "as: abcdef_");
    close_bench();
}

TEST(a_map_is_offered_its_own_name)
{
    static const char *const names[][2] = {
        {"cave", "cave.map"}, {"../my.levels/one.csv", "one.map"}, {".csv", "chase.map"}};
    for (int i = 0; i < COUNT_OF(names); i++) {
        open_bench("chase", "&..@");
        map_set_label(bench.slot->shown->world->map.name, names[i][0]);
        press("S");
        assert_contains(screen, text_of("Enter for %s,", names[i][1]).chars);
        close_bench();
    }
}

TEST(the_plot_has_axes_and_a_legend)
{
    open_bench("ecosystem", NULL);
    press(">>>>>g");
    assert_contains(screen, "o spores  x darters  * grazers");
    assert_contains(screen, "50 +");
    assert_contains(screen, " 4 s ");
    close_bench();
}

TEST(the_help_shows_every_key_at_80_by_24)
{
    open_bench("chase", NULL);
    press("?");
    for (const struct binding *binding = keymap; binding->keys[0]; binding++)
        if (binding->label)
            assert_contains(
                screen,
                text_of("%-12s%s", binding_text(binding->label, demo_count()).chars, binding->help)
                    .chars);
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
            bench.toggles.help = rows % 2;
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
          CASE(the_wheel_zooms_both_ways), CASE(no_table_names_a_key_twice),
          CASE(keys_act_while_a_replay_is_waiting_and_esc_gives_it_up),
          CASE(requests_keep_their_order), CASE(a_newer_restart_replaces_an_older_one_and_a_replay),
          CASE(traps_outside_chase_honour_the_chasers_settings),
          CASE(a_scene_without_a_preset_gives_a_command_without_one),
          CASE(a_name_is_edited_like_any_line), CASE(a_map_is_offered_its_own_name),
          CASE(the_plot_has_axes_and_a_legend), CASE(the_help_shows_every_key_at_80_by_24),
          CASE(any_size_can_be_drawn_and_the_default_is_ascii))
