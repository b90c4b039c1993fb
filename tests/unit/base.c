/* Trigonometry, random numbers, text and the thread pool. */
#include "harness.h"

#include "base/angle.h"
#include "base/dice.h"
#include "base/lines.h"
#include "base/numbers.h"
#include "base/parse.h"
#include "base/pool.h"
#include "base/printable.h"

#include <locale.h>
#include <sys/wait.h>
#include <unistd.h>

TEST(sine_and_cosine_match_libm)
{
    for (int i = -18000; i <= 18000; i++) {
        const float degrees = (float)i / 100;
        assert_near(angle_sin(degrees), sin((double)degrees * M_PI / 180), 4e-7);
        assert_near(angle_cos(degrees), cos((double)degrees * M_PI / 180), 4e-7);
    }
}

TEST(the_compass_points_are_exact)
{
    assert_true(angle_cos(0) == 1 && angle_sin(0) == 0);
    assert_true(angle_cos(90) == 0 && angle_sin(90) == 1);
    assert_true(angle_cos(180) == -1 && angle_sin(180) == 0);
    assert_true(angle_of(1, 0) == 0 && angle_of(0, 1) == 90 && angle_of(-1, 0) == 180 &&
                angle_of(0, -1) == -90);
    assert_true(angle_of(0, 0) == 0);
    assert_true(angle_wrap(188) == -172 && angle_wrap(-180) == 180 && angle_wrap(180) == 180);
}

TEST(angle_of_matches_libm)
{
    for (int x = -40; x <= 40; x++)
        for (int y = -40; y <= 40; y++)
            assert_near(angle_of((float)x, (float)y), atan2(y, x) * 180 / M_PI, 5e-5);
}

/* Chi-squared of pairs of rolls, one step apart in one coordinate, over a grid of 16 by 16. */
static double unevenness(int moving, int differing)
{
    enum { SIDE = 16, ROLLS = 64000 };
    int counts[SIDE * SIDE] = {0};
    for (int i = 0; i < ROLLS; i++) {
        int at[2][4] = {{1, 1, 1, 1}, {1, 1, 1, 1}}, rolls[2];
        at[0][moving] = at[1][moving] = 2 * i;
        at[1][differing]++;
        for (int r = 0; r < 2; r++)
            rolls[r] = dice_below(dice_for((uint64_t)at[r][0], 7, at[r][1], at[r][2]),
                                  (uint32_t)at[r][3], SIDE);
        counts[rolls[0] * SIDE + rolls[1]]++;
    }
    const double expected = (double)ROLLS / (SIDE * SIDE);
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        sum += (counts[i] - expected) * (counts[i] - expected) / expected;
    return sum;
}

TEST(neighbouring_seeds_ticks_draws_and_ids_are_unrelated)
{
    /* 255 degrees of freedom: a mean of 255, and four and a half deviations either way. */
    for (int moving = 0; moving < 4; moving++)
        for (int differing = 0; differing < 4; differing++)
            assert_near(unevenness(moving, differing), 255, 102);
}

TEST(floats_print_short_and_read_back)
{
    assert_string_equal(text_float(0.2F).chars, "0.2");
    assert_string_equal(text_float(16777216).chars, "16777216");
    assert_string_equal(text_float(0.391875F).chars, "0.391875");
    for (uint32_t i = 0; i < 5000; i++) {
        const float value = dice_spread(dice_for(1, 2, 3, 4), i, 200);
        assert_true((float)strtod(text_float(value).chars, NULL) == value);
    }
    assert_string_equal(text_count(2000000).chars, "2,000,000");
    assert_string_equal(text_count(999).chars, "999");
}

TEST(numbers_must_be_whole_strings)
{
    int a, b;
    uint64_t big;
    double real;
    assert_true(parse_pair("12,-7", ",", &a, &b) && a == 12 && b == -7);
    assert_false(parse_pair("12,", ",", &a, &b) || parse_pair("12", ",", &a, &b) ||
                 parse_pair("1,2,3", ",", &a, &b));
    assert_false(parse_int("", 0, 9, &a) || parse_int("10", 0, 9, &a) || parse_int("1x", 0, 9, &a));
    assert_false(parse_uint64("-1", 10, &big) || parse_uint64("18446744073709551616", 10, &big));
    assert_false(parse_double("nan", &real) || parse_double("inf", &real) ||
                 parse_double("1,5", &real));
}

TEST(control_codes_never_get_printed)
{
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    char *output = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&output, &size);
    print_safely(stream, "a\033[2J\a\n\xc2\x9b\xff\xc3\xa9");
    print_shell_word(stream, "it's $x");
    fclose(stream);
    assert_string_equal(output, "a?[2J????\xc3\xa9 'it'\\''s $x'");
    free(output);
}

/* Has bash read a printed word, and checks that it gets the word back. */
static void check_shell_reads(void (*print)(FILE *, const char *), const char *word,
                              const char *expected)
{
    char command[32768], got[8192] = "";
    FILE *stream = fmemopen(command, sizeof command, "w");
    fputs("printf %s", stream);
    print(stream, word);
    fclose(stream);
    for (const char *at = command; *at; at++)
        assert_true((unsigned char)*at >= ' ' && *at != 0x7f &&
                    (MB_CUR_MAX > 1 || (unsigned char)*at < 0x80));
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const pid_t shell = fork();
    if (shell == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execlp("bash", "bash", "-c", command, (char *)NULL);
        _exit(127);
    }
    close(ends[1]);
    stream = fdopen(ends[0], "r");
    got[fread(got, 1, sizeof got - 1, stream)] = '\0';
    fclose(stream);
    waitpid(shell, NULL, 0);
    assert_string_equal(got, expected);
}

TEST(a_shell_reads_back_any_word_in_any_locale)
{
    char every_byte[4000] = "";
    for (int i = 0; i < COUNT_OF(every_byte) - 1; i++)
        every_byte[i] = (char)(1 + i % 255);
    const char *const words[] = {"niv\xc3\xa5 ett.map", "it's \\n\t7?", "why? $HOME", every_byte};
    static const char *const locales[] = {"C", "C.UTF-8"};
    for (int l = 0; l < COUNT_OF(locales); l++) {
        assert_non_null(setlocale(LC_CTYPE, locales[l]));
        for (int i = 0; i < COUNT_OF(words); i++)
            check_shell_reads(print_shell_word, words[i], words[i]);
        check_shell_reads(print_shell_path, every_byte, every_byte);
        check_shell_reads(print_shell_path, "-\xc3\xa5 b", "./-\xc3\xa5 b");
    }
}

#define BYTES(literal) literal, sizeof(literal) - 1

TEST(what_is_not_text_is_refused_with_its_line_and_cause)
{
    static const struct {
        const char *bytes;
        size_t size;
        const char *message;
    } cases[] = {
        {BYTES("one\r\ntwo\r\n\0\0\0\0"), "f:3: a NUL byte"},
        {BYTES("one\rtw\0o\n\xff"), "f:2: a NUL byte"},
        {BYTES("\0\0\0\0\0"), "f:1: a NUL byte"},
        {BYTES("\xc3\xa5\n\n; niv\xe5 ett\n\0"), "f:3: the byte 0xE5 is not UTF-8"},
        {BYTES("##\n\xe2\x96"), "f:2: the byte 0xE2 is not UTF-8"},
        {BYTES("\xff\xfe#\0.\0"), "f: this is UTF-16"},
        {BYTES("\xfe\xff\0#\0."), "f: this is UTF-16"},
        {BYTES("#\0.\0\n\0"), "f: this is UTF-16"},
        {BYTES("\0#\0.\0\n"), "f: this is UTF-16"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct lines lines;
        struct text error;
        assert_false(lines_from_memory(&lines, "f", cases[i].bytes, cases[i].size, &error));
        assert_contains(error.chars, cases[i].message);
    }
}

TEST(any_line_ending_gives_the_same_lines)
{
    static const char *const files[] = {"a\nb\n\nc", "a\r\nb\r\n\r\nc\r\n",
                                        "\357\273\277a\rb\r\rc\r", "a\r\r\nb\r\r\n\r\r\nc"};
    for (int i = 0; i < COUNT_OF(files); i++) {
        struct lines lines;
        struct text error;
        require(lines_from_memory(&lines, "f", files[i], strlen(files[i]), &error) &&
                    lines.count == 4,
                "file %d", i);
        assert_string_equal(
            text_of("%s|%s|%s|%s", lines.line[0], lines.line[1], lines.line[2], lines.line[3])
                .chars,
            "a|b||c");
        lines_free(&lines);
    }
}

static void count_range(void *counts, int first, int end)
{
    for (int i = first; i < end; i++)
        ((int *)counts)[i]++;
}

TEST(the_pool_covers_each_item_once_and_starts_threads_late)
{
    int counts[1001] = {0};
    pool_set_threads(4);
    pool_for(COUNT_OF(counts), 600, count_range, counts);
    assert_int_equal(pool_started(), 0);
    for (int i = 0; i < 99; i++)
        pool_for(COUNT_OF(counts), 7, count_range, counts);
    assert_int_equal(pool_started(), 3);
    for (int i = 0; i < COUNT_OF(counts); i++)
        assert_int_equal(counts[i], 100);
}

RUN_TESTS(CASE(sine_and_cosine_match_libm), CASE(the_compass_points_are_exact),
          CASE(angle_of_matches_libm), CASE(neighbouring_seeds_ticks_draws_and_ids_are_unrelated),
          CASE(floats_print_short_and_read_back), CASE(numbers_must_be_whole_strings),
          CASE(control_codes_never_get_printed), CASE(a_shell_reads_back_any_word_in_any_locale),
          CASE(what_is_not_text_is_refused_with_its_line_and_cause),
          CASE(any_line_ending_gives_the_same_lines),
          CASE(the_pool_covers_each_item_once_and_starts_threads_late))
