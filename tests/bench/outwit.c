/* The search for a way past the enemy: how soon it has a way, how good that is, and its proofs. */
#include "bench.h"
#include "ways.h"

#include "base/pool.h"
#include "rule/rule.h"

#include <math.h>
#include <sys/resource.h>
#include <time.h>

static const char *const rules[][2] = {
    {"tracker", "function choose(me)\n"
                "  if math.abs(target.x - me.x) + math.abs(target.y - me.y) > 8 then return end\n"
                "  local steps, dx, dy = route(me.x, me.y, target.x, target.y)\n"
                "  if steps and steps <= 8 then return dx, dy end\nend"},
    {"glider", "param('radius', 0.4)\nfunction step(me)\n"
               "  local dx, dy = target.x - me.x, target.y - me.y\n"
               "  local gap = math.sqrt(dx * dx + dy * dy)\n"
               "  if gap > 0 and gap < 6 then move(dx / gap * 3.5 * dt, 0) move(0, dy / gap * 3.5 "
               "* dt) end\nend"},
    {"lookout", "param('speed', 2) param('sight', 9) field('way', 1) field('alarm', 0)\n"
                "function step(me)\n"
                "  me.alarm = spots(p.sight, 150) and me.alarm + 1 or 0\n"
                "  if me.alarm >= 45 then catch('seen') end\n"
                "  if me.alarm == 0 and not move(me.way / 32, 0) then me.way = -me.way end\nend"},
    {"rover", "param('speed', 5)\nfunction choose(me)\n"
              "  if spots(8, 360) and math.random() < 0.85 then\n"
              "    return select(2, route(me.x, me.y, target.x, target.y))\n  end\n"
              "  local way = math.random(4)\n"
              "  return way == 1 and 1 or way == 2 and -1 or 0, way == 3 and 1 or way == 4 and -1 "
              "or 0\nend"},
};

/* The best is the fastest way that any run has found, or NO_TICK where there is none. */
static const struct bench_case {
    const char *demo, *values;
    int seed, beat, best;
} cases[] = {
    {"chase", "chase.count=16", 1, 8, 1080},
    {"tracker", "tracker.count=16", 1, 8, 1512},
    {"glider", "glider.count=30", 1, 12, 1740},
    {"lookout", "lookout.count=14", 1, 20, 2200},
    {"guard", "guard.count=60", 1, 24, 2472},
    {"rover", "rover.count=50", 1, 12, 1344},
    {"lookout", "lookout.count=14 lookout.sight=20", 2, 40, NO_TICK},
};

/* From the dungeon's north-west corner to a room in its south-east. */
static struct outwit_result search(const struct bench_case *which, double effort, double *seconds)
{
    struct map map = map_from("dungeon");
    map.target = (struct cell){2, 2};
    map.has_target = true;
    map_add_goal(&map, (struct cell){70, 36});
    struct history *run = start_run(which->demo, map, which->values, which->seed);
    run->world->beat = which->beat;
    const struct outwit_options options = {.effort = effort};
    const clock_t began = clock();
    struct outwit_result result = outwit(run->world, &options);
    *seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
    if (outwit_has_way(&result) && !way_replays(run, &options, &result))
        print_result("  ways that do not replay", 1, "", "<0", which->values);
    outwit_result_free(&result);
    history_destroy(run);
    return result;
}

/* Of the cases that have a way. */
struct shortfalls {
    int late, long_way;
};

static void report_case(const struct bench_case *which, struct shortfalls *shortfalls)
{
    double seconds;
    const struct outwit_result result = search(which, USUAL_EFFORT, &seconds);
    const struct text detail =
        text_of("%s at tick %d, none before %d; %.2g units in %.2g s, %zu MiB",
                verdict_name(result.verdict), result.ticks, result.least, result.effort, seconds,
                result.bytes >> 20);
    if (which->best == NO_TICK) {
        print_result(text_of("%s: proof of no way", which->demo).chars,
                     result.verdict == VERDICT_NONE ? result.effort : HUGE_VAL, "units", "<10",
                     detail.chars);
        return;
    }
    const bool found = outwit_has_way(&result);
    const double first = found ? result.first_way_effort : HUGE_VAL,
                 excess = found ? 100.0 * result.ticks / which->best - 100 : HUGE_VAL;
    print_result(text_of("%s: first way", which->values).chars, first, "units", "", detail.chars);
    print_result("  over the best known", excess, "%", "", "");
    shortfalls->late += first >= 3;
    shortfalls->long_way += excess > 5;
}

/* The program is named by a variable of the environment. Returns the tick of the way's last row. */
static long time_command(const char *variable, const char *arguments, double *seconds)
{
    const double before = seconds_used(RUSAGE_CHILDREN);
    const struct text command = text_of(
        "exec \"$%s\" outwit %s dungeon --threads 1 --format csv 2>/dev/null", variable, arguments);
    /* NOLINTNEXTLINE(cert-env33-c,bugprone-command-processor): the words are this file's own */
    FILE *rows = popen(command.chars, "r");
    long tick = NO_TICK;
    for (char row[100]; rows && fgets(row, sizeof row, rows);)
        tick = strtol(row, NULL, 10);
    if (!rows || pclose(rows) != 0)
        tick = NO_TICK;
    *seconds = seconds_used(RUSAGE_CHILDREN) - before;
    return tick;
}

static void against_older(const char *arguments, const char *bar)
{
    double older = HUGE_VAL, newer = HUGE_VAL, seconds;
    long before = NO_TICK, now = NO_TICK;
    for (int round = 0; round < 3; round++) {
        before = time_command("OLDER", arguments, &seconds);
        older = fmin(older, seconds);
        now = time_command("SCURRY", arguments, &seconds);
        newer = fmin(newer, seconds);
    }
    print_result(
        "the same proof as the older build", before == now && now != NO_TICK ? older / newer : 0,
        "times", bar,
        text_of("%s: tick %ld in %.2g s against %.2g", arguments, now, newer, older).chars);
}

void bench_outwit(void)
{
    const int threads = pool_threads();
    puts("\noutwit across the dungeon, from 2,2 to 70,36, on one thread and with an effort of 10.");
    pool_set_threads(1);
    struct text error;
    const struct demo *guard = rule_open("guard", &error);
    const bool has_lua = guard && demo_register(guard, &error);
    for (int i = 0; has_lua && i < COUNT_OF(rules); i++)
        rule_from(rules[i][0], rules[i][1]);
    struct shortfalls shortfalls = {0};
    for (int i = 0; i < (has_lua ? COUNT_OF(cases) : 1); i++)
        report_case(&cases[i], &shortfalls);
    print_result("cases with no way within 3 units", shortfalls.late, "", "<1", "");
    print_result("cases more than 5% over the best", shortfalls.long_way, "", "<1", "");
    pool_set_threads(threads);
    const char *older = getenv("OLDER");
    if (!older || !*older) {
        puts("  With OLDER=PROGRAM, it is also timed against another build of scurry.");
        return;
    }
    against_older("chase -n 12 --target 2,2 --goal 70,36", "5");
    against_older("chase -n 16 --goal 90,3", "5");
    if (has_lua) {
        against_older("chase-lua -n 10 --seed 4 --goal 90,3", "40");
        against_older("chase-lua -n 16 --seed 2 --target 2,2 --goal 70,36", "40");
    }
}
