/* A whole game, against real time. */
#include "bench.h"

#include "base/pool.h"
#include "rule/rule.h"

#include <string.h>

static const char game[] =
    "var('keys', 0)\n"
    "enemy('guard', { from = 'G', speed = 3, fields = { x0 = 0, y0 = 0, out = false },\n"
    "  spawn = function(me) me.x0, me.y0 = me.x, me.y end,\n"
    "  choose = function(me)\n"
    "    local steps, dx, dy = route(me.x, me.y, me.x0 + (me.out and 0 or 5), me.y0)\n"
    "    if steps == 0 then me.out = not me.out end\n"
    "    return dx, dy\n"
    "  end,\n"
    "  watch = function(me) if spots(6, 90) then catch('seen') end end })\n"
    "enemy('boid', { from = 'F', step = function(me)\n"
    "  local other = near(3, 1)[1]\n"
    "  if other then me.heading = angle(me.x - other.x, me.y - other.y) end\n"
    "  if not move(along(me.heading, 4 * dt)) then me.heading = math.random(360) end\n"
    "end })\n"
    "enemy('bat', { from = 'B', like = 'wander' }) enemy('hound', { from = 'H', like = 'chase' })\n"
    "thing('key', { from = 'k', touch = function() game.keys = game.keys + 1; die() end })\n"
    "thing('door', { from = '+', blocks = true, touch = function() die() end })\n";

/* Rooms of 10 by 10 cells, each with two agents; their characters take turns. */
static void time_level(const struct demo *demo, const char *what, const char *agents,
                       const char *bar)
{
    enum { SIDE = 100, ROOM = 10, TICKS = 600 };
    static char rows[SIDE * (SIDE + 1) + 1];
    char *end = rows;
    for (int y = 0, placed = 0; y < SIDE; y++, *end++ = '/') {
        for (int x = 0; x < SIDE; x++) {
            const int across = x % ROOM, down = y % ROOM;
            if (across == 2 && (down == 3 || down == 7))
                *end++ = agents[placed++ % (int)strlen(agents)];
            else
                *end++ = (across == 0 && down != 5) || (down == 0 && across != 5) ? '#' : '.';
        }
    }
    struct history *run = start_run("bench", map_for_game(demo, rows), "target.speed=7", 1);
    const double tick = replay_time(run, TICKS);
    print_result(
        what, 1 / (tick * TICKS_PER_SECOND), "times", bar,
        text_of("%d agents, %.1f us a tick", world_agent_count(run->world), tick * 1e6).chars);
    history_destroy(run);
}

void bench_game(void)
{
    struct text error;
    if (!rule_open("keep", &error)) {
        printf("\nThe game is skipped: %s\n", error.chars);
        return;
    }
    puts("\nA game of 200 agents on 100 by 100 cells, on one thread, against real time.");
    pool_set_threads(1);
    const struct demo *demo = rule_from("bench", game);
    time_level(demo, "guards, beasts, keys and doors", "GGGGBHkk+F", "100");
    time_level(demo, "all guards, with routes and cones", "G", "100");
    time_level(demo, "all steering by near()", "F", "100");
    rule_release(NULL);
}
