/* The ecosystem over minutes and hours. */
#include "harness.h"
#include "worlds.h"

TEST(the_reference_figures_of_classic_hold)
{
    enum { SEEDS = 200 };
    static const char *const columns[] = {"spores", "darters", "grazers"};
    static const struct {
        int tick;
        double mean[3], deviation[3];
    } reference[] = {
        {600, {28.1, 13.1, 4.0}, {4.0, 1.4, 0.0}},
        {1800, {55.9, 11.8, 4.0}, {16.1, 2.3, 0.1}},
        {3600, {72.3, 14.1, 4.8}, {20.9, 3.3, 0.7}},
        {7200, {85.3, 19.5, 7.9}, {40.5, 6.4, 1.3}},
    };
    double sums[COUNT_OF(reference)][3] = {{0}};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct history *run =
            start_run("ecosystem", map_open_field(64, 38), "preset=classic", seed);
        for (int row = 0; row < COUNT_OF(reference); row++) {
            run_ticks(run, reference[row].tick - run->world->tick);
            for (int i = 0; i < 3; i++)
                sums[row][i] += total_named(run, columns[i]);
        }
        history_destroy(run);
    }
    /* Three standard errors of the difference of two means, and the table's rounding. */
    for (int row = 0; row < COUNT_OF(reference); row++)
        for (int i = 0; i < 3; i++)
            assert_near(sums[row][i] / SEEDS, reference[row].mean[i],
                        3 * reference[row].deviation[i] * sqrt(2.0 / SEEDS) + 0.05);
}

TEST(balanced_lives_for_an_hour)
{
    struct map maps[] = {map_from("pond"), map_from("dungeon"), map_open_field(64, 38)};
    for (int i = 0; i < COUNT_OF(maps); i++) {
        struct history *run = start_run("ecosystem", maps[i], "", 1);
        for (int minute = 0; minute < 60; minute++) {
            run_ticks(run, 3600);
            assert_in_range(total_named(run, "darters"), 1, 60);
            assert_in_range(total_named(run, "grazers"), 1, 60);
            assert_in_range(total_named(run, "spores"), 0, 600);
        }
        history_destroy(run);
    }
}

RUN_TESTS(CASE(the_reference_figures_of_classic_hold), CASE(balanced_lives_for_an_hour))
