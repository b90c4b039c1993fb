/* A program of its own, as the threads that any other test starts last as long as the process. */
#include "harness.h"
#include "worlds.h"

#include "base/pool.h"

TEST(a_default_demo_starts_no_threads)
{
    pool_set_threads(16);
    for (int i = 0; i < demo_count(); i++) {
        struct history *run =
            start_run(demo_name(demo_at(i)), map_from(demo_home(demo_at(i))), "", 1);
        run_ticks(run, 600);
        history_destroy(run);
    }
    assert_int_equal(pool_started(), 0);
}

RUN_TESTS(CASE(a_default_demo_starts_no_threads))
