/* The exact traces of rules in Lua, against agents that are really simulated from every start. */
#include "harness.h"
#include "worlds.h"

#include "analysis/hideouts.h"
#include "analysis/traps.h"
#include "base/pool.h"

#include <limits.h>

static const char ghost[] =
    "field('dx', 0) field('dy', 0)\n"
    "local ways = {{0, -1}, {-1, 0}, {0, 1}, {1, 0}}\n"
    "function choose(me)\n"
    "  local best, least\n"
    "  for _, w in ipairs(ways) do\n"
    "    local x, y = me.x + w[1], me.y + w[2]\n"
    "    local gap = (target.x + 2 * target.dx - x) ^ 2 + (target.y - y) ^ 2\n"
    "    local back = w[1] == -me.dx and w[2] == -me.dy\n"
    "    if open(x, y) and not back and (not best or gap < least) then best, least = w, gap end\n"
    "  end\n"
    "  if best then me.dx, me.dy = best[1], best[2] return best[1], best[2] end\n"
    "end\n";

/* It goes straight for the target, diagonally too, and when blocked waits and then goes home. */
static const char sulker[] =
    "about{ways = 8}\n"
    "field('x0', 0) field('y0', 0) field('wait', 0) state('out') state('back')\n"
    "local function sign(v) return v > 0 and 1 or v < 0 and -1 or 0 end\n"
    "function spawn(me) me.x0, me.y0 = me.x, me.y end\n"
    "function choose(me)\n"
    "  if me.state == 'back' then\n"
    "    local steps, dx, dy = route(me.x, me.y, me.x0, me.y0)\n"
    "    if steps > 0 then return dx, dy end\n"
    "    me.state, me.wait = 'out', 0\n"
    "  end\n"
    "  if me.blocked then me.wait = me.wait + 1 end\n"
    "  if me.wait == 3 then me.state = 'back' return end\n"
    "  return sign(target.x - me.x), sign(target.y - me.y)\n"
    "end\n";

static struct map random_level(uint64_t *stream)
{
    struct map map = map_random(stream, 5 + roll_below(stream, 6), 4 + roll_below(stream, 4), 28);
    map.has_target = true;
    map.target = map_nearest_open(&map, map_cell(&map, roll_below(stream, map_area(&map))));
    return map;
}

static struct trace_options options_on(const struct map *map, const struct demo *demo)
{
    struct settings settings;
    settings_init(&settings, demo, NULL, &(struct text){0});
    settings_assign_all(&settings, demo, text_of("%s.speed=60", demo_name(demo)).chars);
    return trace_options_for(demo, &settings, map);
}

/* At a cell a tick, for long enough that the second half only repeats itself. */
static struct trace simulate(const struct trace_options *options, struct cell start)
{
    const int half = 200;
    struct map map;
    map_copy(&map, options->map);
    map.start_count = 0;
    map_add_start(&map, start);
    const char *name = options->behaviour->name;
    struct history *run =
        start_run(name, map, text_of("%s.speed=60 %s.count=1", name, name).chars, 1);
    run->world->facing = options->facing;
    struct trace trace = {STUCK, .end = INT_MAX};
    struct cell cell = start;
    for (int tick = 0; tick < 2 * half && !cell_equal(cell, options->map->target); tick++) {
        const struct cell before = cell;
        run_ticks(run, 1);
        cell = herd_cell(run->world->herds, 0);
        trace.steps += !cell_equal(before, cell);
        trace.end = tick >= half ? min_int(trace.end, map_index(options->map, cell)) : trace.end;
        trace.ending = tick >= half && !cell_equal(before, cell) ? LOOPS : trace.ending;
    }
    history_destroy(run);
    return cell_equal(cell, options->map->target)
               ? (struct trace){ARRIVES, map_index(options->map, cell), .steps = trace.steps}
               : trace;
}

static void check_rule(const struct demo *demo)
{
    uint64_t stream = 1;
    int seen[ENDINGS] = {0};
    for (int trial = 0; trial < 8; trial++) {
        struct map map = random_level(&stream);
        struct trace_options options = options_on(&map, demo);
        options.facing.x = trial % 3 - 1;
        pool_set_threads(1 + trial % 2);
        struct traps *traps = traps_begin(&options, map.target);
        struct hideouts *hideouts = hideouts_begin(&options);
        assert_true(traps_work(traps, HUGE_VAL) && hideouts_work(hideouts, HUGE_VAL));
        assert_string_equal(traps->scan.method.error.chars, "");
        assert_string_equal(traps->scan.method.why_simulated.chars, "");
        assert_int_equal(hideouts->arrivals.caught[map_index(&map, map.target)],
                         traps->count[ARRIVES]);
        assert_int_equal(hideouts->arrivals.connected[map_index(&map, map.target)],
                         traps_connected(traps));
        for (int i = 0; i < map_area(&map); i++) {
            if (map.wall[i])
                continue;
            const struct trace trace = simulate(&options, map_cell(&map, i));
            const bool routed = flood_length(&traps->routes, &map, map_cell(&map, i)) != NO_ROUTE;
            assert_int_equal(traps->tracks.ending[i], routed ? trace.ending : CUT_OFF);
            assert_int_equal(traps->tracks.end[i], trace.end);
            assert_true(trace.ending == LOOPS || traps->tracks.steps[i] == trace.steps);
            seen[traps->tracks.ending[i]]++;
        }
        hideouts_destroy(hideouts);
        traps_destroy(traps);
        map_free(&map);
    }
    assert_true(seen[ARRIVES] > 0 && seen[STUCK] > 0 && seen[LOOPS] > 0);
}

TEST(a_ghost_that_never_turns_back)
{
    check_rule(rule_from("haunter", ghost));
}

TEST(a_rule_with_a_home_and_a_timer)
{
    check_rule(rule_from("sulker", sulker));
}

RUN_TESTS(CASE(a_ghost_that_never_turns_back), CASE(a_rule_with_a_home_and_a_timer))
