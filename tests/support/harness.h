/* cmocka, with less to type. */
#ifndef SCURRY_TESTS_HARNESS_H
#define SCURRY_TESTS_HARNESS_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **unused_state)
#define CASE(name) cmocka_unit_test(name)

#define RUN_TESTS(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, NULL, NULL) != 0;                                     \
    }

/* Unlike cmocka's own, the analyser knows that this does not return from a failure. */
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define assert_near(actual, expected, tolerance)                                                   \
    require(fabs((double)(actual) - (double)(expected)) <= (double)(tolerance),                    \
            "%s is %.9g, not %.9g", #actual, (double)(actual), (double)(expected))

#define assert_contains(text, part) require(strstr(text, part), "no '%s' in '%.2000s'", part, text)
#define assert_lacks(text, part) require(!strstr(text, part), "'%s' in '%.2000s'", part, text)

#define assert_cell(cell, cell_x, cell_y)                                                          \
    require((cell).x == (cell_x) && (cell).y == (cell_y), "%s is %d,%d", #cell, (cell).x, (cell).y)

#endif
