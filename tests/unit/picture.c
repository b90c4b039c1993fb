/* What the picture must show: light, strings, thin strokes, walls and the heat map. */
#include "harness.h"
#include "workbench.h"

static const struct camera *camera(void)
{
    return &bench.slot->view.camera;
}

static struct spot spot_of(int x, int y)
{
    const struct rect rect = camera_cell_rect(camera(), (struct cell){x, y});
    return *canvas_at(&canvas, rect.left, rect.top);
}

static int count_on_stage(const char *glyphs)
{
    const struct rect area = camera_map_rect(camera(), &world()->map);
    int count = 0;
    for (int i = 0; i < area.width * area.height; i++)
        count += strchr(glyphs, (int)canvas_at(&canvas, area.left + i % area.width,
                                               area.top + i / area.width)
                                    ->glyph) != NULL;
    return count;
}

static void open_with(const char *demo, const char *map, const char *preset, int count)
{
    struct scene scene = {.setup.map = map ? map_from(map) : (struct map){0}};
    open_bench_with((struct run_options){.demo = demo_find(demo),
                                         .map = map,
                                         .preset = preset,
                                         .has_count = true,
                                         .count = count},
                    &scene);
}

TEST(light_fades_from_green_to_blue_and_leaves_a_true_floor_blank)
{
    open_bench("glow", "&..............@");
    draw(32, 24);
    for (int x = 1; x < 4; x++) {
        assert_true(style_ground_rgb(spot_of(x, 0).style).green >
                    style_ground_rgb(spot_of(x + 1, 0).style).green);
        assert_int_equal(spot_true_glyph(spot_of(x, 0)), ' ');
    }
    assert_true(spot_of(1, 0).glyph != ' ');
    assert_true(rgb_equal(style_ground_rgb(spot_of(7, 0).style), (struct rgb)TRUE_FLOOR));
    close_bench();
}

TEST(worms_show_no_digits)
{
    open_with("glow", NULL, NULL, 100);
    press(">>");
    assert_true(count_on_stage("*") > 20 && count_on_stage("*") < 100);
    assert_int_equal(count_on_stage("0123456789%"), 0);
    close_bench();
}

TEST(a_string_has_a_head_and_a_thread)
{
    open_with("glow", NULL, "chain", 12);
    press(">>");
    draw(200, 50);
    assert_int_equal(count_on_stage("O"), 1);
    assert_true(count_on_stage("-_/|\\") > 3);
    close_bench();
}

TEST(a_slant_in_many_short_pieces_is_one_stroke_thick)
{
    struct map open = map_from("@......./......../......../......../......../........");
    struct camera close = {0};
    camera_aim(&close, &open, (struct rect){0, 0, 16, 6}, (struct cell){0, 0});
    canvas_reset(&canvas, 16, 6);
    for (int piece = 0; piece < 40; piece++)
        brush_line(&(struct brush){&canvas, &close, &open}, 0.2F + 0.125F * (float)piece,
                   0.1F + 0.125F * (float)piece, 0.125F, 0.125F, INK_TEXT);
    for (int row = 0; row < 5; row++) {
        int strokes = 0;
        for (int column = 0; column < 16; column++)
            strokes += canvas_at(&canvas, column, row)->glyph == '\\';
        assert_int_equal(strokes, 1);
    }
    map_free(&open);
    canvas_free(&canvas);
}

TEST(a_wall_that_touches_no_floor_recedes)
{
    open_bench("chase", "###.@/###../###.&");
    assert_true(spot_of(1, 1).glyph == '#' &&
                spot_of(1, 1).style.ground < spot_of(2, 1).style.ground);
    close_bench();
}

TEST(a_large_target_is_a_tag_with_its_glyph_in_the_middle)
{
    open_bench("chase", "&..../..@../.....");
    draw(200, 50);
    const struct spot *at = canvas.spots + canvas.width;
    while (at->glyph != '@')
        at++;
    assert_true(at[-1].style.ground == INK_BRIGHT && at[1].style.ground == INK_BRIGHT);
    assert_true(at[2].style.ground != INK_BRIGHT && at[canvas.width].style.ground != INK_BRIGHT);
    assert_false(rgb_equal(style_ground_rgb(at[canvas.width].style), (struct rgb)TRUE_FLOOR));
    close_bench();
}

TEST(a_crowd_hides_no_wall_in_an_overview)
{
    open_with("wander", "town", NULL, 1);
    press("ZZZZZZ");
    const int walls = count_on_stage("#+:");
    close_bench();
    open_with("wander", "town", NULL, 50000);
    press("ZZZZZZ");
    assert_true(bench.slot->view.densest > 0);
    assert_true(walls > 100 && count_on_stage("#") >= walls);
    close_bench();
}

TEST(the_heat_map_grows_lighter_and_heavier_together)
{
    open_bench("chase", "yard");
    press("tt");
    assert_contains(screen, "+ 0  ..--==**%% 100% of chasers catch you");
    const struct spot *ramp = canvas_at(&canvas, 6, 21);
    for (int i = 1; i < 10; i++) {
        const struct rgb black = {0};
        assert_true(rgb_distance(style_ground_rgb(ramp[i].style), black) >
                    rgb_distance(style_ground_rgb(ramp[i - 1].style), black));
    }
    close_bench();
}

RUN_TESTS(CASE(light_fades_from_green_to_blue_and_leaves_a_true_floor_blank),
          CASE(worms_show_no_digits), CASE(a_string_has_a_head_and_a_thread),
          CASE(a_slant_in_many_short_pieces_is_one_stroke_thick),
          CASE(a_wall_that_touches_no_floor_recedes),
          CASE(a_large_target_is_a_tag_with_its_glyph_in_the_middle),
          CASE(a_crowd_hides_no_wall_in_an_overview),
          CASE(the_heat_map_grows_lighter_and_heavier_together))
