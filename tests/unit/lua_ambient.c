/* The tour of --ambient takes in every demo and bundled rule, but no game. */
#include "harness.h"
#include "workbench.h"

#include "rule/rule.h"

#include <math.h>
#include <string.h>

TEST(the_tour_misses_only_the_copies_of_built_in_rules)
{
    enum { SECONDS = 12 * 60 };
    const int built_in = demo_count();
    ambient_make_room();
    open_bench("chase", NULL);
    bench.ambient.on = bench.touring = true;
    draw(30, 12);
    struct text shown = {" "};
    for (int second = 0; second < SECONDS; second += 15) {
        history_seek(bench.slot->history, world()->tick + 15 * TICKS_PER_SECOND);
        do
            work_until(&bench, HUGE_VAL);
        while (bench.queue.unfinished);
        text_add(&shown, "%s ", demo_name(world()->demo));
    }
    for (int i = 0; i < built_in; i++)
        assert_contains(shown.chars, text_of(" %s ", demo_name(demo_at(i))).chars);
    for (const struct bundled_file *rule = bundled_rules; rule->name; rule++)
        if (!strstr(rule->name, "-lua") && !demo_game(rule_open(rule->name, &(struct text){0})))
            assert_contains(shown.chars, text_of(" %s ", rule->name).chars);
    assert_true(bench.ambient.on);
    close_bench();
    rule_release(NULL);
}

RUN_TESTS(CASE(the_tour_misses_only_the_copies_of_built_in_rules))
