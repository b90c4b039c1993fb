/* The analyses of a rule that has memory, goes diagonally, fails or cannot be foreseen. */
#include "harness.h"
#include "workbench.h"

#include "analysis/hideouts.h"
#include "analysis/traps.h"
#include "base/task.h"
#include "sim/step.h"

#include <limits.h>

/* A ghost takes a step a tick, never straight back, and keeps its last way as its heading. */
static struct quirks {
    int ways;
    bool forgets, dawdles, ages;
    int odd_row; /* from which on it gives this answer, unless that is ANSWERED */
    enum answer odd;
    int dies_at;
} quirks;

enum { WAY, AGE, DAWDLING = 8 };

static const struct cell ways[] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                   {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

static void haunt(const struct map *map, struct cell target, struct cell *cell, float *memory)
{
    if (quirks.dawdles && memory[WAY] < DAWDLING) {
        memory[WAY] += DAWDLING;
        return;
    }
    const int last = (int)memory[WAY] % DAWDLING;
    int best = -1, least = INT_MAX;
    for (int way = 0; way < quirks.ways; way++) {
        const struct cell next = {cell->x + ways[way].x, cell->y + ways[way].y};
        if (map_open(map, next) && (quirks.forgets || way != (last ^ 2)) &&
            cell_gap(next, target) < least) {
            least = cell_gap(next, target);
            best = way;
        }
    }
    if (best >= 0)
        *cell = (struct cell){cell->x + ways[best].x, cell->y + ways[best].y};
    memory[WAY] = (float)(best >= 0 ? best : last);
}

struct pursuer {
    const struct map *map;
    struct cell target;
};

static void *open_pursuer(const struct pursuit_terms *terms)
{
    struct pursuer *pursuer = calloc(1, sizeof *pursuer);
    require(pursuer, "no memory");
    pursuer->map = terms->map;
    return pursuer;
}

static bool aim(void *pursuer, struct cell target)
{
    ((struct pursuer *)pursuer)->target = target;
    return true;
}

static enum answer next(void *context, struct standing *agent, struct text *why)
{
    const struct pursuer *pursuer = context;
    if (quirks.odd != ANSWERED && agent->cell.y >= quirks.odd_row) {
        text_set(why, "trips on %d,%d for %d,%d", agent->cell.x, agent->cell.y, pursuer->target.x,
                 pursuer->target.y);
        return quirks.odd;
    }
    haunt(pursuer->map, pursuer->target, &agent->cell,
          quirks.forgets ? (float[1]){0} : agent->memory);
    if (quirks.ages)
        agent->memory[AGE]++;
    return ANSWERED;
}

static void spawn(struct herd *herd, int agent)
{
    herd->heading[agent] = 0;
}

static bool step(struct population *population, struct observer *observer)
{
    struct herd *herd = population->herds;
    struct world *world = population->world;
    (void)observer;
    for (int i = 0; i < herd->count; i++) {
        struct cell cell = herd_cell(herd, i);
        if (quirks.odd == UNANSWERED && cell.y >= quirks.odd_row)
            return FAIL(&world->failure.cause, "falls on %d,%d", cell.x, cell.y);
        haunt(&world->map, world->target, &cell, &herd->heading[i]);
        herd->x[i] = (float)cell.x + 0.5F;
        herd->y[i] = (float)cell.y + 0.5F;
    }
    if (world->tick == quirks.dies_at)
        herd->count = 0;
    return true;
}

static struct pursuit pursuit;
static struct behaviour ghost;
static const struct demo *demo;

static void summon(struct quirks wanted)
{
    static struct kind kinds[2];
    quirks = wanted;
    pursuit = (struct pursuit){quirks.forgets ? 0 : 2, quirks.ways == 8, .open = open_pursuer,
                               .close = free,          .aim = aim,       .next = next};
    if (demo)
        return;
    ghost = *demo_find("wander")->behaviours[0];
    kinds[0] = ghost.kinds[0];
    kinds[0].name = ghost.name = "ghost";
    ghost.kinds = kinds;
    ghost.spawn = spawn;
    ghost.step = step;
    ghost.pursuit = &pursuit;
    struct text error;
    static const struct demo alone = {.behaviours = {&ghost}};
    demo = &alone;
    require(demo_register(demo, &error), "%s", error.chars);
}

static struct survey survey_on(const struct map *map, const struct demo *of)
{
    struct settings settings;
    settings_init(&settings, of, NULL, &(struct text){0});
    return survey_of(of, &settings, map);
}

/* Both go in the shortest of slices. */
static struct traps *find_traps(const struct survey *survey, struct cell target)
{
    struct traps *traps = traps_begin(survey, target);
    while (!traps_work(traps, 0))
        continue;
    return traps;
}

static struct hideouts *find_hideouts(const struct survey *survey)
{
    struct hideouts *hideouts = hideouts_begin(survey);
    while (!hideouts_work(hideouts, 0))
        continue;
    return hideouts;
}

/* By stepping for longer than there are states, and then as long again to see what repeats. */
static struct fate plain_fate(const struct map *map, struct cell target, struct cell start)
{
    const int states = 2 * DAWDLING * map->open_count;
    struct fate fate = {STUCK, .end = INT_MAX};
    struct cell cell = start;
    float memory = 0;
    for (int i = 0; i < 2 * states && !cell_equal(cell, target); i++) {
        const struct cell before = cell;
        haunt(map, target, &cell, &memory);
        fate.steps += !cell_equal(before, cell);
        fate.end = i >= states ? min_int(fate.end, map_index(map, cell)) : fate.end;
        fate.outcome = i >= states && !cell_equal(before, cell) ? LOOPS : fate.outcome;
    }
    return cell_equal(cell, target) ? (struct fate){ARRIVES, map_index(map, target), fate.steps, 0}
                                    : fate;
}

static int cell_after(const struct map *map, struct cell target, struct cell cell, int steps)
{
    for (float memory = 0; steps > 0;) {
        const struct cell before = cell;
        haunt(map, target, &cell, &memory);
        steps -= !cell_equal(before, cell);
    }
    return map_index(map, cell);
}

static struct map random_trial(uint64_t *stream, int trial)
{
    summon(
        (struct quirks){trial % 2 ? 4 : 8, .forgets = trial % 3 == 0, .dawdles = trial % 3 == 1});
    pursuit.diagonals &= trial % 4 == 0; /* so that some arrive without a route */
    return map_random(stream, 4 + roll_below(stream, 10), 3 + roll_below(stream, 8),
                      20 + roll_below(stream, 25));
}

TEST(exact_fates_agree_with_plain_stepping)
{
    uint64_t stream = 1;
    int seen[OUTCOMES] = {0};
    for (int trial = 0; trial < 48; trial++) {
        struct map map = random_trial(&stream, trial);
        const struct cell target =
            map_nearest_open(&map, map_cell(&map, roll_below(&stream, map_area(&map))));
        const struct survey survey = survey_on(&map, demo);
        struct traps *traps = find_traps(&survey, target);
        assert_false(verdict_was_run(&traps->verdict));
        for (int i = 0; i < map_area(&map); i++) {
            if (map.wall[i])
                continue;
            const struct cell start = map_cell(&map, i);
            const struct fate fate = plain_fate(&map, target, start);
            const bool cut_off =
                fate.outcome != ARRIVES && flood_length(&traps->routes, &map, start) == NO_ROUTE;
            assert_int_equal(traps->tracks.outcome[i], cut_off ? CUT_OFF : fate.outcome);
            assert_int_equal(traps->tracks.end[i], fate.end);
            assert_int_equal(cell_after(&map, target, start, traps->tracks.steps[i]), fate.end);
            assert_true(fate.outcome == LOOPS || traps->tracks.steps[i] == fate.steps);
            seen[traps->tracks.outcome[i]]++;
        }
        traps_destroy(traps);
        map_free(&map);
    }
    assert_true(seen[ARRIVES] > 50 && seen[STUCK] > 50 && seen[LOOPS] > 50 && seen[CUT_OFF] > 50);
}

TEST(hideouts_agree_with_traps_by_both_methods_on_any_threads)
{
    uint64_t stream = 2;
    for (int trial = 0; trial < 24; trial++) {
        struct map map = random_trial(&stream, trial);
        for (int i = 0; trial % 5 == 0 && i < 6; i++)
            map_add_start(
                &map, map_nearest_open(&map, map_cell(&map, roll_below(&stream, map_area(&map)))));
        struct survey survey = survey_on(&map, demo);
        survey.within = trial % 7 < 3 ? INT_MAX : roll_below(&stream, 14);
        survey.ticks = 100;
        pool_set_threads(1 + trial % 3);
        struct hideouts *exact = find_hideouts(&survey);
        for (int i = 0; i < map_area(&map); i++) {
            struct traps *traps = find_traps(&survey, map_cell(&map, i));
            assert_int_equal(exact->caught[i], traps->count[ARRIVES]);
            assert_int_equal(exact->connected[i], traps_connected(traps));
            traps_destroy(traps);
        }
        quirks.odd = UNFORESEEABLE;
        quirks.odd_row = map.height / 2;
        struct hideouts *run = find_hideouts(&survey);
        assert_true(verdict_was_run(&run->verdict) || survey.within < 2);
        assert_memory_equal(run->caught, exact->caught, sizeof(int32_t) * map_area(&map));
        assert_memory_equal(run->connected, exact->connected, sizeof(int32_t) * map_area(&map));
        hideouts_destroy(exact);
        hideouts_destroy(run);
        map_free(&map);
    }
}

static const char *const yard = "....../..#.#./..#.#./..#@#.";

TEST(fields_that_never_repeat_are_run)
{
    struct map map = map_from(yard);
    summon((struct quirks){.ways = 4});
    struct survey survey = survey_on(&map, demo);
    struct traps *exact = find_traps(&survey, map.target);
    quirks.ages = true;
    struct traps *run = find_traps(&survey, map.target);
    assert_contains(survey_method(&survey, &run->verdict).chars,
                    "600 ticks with seed 1, as ghost has fields that do not repeat");
    assert_true(exact->count[LOOPS] > 0 && exact->count[STUCK] > 0);
    for (int i = 0; i < map_area(&map); i++) {
        assert_int_equal(run->tracks.outcome[i],
                         exact->tracks.outcome[i] == LOOPS ? LATE : exact->tracks.outcome[i]);
        if (run->tracks.outcome[i] == ARRIVES || run->tracks.outcome[i] == STUCK)
            assert_true(run->tracks.end[i] == exact->tracks.end[i] &&
                        run->tracks.steps[i] == exact->tracks.steps[i]);
    }
    traps_destroy(exact);
    traps_destroy(run);
    map_free(&map);
}

static int outcome_after(const char *rows, int ticks, int dies_at)
{
    struct map map = map_from(rows);
    summon((struct quirks){4, .dies_at = dies_at});
    pursuit.unforeseeable = "moves freely";
    struct survey survey = survey_on(&map, demo);
    survey.ticks = ticks;
    struct traps *traps = find_traps(&survey, map.target);
    const int outcome = traps->tracks.outcome[map_index(&map, map.starts[0])];
    traps_destroy(traps);
    map_free(&map);
    return outcome;
}

TEST(stuck_takes_two_seconds_on_a_cell_or_death)
{
    assert_int_equal(outcome_after("&...@", 4, 0), ARRIVES);
    assert_int_equal(outcome_after("&...@", 3, 0), LATE);
    assert_int_equal(outcome_after("&...@", 600, 2), STUCK);
    assert_int_equal(outcome_after(".&.#@/.###./.....", 120, 0), LATE);
    assert_int_equal(outcome_after(".&.#@/.###./.....", 121, 0), STUCK);
}

TEST(a_start_arrives_only_if_it_does_with_every_seed)
{
    struct map map = map_from("......./...@.../.......");
    struct survey survey = survey_on(&map, demo_find("wander"));
    survey.seeds = 3;
    struct traps *all = find_traps(&survey, map.target), *each[3];
    survey.seeds = 1;
    for (int i = 0; i < 3; i++, survey.seed++)
        each[i] = find_traps(&survey, map.target);
    assert_true(all->count[ARRIVES] < each[0]->count[ARRIVES]);
    for (int i = 0; i < map_area(&map); i++) {
        int first = 0;
        while (first < 2 && each[first]->tracks.outcome[i] == ARRIVES)
            first++;
        assert_true(all->tracks.outcome[i] == each[first]->tracks.outcome[i] &&
                    all->tracks.end[i] == each[first]->tracks.end[i]);
    }
    for (int i = 0; i < 3; i++)
        traps_destroy(each[i]);
    traps_destroy(all);
    map_free(&map);
}

TEST(the_first_error_is_reported_whatever_the_threads)
{
    struct map map = map_open_field(20, 20);
    for (int trial = 0; trial < 12; trial++) {
        summon((struct quirks){4, .odd = UNANSWERED, .odd_row = 9});
        pool_set_threads(1 + trial % 4);
        const struct survey survey = survey_on(&map, demo);
        struct hideouts *hideouts = find_hideouts(&survey);
        assert_string_equal(hideouts->verdict.error.chars, "trips on 0,9 for 0,0");
        pursuit.unforeseeable = "moves freely";
        struct traps *traps = find_traps(&survey, (struct cell){0, 0});
        assert_string_equal(traps->verdict.error.chars, "falls on 0,9");
        traps_destroy(traps);
        hideouts_destroy(hideouts);
    }
    map_free(&map);
}

TEST(abandoned_work_goes_on_where_it_was)
{
    struct map map = map_open_field(3000, 1);
    summon((struct quirks){.ways = 4});
    const struct survey survey = survey_on(&map, demo);
    struct follower *follower = follower_open(&survey, NULL);
    struct fate fate;
    struct text why;
    follower_aim(follower, (struct cell){2999, 0});
    task_abandon(task_current(), 0);
    assert_int_equal(follower_judge(follower, (struct cell){0, 0}, &fate, &why), UNANSWERED);
    task_renew(task_current());
    assert_string_equal(why.chars, "");
    assert_int_equal(follower_judge(follower, (struct cell){0, 0}, &fate, &why), ANSWERED);
    assert_true(fate.outcome == ARRIVES && fate.steps == 2999);
    follower_judge(follower, (struct cell){5, 0}, &fate, &why);
    assert_true(fate.steps == 2994 && fate.effort == 0); /* as it has merged */
    follower_close(follower);
    map_free(&map);
}

TEST(live_a_loop_is_drawn_and_an_error_hides_the_overlay)
{
    summon((struct quirks){.ways = 4});
    open_bench("ghost", yard);
    press("t");
    assert_contains(screen, ". ghost arrives");
    assert_contains(screen, "% >v<^  ~ cut off  A worst");
    assert_contains(screen, "vvvv");
    quirks.odd = UNANSWERED;
    press("t");
    assert_contains(screen, "trips on");
    assert_int_equal(bench.analysis.showing, SHOW_NOTHING);
    quirks.odd = UNFORESEEABLE;
    press("t");
    assert_contains(screen, "Run for 600 ticks");
    close_bench();
}

RUN_TESTS(CASE(exact_fates_agree_with_plain_stepping),
          CASE(hideouts_agree_with_traps_by_both_methods_on_any_threads),
          CASE(fields_that_never_repeat_are_run), CASE(stuck_takes_two_seconds_on_a_cell_or_death),
          CASE(a_start_arrives_only_if_it_does_with_every_seed),
          CASE(the_first_error_is_reported_whatever_the_threads),
          CASE(abandoned_work_goes_on_where_it_was),
          CASE(live_a_loop_is_drawn_and_an_error_hides_the_overlay))
