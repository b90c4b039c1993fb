/* Decoding keys, pacing frames and shortening them, on made-up bytes and a made-up clock. */
#include "harness.h"

#include "base/numbers.h"
#include "base/text.h"
#include "live/tempo.h"
#include "term/changes.h"
#include "term/detail.h"
#include "term/keys.h"
#include "term/output_filter.h"
#include "term/pacer.h"

/* | is a short pause, and a first ^ the colour query. Keys come out as themselves, or <code>. */
static struct text decode(const char *input)
{
    struct decoder decoder = {0};
    struct text output = {0};
    if (*input == '^')
        decoder_expect_replies(&decoder, 1);
    input += *input == '^';
    for (double now = 1; *input; input++) {
        struct key keys[MOST_KEYS_AT_ONCE];
        now += *input == '|' ? 0.1 : 0;
        const int count = *input == '|' ? decoder_expire(&decoder, now, keys)
                                        : decoder_feed(&decoder, (unsigned char)*input, now, keys);
        for (const struct key *key = keys; key < keys + count; key++) {
            if (key->code == MOUSE_PRESS)
                text_add(&output, "<%d,%d>", key->column, key->row);
            else if (key->code >= ARROW_EAST)
                text_add(&output, "<%c>", "eswnESWNt?+-!hzdC"[key->code - ARROW_EAST]);
            else
                text_add(&output, key->pasted ? "(%c)" : "%c", key->code);
        }
    }
    return output;
}

TEST(sequences_become_keys_or_are_swallowed_whole)
{
    static const char *const cases[][2] = {
        {"\033[A\033OA\033[1;2C\033[d\033[Z", "<n><n><E><W><t>"},
        {"a\033[99;1q\033[?1;2$y\033OP\033[[A\033[3$\033(Bb", "ab"},
        {"\033]11;rgb:qq\a\033Pq\033\\x", "x"},
        {"\033[<0;300;5M\033[<0;300;5m\033[<32;2;2M\033[<2;1;1M", "<299,4><1,1>"},
        {"\033[<64;1;1M\033[<65;1;1M\033[M q!", "<+><-><80,0>"},
        {"\033[200~q\033[0n\033[201~q", "(q)<!>q"},
        {"\033|q", "\033q"},
        {"\033\033[0n", "\033<!>"},
        {"\033[|0|n\033|[0n", "<!>\033<!>"},
        {"\033]1|||||||||||q", "q"},
        {"\033O|A\033[||A\033|O|P\033]11;|rgb:q\033|\\x", "<n>\033[<n>\033x"},
        {"\033P1$r0m\033\\\033_Gi=1;OK\033\\\033]0;cut\033[Ax", "<n>x"},
        {"\033[H\033OH\033[1~\033[7~\033[1;5H", "<h><h><h><h><h>"},
        {"\033[F\033OF\033[4~\033[8~\033[1;2F", "<z><z><z><z><z>"},
        {"\033[3~\033[3;5~\033[2~\033[13~\033[17~\033[34~", "<d><d>"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(decode(cases[i][0]).chars, cases[i][1]);
}

TEST(only_a_reply_that_repeats_the_colour_is_a_yes_and_none_is_a_key)
{
    static const char *const cases[][2] = {
        {"^\033P1$r0;48:2::1:2:3m\033\\", "<C>"},
        {"^\033P1$r48;2;1;2;3m\033\\q", "<C>q"},
        {"^\033P1$r0;48:5:16m\033\\\033P0+r524742\033\\\033P0$r\033\\", ""},
        {"\033|P1$r48:2:1:2:3m\033|\\q", "\033<C>q"}, /* long after it was due */
        {"^\033P1+r524742=38\033\\", "<C>"},
        {"^\033P1+r524742=2D31\033\\", ""},
        {"^\033|P|1$r48:2:1|||||||||||:2:3m\033|\\\033[0n\033|", "<C><!>\033"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(decode(cases[i][0]).chars, cases[i][1]);
}

TEST(esc_and_any_key_in_one_read_are_two_keys_and_spare_the_next)
{
    for (int key = '\t'; key < KEY_ERASE; key++) {
        if (key == '\n' || key == '|')
            continue;
        assert_string_equal(decode(text_of("\033%c||", key).chars).chars,
                            text_of("\033%c", key).chars);
        assert_string_equal(decode(text_of("\033%c|q", key).chars).chars,
                            text_of("\033%cq", key).chars);
        assert_string_equal(decode(text_of("\033|%c|q", key).chars).chars,
                            text_of("\033%cq", key).chars);
        assert_string_equal(decode(text_of("\033%c\033[0n", key).chars).chars,
                            text_of("\033%c<!>", key).chars);
    }
    assert_string_equal(decode("\033[1;\rq").chars, "\rq");
}

/* Runs for a time with frames of the given size at each level. Returns how often that changed. */
static int choose(struct detail_chooser *chooser, const size_t *sizes, double cap, int from, int to)
{
    int changes = 0;
    for (int frame = 20 * from; frame < 20 * to; frame++) {
        const enum detail before = chooser->detail;
        detail_note_frame(chooser, sizes[before], cap, 30, frame / 20.0);
        changes += chooser->detail != before;
    }
    return changes;
}

TEST(detail_is_shed_just_far_enough_and_comes_back_without_flicker)
{
    static const size_t busy[] = {2400, 1200, 500, 200}, quiet[] = {100, 80, 60, 40};
    struct detail_chooser chooser = {0};
    assert_int_equal(choose(&chooser, busy, 10000, 0, 120), 2);
    assert_int_equal(chooser.detail, DETAIL_NO_TRAILS);
    choose(&chooser, quiet, 10000, 120, 122);
    assert_int_equal(chooser.detail, DETAIL_FULL);
    detail_note_frame(&chooser, 50000, 10000, 30, 122);
    assert_int_equal(choose(&chooser, quiet, 10000, 122, 124), 0);
    choose(&chooser, busy, 1000, 124, 126);
    assert_int_equal(chooser.detail, DETAIL_AGENTS);
    assert_int_equal(choose(&chooser, busy, HUGE_VAL, 126, 128), 1);
    assert_int_equal(chooser.detail, DETAIL_FULL);
}

struct trial {
    double rate, round_trip;
    size_t frame;
    bool silent;
    int frames;         /* out: in the last ten seconds */
    double worst_queue; /* out: the longest that a frame waited behind others then */
    bool holding;
};

static struct trial try_link(struct pacer pacer, struct trial trial)
{
    double answers[4096], busy_until = 0;
    int asked = 0, answered = 0;
    for (int millisecond = 0; millisecond < 15000; millisecond++) {
        const double now = millisecond / 1000.0;
        for (; !trial.silent && answered < asked && answers[answered] <= now; answered++)
            pacer_answer(&pacer, now);
        trial.holding = pacer_holding(&pacer, now);
        if (pacer_next(&pacer, now) > now) {
            pacer_wait(&pacer, now);
            continue;
        }
        const struct asking asking = pacer_send(&pacer, trial.frame, now);
        busy_until = fmax(busy_until, now);
        trial.frames += now >= 5;
        trial.worst_queue = now >= 5 ? fmax(trial.worst_queue, busy_until - now) : 0;
        if (asking.before)
            answers[asked++] = busy_until + trial.round_trip;
        busy_until += (double)trial.frame / trial.rate;
        if (asking.after)
            answers[asked++] = busy_until + trial.round_trip;
    }
    return trial;
}

TEST(a_long_fast_link_gets_every_frame)
{
    const struct trial trial =
        try_link(pacer_make(30, 0, true), (struct trial){1e7, 0.1, .frame = 2000});
    assert_in_range(trial.frames, 299, 301);
    assert_false(trial.holding);
}

TEST(a_slow_link_is_used_but_never_queued_on)
{
    for (size_t frame = 600; frame < 10000; frame *= 2) {
        const struct trial trial =
            try_link(pacer_make(30, 0, true), (struct trial){16000, 0.05, .frame = frame});
        assert_true(trial.worst_queue < 0.1);
        assert_true((double)trial.frames * (double)frame / 10 > 6000);
    }
    assert_true(
        try_link(pacer_make(30, 0, true), (struct trial){16000, 0.05, .frame = 2000}).holding);
}

TEST(a_silent_terminal_is_capped_only_over_ssh)
{
    const struct trial silent = {16000, 0.05, 2000, .silent = true};
    assert_in_range(try_link(pacer_make(30, 0, true), silent).frames, 58, 61);
    assert_in_range(try_link(pacer_make(30, 0, false), silent).frames, 299, 301);
    assert_in_range(try_link(pacer_make(30, HUGE_VAL, true), silent).frames, 299, 301);
}

TEST(the_users_caps_hold)
{
    const struct trial fast = {1e7, 0.001, .frame = 1000};
    assert_in_range(try_link(pacer_make(5, 0, false), fast).frames, 49, 51);
    assert_in_range(try_link(pacer_make(30, 4000, false), fast).frames, 38, 40);
}

TEST(a_lost_answer_does_not_freeze_the_screen)
{
    struct pacer pacer = pacer_make(30, 0, false);
    pacer_send(&pacer, 100, 0);
    pacer_answer(&pacer, 0.01);
    assert_near(pacer_next(&pacer, 1), 5, 0.01);
    assert_true(pacer_send(&pacer, 100, 5).after);
    assert_true(pacer_next(&pacer, 5) < 5.1);
}

static int ticks_due(struct tempo *tempo, double now)
{
    tempo_advance(tempo, now);
    const int ticks = tempo_owed(tempo);
    tempo_pay(tempo, ticks);
    return ticks;
}

TEST(ticks_follow_real_time_and_a_shortfall_shows)
{
    struct tempo tempo = {.doublings = 1};
    tempo_restart(&tempo, 0);
    int ticks = 0;
    for (int frame = 1; frame <= 70; frame++)
        ticks += ticks_due(&tempo, frame / 7.0);
    assert_int_equal(ticks, 1200);
    assert_true(tempo.real_speed == 0);
    for (int frame = 1; frame <= 90; frame++) {
        tempo_advance(&tempo, 10 + frame / 30.0);
        tempo_pay(&tempo, 1);
    }
    assert_near(tempo.real_speed, 0.5, 0.02);
}

TEST(time_away_brings_no_burst_of_ticks)
{
    struct tempo tempo = {0};
    tempo_restart(&tempo, 0);
    assert_int_equal(ticks_due(&tempo, 0.1), 6);
    assert_int_equal(ticks_due(&tempo, 3600), 17);
    tempo_restart(&tempo, 7200);
    assert_int_equal(ticks_due(&tempo, 7200), 0);
}

static struct text shorten(struct output_filter *filter, const char *frame)
{
    struct text output = {0};
    FILE *stream = fmemopen(output.chars, sizeof output.chars, "w");
    output_filter_copy(filter, frame, strlen(frame), stream);
    fclose(stream);
    return output;
}

TEST(only_the_colours_that_change_are_sent)
{
    struct output_filter filter = {0};
    assert_string_equal(
        shorten(&filter, "\033[38;5;37m\033[48;5;233m.\033[39;49m\033(B\033[m").chars,
        "\033[0;38;5;37;48;5;233m.");
    assert_string_equal(
        shorten(&filter, "\033[2;3H\033(B\033[0;1m\033[38;5;51m\033[48;5;233m>").chars,
        "\033[2;3H\033[1;38;5;51m>");
    assert_string_equal(
        shorten(&filter, "\033[0m\033[38;5;9m\033[48;5;233m \033[48;5;1m\033[K").chars,
        " \033[22;38;5;9;48;5;1m\033[K");
    assert_string_equal(shorten(&filter, "\033[0m\033[4mx\033[0my").chars,
                        "\033[39;49m\033[4mx\033[0my");
    filter.unwanted = "\033]104\a";
    assert_string_equal(shorten(&filter, "\033]104\a#\033[3b.").chars, "####.");
}

TEST(grounds_go_by_numbers_and_come_out_as_colours)
{
    struct grounds grounds = {0};
    const struct style lit = {.ground = 233, .true_ground = {1, 2, 3}}, plain = {.ground = 233};
    assert_int_equal(grounds_number(&grounds, lit), 16);
    assert_int_equal(grounds_number(&grounds, plain), 17);
    assert_int_equal(grounds_number(&grounds, lit), 16);
    struct output_filter filter = {.grounds = &grounds};
    assert_string_equal(shorten(&filter, "\033[48;5;16m \033[48;5;17m ").chars,
                        "\033[0;48;2;1;2;3m \033[48;5;233m ");
    assert_string_equal(shorten(&filter, "\033[38:5:70m\033[48:5:16mx").chars,
                        "\033[38;5;70;48;2;1;2;3mx");

    for (int red = 0; red <= UINT8_MAX; red++)
        grounds_number(&grounds, (struct style){.true_ground = {(uint8_t)red, 200, 200}});
    assert_int_equal(grounds_number(&grounds, (struct style){.true_ground = {1, 2, 4}}), 16);
    int frames = 0;
    while (!grounds_renew(&grounds))
        assert_true(++frames < 1000);
    assert_true(frames > 30 && grounds.count == 0);
}

TEST(changes_go_a_colour_at_a_time)
{
    const struct spot red = {'r', {.ink = 1}}, green = {'g', {.ink = 2}}, blank = {.glyph = ' '};
    const struct spot was[] = {blank, blank, blank, blank, green, red, blank};
    const struct spot now[] = {green, red, blank, blank, green, blank, green};
    struct changes changes = {0};
    changes_list(&changes, was, now, 0, COUNT_OF(now));
    static const int order[] = {1, 0, 5, 6};
    assert_int_equal(changes.count, COUNT_OF(order));
    for (int i = 0; i < COUNT_OF(order); i++)
        assert_int_equal(changes.items[i].index, order[i]);
    free(changes.items);
}

/* Returns the time after them. */
static double cross(struct pacer *pacer, double now, int frames, double seconds_each)
{
    for (int frame = 0; frame < frames; frame++) {
        if (pacer_send(pacer, 1000, now).before)
            pacer_answer(pacer, now + 0.2);
        now += 0.2 + seconds_each;
        pacer_answer(pacer, now);
    }
    return now;
}

TEST(a_narrow_link_is_spared_but_not_a_long_one_or_a_hiccup)
{
    struct pacer pacer = pacer_make(30, 0, true);
    double now = cross(&pacer, cross(&pacer, 0, 20, 0.01), 2, 0.5);
    assert_false(pacer_strained(&pacer, now));
    now = cross(&pacer, now, 4, 0.15);
    assert_true(pacer_strained(&pacer, now + 19) && !pacer_strained(&pacer, now + 21));
    now = cross(&pacer, now + 21, 4, 0.15);
    assert_true(pacer_strained(&pacer, now + 39) && !pacer_strained(&pacer, now + 41));
    pacer_set_cap(&pacer, 10000, now);
    assert_true(pacer_strained(&pacer, now + 41));
}

TEST(larger_frames_are_tried_only_on_a_link_that_has_been_quick)
{
    struct pacer pacer = pacer_make(30, 0, true);
    double now = cross(&pacer, 0, 20, 1000.0 / 16000);
    assert_false(pacer_has_room(&pacer, now));
    now = cross(&pacer, now, 2, 0.005);
    assert_true(pacer_has_room(&pacer, now));
}

RUN_TESTS(CASE(larger_frames_are_tried_only_on_a_link_that_has_been_quick),
          CASE(only_a_reply_that_repeats_the_colour_is_a_yes_and_none_is_a_key),
          CASE(grounds_go_by_numbers_and_come_out_as_colours), CASE(changes_go_a_colour_at_a_time),
          CASE(a_narrow_link_is_spared_but_not_a_long_one_or_a_hiccup),
          CASE(sequences_become_keys_or_are_swallowed_whole),
          CASE(esc_and_any_key_in_one_read_are_two_keys_and_spare_the_next),
          CASE(detail_is_shed_just_far_enough_and_comes_back_without_flicker),
          CASE(a_long_fast_link_gets_every_frame), CASE(a_slow_link_is_used_but_never_queued_on),
          CASE(a_silent_terminal_is_capped_only_over_ssh), CASE(the_users_caps_hold),
          CASE(a_lost_answer_does_not_freeze_the_screen),
          CASE(ticks_follow_real_time_and_a_shortfall_shows),
          CASE(time_away_brings_no_burst_of_ticks), CASE(only_the_colours_that_change_are_sent))
