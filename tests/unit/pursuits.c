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
    int odd_row; /* from which on it gives this answer, unless that is TRACED */
    enum trace_status odd;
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

struct tracing {
    const struct map *map;
    struct cell target;
};

static void *open_tracing(const struct pursuit_terms *terms)
{
    struct tracing *tracing = calloc(1, sizeof *tracing);
    require(tracing, "no memory");
    tracing->map = terms->map;
    return tracing;
}

static bool aim(void *tracing, struct cell target)
{
    ((struct tracing *)tracing)->target = target;
    return true;
}

static enum trace_status next(void *context, struct traced_agent *agent, struct text *why)
{
    const struct tracing *tracing = context;
    if (quirks.odd != TRACED && agent->cell.y >= quirks.odd_row) {
        text_set(why, "trips on %d,%d for %d,%d", agent->cell.x, agent->cell.y, tracing->target.x,
                 tracing->target.y);
        return quirks.odd;
    }
    haunt(tracing->map, tracing->target, &agent->cell,
          quirks.forgets ? (float[1]){0} : agent->memory);
    if (quirks.ages)
        agent->memory[AGE]++;
    return TRACED;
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
        if (quirks.odd == TRACE_FAILED && cell.y >= quirks.odd_row)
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
    pursuit = (struct pursuit){quirks.forgets ? 0 : 2, quirks.ways == 8, .open = open_tracing,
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

static struct trace_options options_on(const struct map *map, const struct demo *of)
{
    struct settings settings;
    settings_init(&settings, of, NULL, &(struct text){0});
    return trace_options_for(of, &settings, map);
}

/* Both go in the shortest of slices. */
static struct traps *find_traps(const struct trace_options *options, struct cell target)
{
    struct traps *traps = traps_begin(options, target);
    while (!traps_work(traps, 0))
        continue;
    return traps;
}

static struct hideouts *find_hideouts(const struct trace_options *options)
{
    struct hideouts *hideouts = hideouts_begin(options);
    while (!hideouts_work(hideouts, 0))
        continue;
    return hideouts;
}

/* By stepping for longer than there are states, and then as long again to see what repeats. */
static struct trace plain_trace(const struct map *map, struct cell target, struct cell start)
{
    const int states = 2 * DAWDLING * map->open_count;
    struct trace trace = {STUCK, .end = INT_MAX};
    struct cell cell = start;
    float memory = 0;
    for (int i = 0; i < 2 * states && !cell_equal(cell, target); i++) {
        const struct cell before = cell;
        haunt(map, target, &cell, &memory);
        trace.steps += !cell_equal(before, cell);
        trace.end = i >= states ? min_int(trace.end, map_index(map, cell)) : trace.end;
        trace.ending = i >= states && !cell_equal(before, cell) ? LOOPS : trace.ending;
    }
    return cell_equal(cell, target)
               ? (struct trace){ARRIVES, map_index(map, target), .steps = trace.steps}
               : trace;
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

TEST(exact_traces_agree_with_plain_stepping)
{
    uint64_t stream = 1;
    int seen[ENDINGS] = {0};
    for (int trial = 0; trial < 48; trial++) {
        struct map map = random_trial(&stream, trial);
        const struct cell target =
            map_nearest_open(&map, map_cell(&map, roll_below(&stream, map_area(&map))));
        const struct trace_options options = options_on(&map, demo);
        struct traps *traps = find_traps(&options, target);
        assert_false(trace_was_simulated(&traps->scan.method));
        for (int i = 0; i < map_area(&map); i++) {
            if (map.wall[i])
                continue;
            const struct cell start = map_cell(&map, i);
            const struct trace trace = plain_trace(&map, target, start);
            const bool cut_off =
                trace.ending != ARRIVES && flood_length(&traps->routes, &map, start) == NO_ROUTE;
            assert_int_equal(traps->tracks.ending[i], cut_off ? CUT_OFF : trace.ending);
            assert_int_equal(traps->tracks.end[i], trace.end);
            assert_int_equal(cell_after(&map, target, start, traps->tracks.steps[i]), trace.end);
            assert_true(trace.ending == LOOPS || traps->tracks.steps[i] == trace.steps);
            seen[traps->tracks.ending[i]]++;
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
        struct trace_options options = options_on(&map, demo);
        options.within = trial % 7 < 3 ? INT_MAX : roll_below(&stream, 14);
        options.ticks = 100;
        pool_set_threads(1 + trial % 3);
        struct hideouts *exact = find_hideouts(&options);
        for (int i = 0; i < map_area(&map); i++) {
            struct traps *traps = find_traps(&options, map_cell(&map, i));
            assert_int_equal(exact->arrivals.caught[i], traps->count[ARRIVES]);
            assert_int_equal(exact->arrivals.connected[i], traps_connected(traps));
            traps_destroy(traps);
        }
        quirks.odd = NEEDS_SIMULATION;
        quirks.odd_row = map.height / 2;
        struct hideouts *run = find_hideouts(&options);
        assert_true(trace_was_simulated(&run->scan.method) || options.within < 2);
        assert_memory_equal(run->arrivals.caught, exact->arrivals.caught,
                            sizeof(int32_t) * map_area(&map));
        assert_memory_equal(run->arrivals.connected, exact->arrivals.connected,
                            sizeof(int32_t) * map_area(&map));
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
    struct trace_options options = options_on(&map, demo);
    struct traps *exact = find_traps(&options, map.target);
    quirks.ages = true;
    struct traps *run = find_traps(&options, map.target);
    assert_contains(trace_describe(&options, &run->scan.method).chars,
                    "600 ticks with seed 1, as ghost has fields that do not repeat");
    assert_true(exact->count[LOOPS] > 0 && exact->count[STUCK] > 0);
    for (int i = 0; i < map_area(&map); i++) {
        assert_int_equal(run->tracks.ending[i],
                         exact->tracks.ending[i] == LOOPS ? LATE : exact->tracks.ending[i]);
        if (run->tracks.ending[i] == ARRIVES || run->tracks.ending[i] == STUCK)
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
    pursuit.needs_simulation = "moves freely";
    struct trace_options options = options_on(&map, demo);
    options.ticks = ticks;
    struct traps *traps = find_traps(&options, map.target);
    const int outcome = traps->tracks.ending[map_index(&map, map.starts[0])];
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
    struct trace_options options = options_on(&map, demo_find("wander"));
    options.seeds = 3;
    struct traps *all = find_traps(&options, map.target), *each[3];
    options.seeds = 1;
    for (int i = 0; i < 3; i++, options.seed++)
        each[i] = find_traps(&options, map.target);
    assert_true(all->count[ARRIVES] < each[0]->count[ARRIVES]);
    for (int i = 0; i < map_area(&map); i++) {
        int first = 0;
        while (first < 2 && each[first]->tracks.ending[i] == ARRIVES)
            first++;
        assert_true(all->tracks.ending[i] == each[first]->tracks.ending[i] &&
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
        summon((struct quirks){4, .odd = TRACE_FAILED, .odd_row = 9});
        pool_set_threads(1 + trial % 4);
        const struct trace_options options = options_on(&map, demo);
        struct hideouts *hideouts = find_hideouts(&options);
        assert_string_equal(hideouts->scan.method.error.chars, "trips on 0,9 for 0,0");
        pursuit.needs_simulation = "moves freely";
        struct traps *traps = find_traps(&options, (struct cell){0, 0});
        assert_string_equal(traps->scan.method.error.chars, "falls on 0,9");
        traps_destroy(traps);
        hideouts_destroy(hideouts);
    }
    map_free(&map);
}

TEST(abandoned_work_goes_on_where_it_was)
{
    struct map map = map_open_field(3000, 1);
    summon((struct quirks){.ways = 4});
    const struct trace_options options = options_on(&map, demo);
    struct exact_tracer *tracer = exact_tracer_open(&options, NULL);
    struct trace trace;
    struct text why;
    exact_tracer_aim(tracer, (struct cell){2999, 0});
    task_abandon(task_current(), 0);
    assert_int_equal(exact_trace(tracer, (struct cell){0, 0}, &trace, &why), TRACE_FAILED);
    task_renew(task_current());
    assert_string_equal(why.chars, "");
    assert_int_equal(exact_trace(tracer, (struct cell){0, 0}, &trace, &why), TRACED);
    assert_true(trace.ending == ARRIVES && trace.steps == 2999);
    exact_trace(tracer, (struct cell){5, 0}, &trace, &why);
    assert_true(trace.steps == 2994 && trace.effort == 0); /* as it has merged */
    exact_tracer_close(tracer);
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
    quirks.odd = TRACE_FAILED;
    press("t");
    assert_contains(screen, "trips on");
    assert_int_equal(bench.analysis.showing, SHOW_NOTHING);
    quirks.odd = NEEDS_SIMULATION;
    press("t");
    assert_contains(screen, "Run for 600 ticks");
    close_bench();
}

RUN_TESTS(CASE(exact_traces_agree_with_plain_stepping),
          CASE(hideouts_agree_with_traps_by_both_methods_on_any_threads),
          CASE(fields_that_never_repeat_are_run), CASE(stuck_takes_two_seconds_on_a_cell_or_death),
          CASE(a_start_arrives_only_if_it_does_with_every_seed),
          CASE(the_first_error_is_reported_whatever_the_threads),
          CASE(abandoned_work_goes_on_where_it_was),
          CASE(live_a_loop_is_drawn_and_an_error_hides_the_overlay))
