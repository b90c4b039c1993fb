/* Rewinding, and scenes. */
#include "harness.h"
#include "worlds.h"

#include "base/task.h"
#include "history/tick_copy.h"
#include "view/picture.h"

#include <unistd.h>

static struct history *start_kept(const struct demo *demo, const char *values, size_t budget)
{
    struct history *run = start_run(demo_name(demo), map_from(demo_home(demo)), values, 5);
    run->keeping = KEEP_ALL;
    snapshots_set_budget(&run->snapshots, budget, 3, 0);
    return run;
}

static struct history *start_tame(const struct demo *demo, size_t budget)
{
    return start_kept(
        demo, demo_find_param(demo, "ecosystem.limit") == NO_PARAM ? "" : "ecosystem.limit=200",
        budget);
}

/* The hash, the totals that it leaves out, and the picture with its trails and ripples. */
static uint64_t fingerprint(const struct history *run)
{
    const struct rect stage = {0, 0, 80, 20};
    struct canvas canvas = {0};
    struct view view = {0};
    double totals[MAX_COLUMNS];
    const int count = world_totals(run->world, totals);
    uint64_t hash = hash_words(world_hash(run->world), totals, 2 * count);
    canvas_reset(&canvas, stage.width, stage.height);
    camera_aim(&view.camera, &run->world->map, stage, run->world->target);
    picture_draw(&view, &canvas,
                 &(struct picture){.world = run->world, .recorder = &run->recorder});
    for (int i = 0; i < stage.width * stage.height; i++)
        hash = hash_add(hash, (uint64_t)canvas.spots[i].glyph << 16 |
                                  canvas.spots[i].style.ink << 8 | canvas.spots[i].style.ground);
    view_free(&view);
    canvas_free(&canvas);
    return hash;
}

static struct history *save_and_reload(struct history *run, bool with_future)
{
    char path[] = "/tmp/scurry-scene-XXXXXX";
    close(mkstemp(path));
    struct text error;
    struct lines lines;
    struct scene scene;
    const struct scene saved = history_scene(run, with_future);
    require(scene_save(&saved, path, &error) && lines_read(&lines, path, &error) &&
                scene_read(&scene, &lines, &error),
            "%s", error.chars);
    lines_free(&lines);
    unlink(path);
    struct history *copy = history_replay(&scene, KEEP_ALL, &error);
    require(copy, "%s", error.chars);
    run_ticks(copy, copy->scene.end.tick);
    assert_string_equal(copy->mismatch.chars, "");
    return copy;
}

static void rewind_to(struct history *run, int tick)
{
    history_seek(run, tick);
    history_settle(run);
    assert_int_equal(run->world->tick, tick);
}

/* The inputs that a user would say are in force, kept apart from the history's own list. */
struct diary {
    struct input inputs[100];
    int count;
};

static void check_against_straight_run(const struct history *run, const struct diary *diary)
{
    struct history *straight = start_tame(run->world->demo, 0);
    struct text refusal;
    for (int i = 0; i < diary->count && diary->inputs[i].tick <= run->world->tick; i++) {
        run_ticks(straight, diary->inputs[i].tick - straight->world->tick);
        assert_true(input_apply(straight->world, &diary->inputs[i], &refusal));
    }
    run_ticks(straight, run->world->tick - straight->world->tick);
    assert_true(fingerprint(straight) == fingerprint(run));
    history_destroy(straight);
}

static void act_at_random(struct history *run, struct diary *diary, uint64_t *stream)
{
    const int choice = roll_below(stream, 10), tick = run->world->tick;
    struct input input = random_input(run->world, stream);
    struct text refusal;
    if (choice < 3) {
        run_ticks(run, roll_below(stream, 200));
    } else if (choice < 5) {
        rewind_to(run, max_int(tick - roll_below(stream, choice == 3 ? 3 : 200), 0));
    } else if (choice == 5) {
        struct history *copy = save_and_reload(run, false);
        assert_true(fingerprint(copy) == fingerprint(run));
        history_destroy(copy);
    } else if (history_input(run, input, &refusal)) {
        while (diary->count > 0 && diary->inputs[diary->count - 1].tick > tick)
            diary->count--;
        input.tick = tick;
        diary->inputs[diary->count++] = input;
    }
}

TEST(inputs_rewinds_and_saves_always_match_a_straight_replay)
{
    for (uint64_t trial = 0; trial < 20; trial++) {
        uint64_t stream = trial;
        struct history *run =
            start_tame(demo_at((int)trial % demo_count()), trial % 2 ? 1 : 1 << 26);
        struct diary diary = {0};
        for (int action = 1; action <= COUNT_OF(diary.inputs); action++) {
            act_at_random(run, &diary, &stream);
            if (action % 20 == 0)
                check_against_straight_run(run, &diary);
        }
        history_destroy(save_and_reload(run, true));
        assert_string_equal(run->mismatch.chars, "");
        history_destroy(run);
    }
}

TEST(the_future_lasts_until_a_new_input)
{
    struct history *run = start_kept(demo_find("chase"), "", 1 << 20);
    struct text refusal;
    run_ticks(run, 100);
    history_input(run, (struct input){.type = INPUT_TARGET, .cell = {2, 2}}, &refusal);
    run_ticks(run, 100);
    const uint64_t first_future = fingerprint(run);
    rewind_to(run, 50);
    assert_false(history_input(
        run, (struct input){.type = INPUT_ADD, .kind = run->world->herds->kind, .cell = {0, 0}},
        &refusal));
    run_ticks(run, 150);
    assert_true(fingerprint(run) == first_future);
    rewind_to(run, 50);
    assert_true(
        history_input(run, (struct input){.type = INPUT_TARGET, .cell = {30, 2}}, &refusal));
    run_ticks(run, 150);
    assert_cell(run->world->target, 30, 2);
    history_destroy(run);
}

TEST(a_step_left_half_done_costs_no_edit_and_the_scene_replays)
{
    struct history *run = start_kept(demo_find("wander"), "", 1 << 20);
    const struct input add = {.type = INPUT_ADD, .kind = run->world->herds->kind, .cell = {5, 2}};
    const struct input move = {.type = INPUT_TARGET, .cell = {2, 2}};
    struct text refusal;
    run_ticks(run, 70);
    assert_true(history_input(run, add, &refusal));
    run_ticks(run, 70);
    assert_true(history_input(run, add, &refusal));
    rewind_to(run, 100);
    assert_true(history_input(run, move, &refusal));
    assert_true(history_input(run, (struct input){.type = INPUT_TARGET}, &refusal));
    run_ticks(run, 20);
    const uint64_t hash = world_hash(run->world); /* of the last check */
    assert_true(history_input(run, move, &refusal));
    run_ticks(run, 50);
    run->world->tick++;
    run->world->herds->x[0] += 0.25F;

    history_salvage(run);
    struct history *copy = save_and_reload(run, true);
    assert_int_equal(world_agent_count(copy->world), 11);
    assert_true(world_hash(copy->world) == hash);
    history_destroy(copy);
    history_destroy(run);
}

TEST(after_an_hour_a_step_back_replays_at_most_240_ticks)
{
    enum { HOUR = 216000, MINUTE = 3600 };
    for (int i = 0; i < demo_count(); i++) {
        struct history *run = start_kept(demo_at(i), "target.speed=3", (size_t)128 << 20);
        run_ticks(run, HOUR);
        assert_in_range(run->scene.check_count, 1, 64);
        for (int tick = HOUR - 1; tick >= HOUR - MINUTE; tick -= 37) {
            history_seek(run, tick);
            history_advance(run);
            assert_in_range(tick - run->world->tick, 1, 240);
            history_settle(run);
        }
        history_destroy(run);
    }
}

TEST(snapshots_keep_to_their_budget_or_to_three)
{
    struct history *run = start_kept(demo_find("wander"), "wander.count=500", 200000);
    run_ticks(run, 6000);
    assert_in_range(run->snapshots.size, 150000, 200000);
    assert_int_equal(snapshots_latest(&run->snapshots, 6000)->tick, 6000);
    snapshots_set_budget(&run->snapshots, 1, 3, 6000);
    run_ticks(run, 600);
    assert_int_equal(run->snapshots.count, 3);
    history_destroy(run);
}

static const char sample[] = "scurry scene 1\ndemo chase\nseed 1\nset chase.count 1\nmap "
                             "3x2\n...\n.#.\ntarget 2,1\nstart 0,1\n"
                             "at 5 wall 1,0\nend 9 0000000000000000\n";

static struct text read_edited(const char *from, const char *to)
{
    const char *at = strstr(sample, from);
    require(at, "no %s", from);
    const struct text edited =
        text_of("%.*s%s%s", (int)(at - sample), sample, to, at + strlen(from));
    struct text error = {0};
    struct lines lines;
    struct scene scene;
    assert_true(lines_from_memory(&lines, "f", edited.chars, strlen(edited.chars), &error));
    if (scene_read(&scene, &lines, &error)) {
        FILE *stream = fmemopen(error.chars, sizeof error.chars, "w");
        fprintf(stream, "read %d input\n", scene.inputs.count);
        scene_write(stream, &scene);
        fclose(stream);
    }
    scene_free(&scene);
    lines_free(&lines);
    return error;
}

TEST(a_scene_is_read_as_people_keep_it_or_refused_with_the_cause)
{
    static const char *const cases[][3] = {
        {"scurry", "\xef\xbb\xbfscurry", "read 1 input"},
        {"scurry", "My bug report\n\nscurry", "read 1 input"},
        {"demo chase\n", "\n; note\n  DEMO \t Chase \r\n", "read 1 input"},
        {"set chase.count 1\n", "", "set chase.count auto\n"},
        {"scene 1", "scene 4", "f:1: a version 4 scene needs a newer scurry"},
        {"end 9 0000000000000000\n", "", "cut short"},
        {"0000000000000000\n", "0000", "f:11: damaged scene: expected a hash"},
        {".#.\n", "", "f:7: damaged scene: expected row 2 of 2"},
        {"3x2", "3x4097", "4096x4096"},
        {"wall 1,0", "wall 3,0", "from 0,0 to 2,1"},
        {"wall 1,0", "add worm 1,0", "kind of agent"},
        {"at 5", "at 10", "in order of time"},
        {"seed 1\n", "", "a 'seed' line must come before"},
        {"count 1", "count -2", "chase.count takes a whole number"},
        {"start 0,1", "start 1,1", "on floor"},
        {"seed 1", "seed 1\nseed 2", "a second 'seed' line"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(read_edited(cases[i][0], cases[i][1]).chars, cases[i][2]);
}

TEST(an_abandoned_step_is_undone_by_a_still)
{
    for (int i = 0; i < demo_count(); i++) {
        struct history *run = start_tame(demo_at(i), 1 << 20),
                       *straight = start_tame(demo_at(i), 0);
        run_ticks(run, 100);
        struct tick_copy *shown = tick_copy_create(run);
        run_ticks(run, 45);
        task_abandon(task_current(), 0);
        assert_false(history_step(run));
        task_renew(task_current());
        tick_copy_put_back(shown, run);
        run_ticks(straight, 100);
        assert_true(fingerprint(run) == fingerprint(straight) && run->scene.end.tick == 100);
        run_ticks(run, 100);
        run_ticks(straight, 100);
        assert_true(fingerprint(run) == fingerprint(straight));
        history_destroy(save_and_reload(run, true));
        tick_copy_destroy(shown);
        history_destroy(straight);
        history_destroy(run);
    }
}

TEST(a_scene_with_more_starts_than_a_file_has_lines_is_read_back)
{
    struct map map = map_open_field(2048, 2048);
    for (int i = 0; i < map_area(&map); i++)
        map_add_start(&map, map_cell(&map, i));
    struct history *run = start_run("chase", map, "chase.count=3", 1);
    struct history *copy = save_and_reload(run, true);
    assert_int_equal(copy->scene.setup.map.start_count, 2048 * 2048);
    assert_cell(copy->scene.setup.map.starts[2049], 1, 1);
    history_destroy(copy);
    history_destroy(run);
}

TEST(a_full_series_keeps_every_second_sample)
{
    enum { BUMPS = 2, EARLY = 4000 };
    struct history *run =
        start_run("wander", map_open_field(6, 6), "wander.count=3 wander.ray=0", 1);
    run->keeping = KEEP_ALL;
    series_offer(&run->series, run->world);
    run_ticks(run, EARLY);
    const double bumps = total_named(run, "bumps");
    run_ticks(run, 2 * EARLY);
    const struct series *series = &run->series;
    assert_int_equal(series->halvings, 1);
    assert_true(bumps > 0 && series_value(series, EARLY / series_stride(series), BUMPS) == bumps);
    assert_true(series_value(series, series->count - 1, BUMPS) == total_named(run, "bumps"));
    history_destroy(run);
}

RUN_TESTS(CASE(a_full_series_keeps_every_second_sample),
          CASE(an_abandoned_step_is_undone_by_a_still),
          CASE(a_scene_with_more_starts_than_a_file_has_lines_is_read_back),
          CASE(inputs_rewinds_and_saves_always_match_a_straight_replay),
          CASE(the_future_lasts_until_a_new_input),
          CASE(a_step_left_half_done_costs_no_edit_and_the_scene_replays),
          CASE(after_an_hour_a_step_back_replays_at_most_240_ticks),
          CASE(snapshots_keep_to_their_budget_or_to_three),
          CASE(a_scene_is_read_as_people_keep_it_or_refused_with_the_cause))
