/* A rule in Lua beside the plain baseline. */
#include "bench.h"
#include "plain.h"

#include "base/clock.h"
#include "base/cpu.h"
#include "base/pool.h"
#include "rule/rule.h"

#include <math.h>

void bench_lua(void)
{
    enum { TURNS = 40, TICKS = 2 };
    struct text error;
    const struct demo *demo = rule_open("wander-lua", &error);
    if (!demo || !demo_register(demo, &error)) {
        printf("\nThe wanderer in Lua is skipped: %s\n", error.chars);
        return;
    }
    puts("\nThe bundled wander-lua beside the plain baseline, from the same 50,000 agents on the "
         "rooms.\nThey take turns, and each time is the best of 40.");
    struct history *run = start_run("wander-lua", bench_map(), "wander-lua.count=50000", 1);
    run_ticks(run, TICKS_PER_SECOND); /* off the centres of their cells */
    const double agents = world_agent_count(run->world) / 1e6;
    struct plain plain = plain_copy(run->world);
    double in_c = HUGE_VAL, in_lua[] = {HUGE_VAL, HUGE_VAL};
    for (int turn = 0; turn < TURNS; turn++) {
        const double began = clock_now();
        for (int tick = 0; tick < TICKS; tick++)
            plain_wander(&plain);
        in_c = fmin(in_c, (clock_now() - began) / TICKS);
        for (int i = 0; i < COUNT_OF(in_lua); i++) {
            pool_set_threads(1 + i);
            in_lua[i] = fmin(in_lua[i], replay_time(run, TICKS));
        }
    }
    print_result("a wanderer in Lua", in_c / in_lua[0], "times", "0.3",
                 text_of("%.3g against %.3g M steps/s", agents / in_lua[0], agents / in_c).chars);
    print_result("  on two threads, against one", in_lua[0] / in_lua[1], "times",
                 cpu_count() > 1 ? "1.6" : "", text_of("%.3g M steps/s", agents / in_lua[1]).chars);
    plain_free(&plain);
    history_destroy(run);
    rule_release(demo);
}
