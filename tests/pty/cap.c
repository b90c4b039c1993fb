/* The cap on bytes: when it comes by itself, how it is changed, and what it sheds. */
#include "harness.h"
#include "link.h"

#include "base/numbers.h"
#include "base/text.h"

#include <unistd.h>

static struct link pty;

#define AWAIT(text) require(link_await(&pty, text), "no '%s' came", text)
#define SSH "SSH_CONNECTION=client 1 server 22"
#define SCREEN "STY=1.pts-0"

TEST(only_a_multiplexer_over_ssh_is_capped_unasked)
{
    static const struct {
        const char *first, *second, *option, *badge;
    } cases[] = {
        {SSH, "TMUX=/dev/null,1,0", NULL, "cap 10 kB/s (b)"},
        {"SSH_TTY=/dev/pts/0", SCREEN, NULL, "cap 10 kB/s (b)"},
        {SSH, SCREEN, "--bandwidth=22.5", "cap 22.5 kB/s (b)"},
        {SSH, SCREEN, "--bandwidth=off", NULL},
        {SSH, "TERM=screen-256color", NULL, NULL},
        {SCREEN, NULL, NULL, NULL},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        link_open(&pty, (struct link_options){.environment = {cases[i].first, cases[i].second}},
                  (const char *[]){getenv("SCURRY"), "--paused", cases[i].option, NULL});
        AWAIT("quit");
        if (cases[i].badge)
            assert_contains(pty.down.bytes, cases[i].badge);
        else
            assert_lacks(pty.down.bytes, "kB/s");
        link_close(&pty);
    }
}

TEST(tmux_is_asked_about_a_client_that_the_pane_does_not_know_of)
{
    const struct text socket = text_of("%s/cap.socket", getenv("HOME"));
    for (int remote = 0; remote < 2; remote++) {
        const struct text path = text_of("%s%d", socket.chars, remote);
        link_open(&pty, (struct link_options){.environment = {remote ? SSH : NULL}},
                  (const char *[]){"tmux", "-S", path.chars, "-f", "/dev/null", "new-session", "sh",
                                   "-c", "unset SSH_CONNECTION; exec \"$SCURRY\" --paused", ";",
                                   "set", "destroy-unattached", "on", NULL});
        AWAIT("quit");
        assert_int_equal(strstr(pty.down.bytes, "cap 10 kB/s") != NULL, remote);
        link_close(&pty);
        unlink(path.chars);
    }
}

TEST(b_raises_the_cap_lifts_it_and_comes_round_to_the_users_own)
{
    static const char *const steps[][2] = {{"b\f", "cap 10 kB/s"},
                                           {"b\f", "cap 40 kB/s"},
                                           {"b", "No cap"},
                                           {"b\f", "cap 5 kB/s"},
                                           {"b\f", "cap 7 kB/s"}};
    link_open(&pty, (struct link_options){.rows = 8},
              (const char *[]){getenv("SCURRY"), "--paused", "--bandwidth=7", NULL});
    AWAIT("cap 7 kB/s");
    for (int i = 0; i < COUNT_OF(steps); i++) {
        link_send(&pty, steps[i][0]);
        AWAIT(steps[i][1]);
    }
    link_close(&pty);
}

TEST(shades_of_light_go_under_a_cap_and_return_when_it_is_lifted)
{
    static const char faintest_light[] = "38;5;23m";
    link_open(&pty, (struct link_options){.environment = {SSH, SCREEN}},
              (const char *[]){getenv("SCURRY"), "glow", "--seed", "1", NULL});
    AWAIT(faintest_light);
    AWAIT("less detail");
    const int shed = pty.mark;
    assert_true(link_await_frames(&pty, 3));
    assert_lacks(pty.down.bytes + shed, faintest_light);
    link_send(&pty, "bb");
    AWAIT("No cap");
    AWAIT(faintest_light);
    link_close(&pty);
}

RUN_TESTS(CASE(only_a_multiplexer_over_ssh_is_capped_unasked),
          CASE(tmux_is_asked_about_a_client_that_the_pane_does_not_know_of),
          CASE(b_raises_the_cap_lifts_it_and_comes_round_to_the_users_own),
          CASE(shades_of_light_go_under_a_cap_and_return_when_it_is_lifted))
