/* The table of options, as a command line meets it. */
#include "harness.h"

#include "base/numbers.h"
#include "cli/options.h"
#include "cli/request.h"

/* Never edit these: a new release adds a line. */
static const char *const released[] = {
    "seed count preset set target start threads walls level ticks every trace hash screen vary "
    "seeds shard format within all-starts fail-over paused fps bandwidth unicode no-color no-mouse "
    "bell save completion help version",
    "facing path tile rate solid player enemies layers catches against tolerance svg record "
    "summary series plot rule strict region versus goal pace hide memory play ambient colors"};

/* The error, which is empty if the words are accepted. --help lets any option pass. */
static struct text parse(const char *words)
{
    enum { MOST_WORDS = 8 };
    struct text kept[MOST_WORDS] = {{"scurry"}, {"--help"}}, error = {0};
    char *argv[MOST_WORDS + 1] = {kept[0].chars, kept[1].chars};
    int argc = 2;
    for (; *words && argc < MOST_WORDS; argc++) {
        kept[argc] = text_take(&words, " ");
        argv[argc] = kept[argc].chars;
    }
    struct request request;
    request_parse(&request, argc, argv, &error);
    request_free(&request);
    return error;
}

/* The error for a missing value, or for one that is not wanted, names the option. */
static bool means(const char *typed, const char *name)
{
    return strstr(parse(text_of("--%s", typed).chars).chars, text_of("--%s needs", name).chars) ||
           strstr(parse(text_of("--%s=1", typed).chars).chars,
                  text_of("--%s takes no", name).chars);
}

static int count_starting(const char *names, const char *prefix)
{
    int count = 0;
    while (*names)
        count += strncmp(text_take(&names, " ").chars, prefix, strlen(prefix)) == 0;
    return count;
}

TEST(every_shortening_that_a_release_took_means_what_it_did)
{
    struct text so_far = {0};
    for (int release = 0; release < COUNT_OF(released); release++) {
        text_add(&so_far, "%s ", released[release]);
        for (const char *rest = released[release]; *rest;) {
            const struct text name = text_take(&rest, " ");
            require(means(name.chars, name.chars), "--%s is gone", name.chars);
            for (int length = 1; name.chars[length]; length++) {
                const struct text typed = text_of("%.*s", length, name.chars);
                require(count_starting(so_far.chars, typed.chars) > 1 ||
                            means(typed.chars, name.chars),
                        "--%s no longer means --%s", typed.chars, name.chars);
            }
        }
    }
    assert_contains(parse("--sta").chars, "--start needs");
    assert_contains(parse("--no").chars, "could be any of --no-color, --no-mouse");
}

/* Two values that differ, of the form that --help shows. */
static const char *sample_values(const struct option_row *row)
{
    static const char *const samples[][2] = {
        {"X,Y", "1,0 0,1"},      {"DX,DY", "1,0 0,1"},      {"COLSxROWS", "9x9 8x8"},
        {"I/N", "1/2 2/2"},      {"FILE", "a.svg b.svg"},   {"text|csv", "text csv"},
        {"8|256|true", "8 256"}, {"NAME=VALUE", "a=1 b=1"}, {"NAME=VALUES", "a=1 b=1"}};
    for (int i = 0; i < COUNT_OF(samples); i++)
        if (strcmp(samples[i][0], row->value) == 0)
            return samples[i][1];
    return "1 2";
}

TEST(an_option_takes_one_value_twice_and_two_only_if_its_help_says_so)
{
    for (const struct option_row *row = option_rows; row->name; row++) {
        if (!row->value)
            continue;
        const char *name = row->name, *second = sample_values(row);
        const struct text first = text_take(&second, " ");
        assert_string_equal(
            parse(text_of("--%s %s --%s %s", name, second, name, second).chars).chars, "");
        const struct text error =
            parse(text_of("--%s %s --%s %s", name, first.chars, name, second).chars);
        if (strstr(row->help, "repeats"))
            assert_string_equal(error.chars, "");
        else
            assert_contains(error.chars, text_of("--%s is given twice", name).chars);
    }
    assert_string_equal(parse("--tile 32 --tile 32px --fail-over=5% --fail-over=5.0").chars, "");
    assert_contains(parse("-n1 --cou=2").chars, "--count is given twice");
}

RUN_TESTS(CASE(every_shortening_that_a_release_took_means_what_it_did),
          CASE(an_option_takes_one_value_twice_and_two_only_if_its_help_says_so))
