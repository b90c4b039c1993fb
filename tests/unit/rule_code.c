/* What is told from a rule's text, and the arithmetic that rules are given. Neither needs Lua. */
#include "harness.h"
#include "worlds.h"

#include "base/exact_math.h"
#include "rule/code.h"

#include <float.h>

static bool is_brief(const char *text)
{
    char *code = code_of(text);
    const bool brief = code_is_brief(code);
    free(code);
    return brief;
}

TEST(comments_and_strings_are_no_code)
{
    char *code = code_of("a --[=[ ]] b ]=] c -- d\re '\\'' f [[ ' ]] g \"--\" h --[ i\nj[k]");
    assert_string_equal(code, "a c e f g h j[k]");
    free(code);
}

TEST(only_a_text_that_must_end_soon_is_brief)
{
    assert_true(is_brief("local function f(n) if n then return 'for' end end -- while\n"
                         "function step(me) f(f(1)) end"));
    const char *const endless[] = {
        "function step() if a then end step() end",
        "function a() b() end function b() a() end",
        "function a(f) f(f) end function step() a(a) end",
        "function step() local function a() end a() step() end",
        "t = {} function t.a() t.a() end",
        "a = function() a() end",
        "function step() _ENV['step']() end",
    };
    for (int i = 0; i < COUNT_OF(endless); i++)
        require(!is_brief(endless[i]), "%s", endless[i]);
}

TEST(a_tables_key_is_no_assignment_but_one_in_a_function_there_is)
{
    assert_false(code_may_assign("preset( , { turn = f(1), ray = 3 }) g(ray, 2)", "ray"));
    const char *const assigning[] = {
        "t = { 1 } ray = 3", "f({ g = function(a) h({}) ray = 3 end })",
        "f({ function() end, function() ray, b = 1, 2 end })", "f() function ray() end"};
    for (int i = 0; i < COUNT_OF(assigning); i++)
        require(code_may_assign(assigning[i], "ray"), "%s", assigning[i]);
}

#define assert_close(actual, expected)                                                             \
    assert_near(actual, expected, 4 * DBL_EPSILON * fabs(expected))

TEST(exact_math_is_within_a_few_units_of_libm)
{
    uint64_t stream = 1;
    for (int i = 0; i < 50000; i++) {
        const double x = ldexp((double)roll_between(&stream, -1, 1) * M_SQRT2, i % 30 - 20),
                     y = (double)roll_between(&stream, -9, 9);
        assert_close(exact_sin(x), sin(x));
        assert_close(exact_cos(x), cos(x));
        assert_close(exact_atan2(y, x), atan2(y, x));
        assert_close(exact_exp(x / 2), exp(x / 2));
        assert_near(exact_pow(fabs(y), x / 100) / pow(fabs(y), x / 100), 1, 1e-13);
        assert_close(exact_log(fabs(y) + x * x), log(fabs(y) + x * x));
    }
    assert_true(exact_exp(-HUGE_VAL) == 0 && exact_log(0) == -HUGE_VAL && isnan(exact_log(-1)));
    assert_true(exact_atan2(0, -1) == M_PI && exact_atan2(0, 0) == 0 && exact_cos(0) == 1);
    const double edges[] = {0, -0.0, 1,    -1,       2,         -2,         0.5,
                            4, -3,   2001, HUGE_VAL, -HUGE_VAL, (double)NAN};
    for (int i = 0; i < COUNT_OF(edges); i++) {
        for (int j = 0; j < COUNT_OF(edges); j++) {
            const double ours = exact_pow(edges[i], edges[j]), libm = pow(edges[i], edges[j]);
            assert_true(isnan(libm) ? isnan(ours) : ours == libm);
        }
    }
}

RUN_TESTS(CASE(comments_and_strings_are_no_code), CASE(only_a_text_that_must_end_soon_is_brief),
          CASE(a_tables_key_is_no_assignment_but_one_in_a_function_there_is),
          CASE(exact_math_is_within_a_few_units_of_libm))
