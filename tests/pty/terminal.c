/* The real program on a pty: every way in and out, odd terminals, and a slow link. */
#include "harness.h"
#include "link.h"

#include "base/numbers.h"
#include "base/text.h"

#include <signal.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

static struct link pty;

#define START(options, ...)                                                                        \
    link_open(&pty, options, (const char *[]){getenv("SCURRY"), "--seed", "1", __VA_ARGS__, NULL})
#define WITH(...) ((struct link_options){__VA_ARGS__})
#define AWAIT(text) require(link_await(&pty, text), "no '%s' came", text)

/* No answer is still on its way, or waiting to be read. */
static void check_nothing_is_left_for_the_shell(void)
{
    struct termios raw = {.c_cflag = CREAD | CS8};
    int waiting = -1;
    tcsetattr(pty.slave, TCSANOW, &raw);
    ioctl(pty.slave, FIONREAD, &waiting);
    assert_true(waiting == 0 && pty.up.arrived == pty.up.size);
}

static void check_restored(void)
{
    static const char *const pairs[][2] = {{"\033[?1049h", "\033[?1049l"},
                                           {"\033[?25l", "\033[?25h"},
                                           {"\033[?1002h", "\033[?1002l"},
                                           {"\033[?2004h", "\033[?2004l"}};
    require(link_await_end(&pty), "it did not end");
    for (int i = 0; i < COUNT_OF(pairs); i++)
        for (const char *on = pty.down.bytes; (on = strstr(on, pairs[i][0])); on++)
            require(strstr(on, pairs[i][1]), "mode %s was left on", pairs[i][0] + 1);
    struct termios mode;
    tcgetattr(pty.slave, &mode);
    assert_true(mode.c_lflag == pty.mode_before.c_lflag &&
                mode.c_iflag == pty.mode_before.c_iflag && mode.c_oflag == pty.mode_before.c_oflag);
}

static void check_exit(int code)
{
    check_restored();
    assert_true(WIFEXITED(pty.status));
    assert_int_equal(WEXITSTATUS(pty.status), code);
}

static void quit(void)
{
    link_send(&pty, "q");
    check_exit(0);
}

/* Has the whole screen sent again, as a change alone may be one digit. */
static void await_on_screen(const char *keys, const char *text)
{
    link_send(&pty, text_of("%s\f", keys).chars);
    AWAIT(text);
}

TEST(every_signal_restores_the_terminal)
{
    static const int signals[] = {SIGINT,  SIGTERM, SIGQUIT, SIGHUP,  SIGUSR1, SIGUSR2,
                                  SIGALRM, SIGXCPU, SIGPIPE, SIGSEGV, SIGABRT};
    for (int i = 0; i < COUNT_OF(signals); i++) {
        START(WITH(.environment = {"ASAN_OPTIONS=handle_segv=0"}), "glow");
        assert_true(link_await_frames(&pty, 2));
        if (signals[i] == SIGINT)
            link_send(&pty, "\003");
        else
            kill(pty.pid, signals[i]);
        check_restored();
        assert_true(WIFSIGNALED(pty.status) && WTERMSIG(pty.status) == signals[i]);
        link_close(&pty);
    }
}

TEST(a_dropped_link_ends_it_and_keeps_the_edits)
{
    for (int under_su = 0; under_su < 2; under_su++) {
        START(WITH(.no_hang_up_signal = under_su), "--paused");
        AWAIT("PAUSED");
        link_send(&pty, "a");
        AWAIT("Added");
        link_hang_up(&pty);
        require(link_await_end(&pty), "it did not end");
        link_close(&pty);

        START(WITH(.columns = 300), "--paused");
        AWAIT("Unsaved edits from last time are in");
        AWAIT("/scurry/chase-");
        quit();
        link_close(&pty);
    }
}

TEST(a_dumb_terminal_is_refused)
{
    START(WITH(.environment = {"TERM=dumb"}), "chase");
    AWAIT("cannot move its cursor; set TERM=xterm, or use 'scurry run'");
    check_exit(2);
    link_close(&pty);
}

TEST(odd_terminals_and_locales_get_what_they_can_show)
{
    static const struct {
        const char *setting, *option, *wanted, *unwanted;
    } cases[] = {
        {"TERM=xterm-nowhere", "glow", "48;5;233", "\033(0"},
        {"LC_ALL=C", "chase", "################", "\033]"},
        {"TERM=xterm", "chase", "\033[33m", "\033[40m"},
        {"COLORTERM=truecolor", "glow", "48;2;10;13;23", "48;5;233"},
        {"COLORTERM=rxvt", "glow", "48;5;233", "48;2;"},
        {"TERM=xterm", "--colors=true", "48;2;10;13;23", "48;5;233"},
        {"TERM=vt100", "--colors=256", "48;5;233", "48;2;"},
        {"COLORTERM=24bit", "--colors=256", "48;5;233", "48;2;"},
        {"COLORTERM=24bit", "--colors=8", "\033[34m", "48;"},
        {"NO_COLOR=1", "--colors=256", "48;5;233", "48;2;"},
        {"TERM=vt100", "glow", "7m", "\033[33m"},
        {"NO_COLOR=1", "glow", "7m", "38;5"},
        {"TERM=xterm-256color", "--no-color", "7m", "48;5"},
        {"TERM=xterm-256color", "--no-mouse", "38;5", "\033[?100"},
        {"LC_ALL=xx_XX.UTF-8", "--unicode", "needs a UTF-8 locale", "\xe2"},
        {"LC_ALL=C", "--unicode", "needs a UTF-8 locale", "\xe2"},
        {"LC_ALL=C.UTF-8", "wander", "38;5", "\xe2"},
        {"LC_ALL=C.UTF-8", "--unicode", "\xe2\xa0", "\033(0"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        START(WITH(.environment = {cases[i].setting}), cases[i].option, "--paused");
        AWAIT("PAUSED");
        AWAIT("\033[5n");
        link_send(&pty, ">");
        AWAIT("\033[5n");
        quit();
        assert_contains(pty.down.bytes, cases[i].wanted);
        assert_lacks(strstr(pty.down.bytes, "\033[5n"), cases[i].unwanted); /* after the query */
        for (const char *at = pty.down.bytes; (at = strstr(at, "\033[")); at++)
            require(at[2 + strspn(at + 2, "0123456789")] != 'b', "REP was sent to %s",
                    cases[i].setting);
        link_close(&pty);
    }
}

#define HAS_24_BIT "\033P1$r0;48:2::1:2:3m\033\\"

TEST(the_terminal_is_asked_about_24_bit_colour_while_the_first_frame_shows)
{
    const char *const names[] = {"TERM=xterm-256color", "TERM=xterm"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        START(WITH(.colour_reply = HAS_24_BIT, .environment = {names[i]}), "glow");
        AWAIT("quit");
        AWAIT("48;2;10;13;23");
        quit();
        assert_lacks(strstr(pty.down.bytes, "\033[?1049h") + 1, "\033[?1049h");
        link_close(&pty);
    }
}

TEST(it_is_not_asked_when_the_user_has_chosen_or_under_gnu_screen)
{
    static const char *const cases[][2] = {{"TERM=xterm-256color", "--colors=256"},
                                           {"NO_COLOR=1", "glow"},
                                           {"STY=1.pts-0", "glow"},
                                           {"TERM=screen-256color", "glow"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        START(WITH(.environment = {cases[i][0]}), cases[i][1]);
        AWAIT("quit");
        quit();
        assert_lacks(pty.down.bytes, "\033P");
        link_close(&pty);
    }
}

TEST(a_reply_that_is_still_on_its_way_never_reaches_the_shell)
{
    START(WITH(.round_trip = 0.2, .colour_reply = HAS_24_BIT), "glow");
    while (pty.down.size == 0)
        link_pump(&pty);
    quit();
    assert_contains(pty.up.bytes, "q" HAS_24_BIT);
    check_nothing_is_left_for_the_shell();
    link_close(&pty);
}

TEST(it_follows_the_window_through_any_size)
{
    static const int sizes[][2] = {{1, 1}, {80, 2}, {0, 0}, {500, 200}};
    for (int last = 0; last < COUNT_OF(sizes); last++) {
        START(WITH(.environment = {"LINES=10", "COLUMNS=20"}), "all", "--paused");
        AWAIT("quit");
        for (int i = 0; i <= 2 * COUNT_OF(sizes) + last; i++) {
            link_resize(&pty, sizes[i % COUNT_OF(sizes)][0], sizes[i % COUNT_OF(sizes)][1]);
            link_pump(&pty);
        }
        AWAIT(last == 3 ? "\033[200" : "\033[2J");
        quit();
        link_close(&pty);
    }
}

TEST(the_mouse_acts_on_the_press_even_far_to_the_right)
{
    START(WITH(.columns = 320, .rows = 24), "town", "--paused", "--target", "80,0");
    AWAIT("PAUSED");
    await_on_screen("\033[<0;301;3M", "150,1 ");
    await_on_screen("\033[<32;5;4M", "2,2 ");
    link_send(&pty, " ");
    assert_true(link_await_frames(&pty, 5)); /* with the button still down */
    quit();
    link_close(&pty);
}

TEST(arrows_work_both_ways_and_junk_does_nothing)
{
    START(WITH(0), "--paused", "--target", "20,9");
    AWAIT("PAUSED");
    await_on_screen("\033[C\033OC\033[1;2B\033[5;9q\033Oq\033[200~qqq www\033[201~\xff\x80",
                    "22,14 ");
    await_on_screen("\033\033[C", "23,14 ");
    quit();
    link_close(&pty);
}

TEST(a_held_key_moves_the_target_but_not_the_clock)
{
    START(WITH(0), "town", "--paused", "--target", "1,1");
    AWAIT("PAUSED");
    const int before = pty.frames;
    struct text held = {0};
    for (int i = 0; i < 150; i++)
        text_add(&held, "\033[C");
    await_on_screen(held.chars, "151,1 ");
    assert_in_range(pty.frames - before, 0, 5);
    await_on_screen("", "m0  ");
    quit();
    link_close(&pty);
}

TEST(nothing_is_cleared_while_running_or_written_without_a_change)
{
    START(WITH(0), "all");
    AWAIT("quit");
    const int settled = pty.mark;
    assert_true(link_await_frames(&pty, 10));
    assert_lacks(pty.down.bytes + settled, "\033[2J");
    link_send(&pty, " ");
    AWAIT("PAUSED");
    AWAIT("\033[5n");
    const int paused = pty.mark;
    link_send(&pty, "yyy");
    link_run(&pty, 0.1); /* only gives a fault room to show */
    quit();
    assert_lacks(pty.down.bytes + paused, "\033[5n");
    link_close(&pty);
}

TEST(the_bell_rings_only_when_asked)
{
    START(WITH(0), "ecosystem", "--bell");
    link_send(&pty, "+++");
    AWAIT("\a");
    quit();
    link_close(&pty);
    START(WITH(0), "ecosystem");
    link_send(&pty, "++++++");
    assert_true(link_await_frames(&pty, 15));
    quit();
    assert_lacks(pty.down.bytes, "\a");
    link_close(&pty);
}

TEST(behind_a_slow_link_frames_are_dropped_and_keys_are_not)
{
    START(WITH(.rate = 16000, .round_trip = 0.05), "all", "--target", "20,9");
    AWAIT("frames held back");
    const int before = pty.frames;
    link_send(&pty, "llllllll ");
    AWAIT("PAUSED");
    assert_in_range(pty.frames - before, 0, 4);
    await_on_screen("", "28,9 ");
    link_send(&pty, " ");
    assert_true(link_await_frames(&pty, 3));
    quit();

    check_nothing_is_left_for_the_shell();
    link_close(&pty);
}

TEST(a_silent_terminal_over_ssh_is_held_back_too)
{
    START(WITH(.rate = 16000, .round_trip = 0.05, .silent = true,
               .environment = {"SSH_TTY=/dev/pts/0"}),
          "all");
    AWAIT("cap 12 kB/s");
    quit();
    assert_in_range(pty.most_waiting, 0, 12000);
    link_close(&pty);
}

RUN_TESTS(CASE(every_signal_restores_the_terminal),
          CASE(a_dropped_link_ends_it_and_keeps_the_edits), CASE(a_dumb_terminal_is_refused),
          CASE(odd_terminals_and_locales_get_what_they_can_show),
          CASE(the_terminal_is_asked_about_24_bit_colour_while_the_first_frame_shows),
          CASE(it_is_not_asked_when_the_user_has_chosen_or_under_gnu_screen),
          CASE(a_reply_that_is_still_on_its_way_never_reaches_the_shell),
          CASE(it_follows_the_window_through_any_size),
          CASE(the_mouse_acts_on_the_press_even_far_to_the_right),
          CASE(arrows_work_both_ways_and_junk_does_nothing),
          CASE(a_held_key_moves_the_target_but_not_the_clock),
          CASE(nothing_is_cleared_while_running_or_written_without_a_change),
          CASE(the_bell_rings_only_when_asked),
          CASE(behind_a_slow_link_frames_are_dropped_and_keys_are_not),
          CASE(a_silent_terminal_over_ssh_is_held_back_too))
