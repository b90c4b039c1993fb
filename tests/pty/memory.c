/* Running out of memory in the live view. Sanitizers cannot work under such a cap. */
#include "harness.h"
#include "link.h"

#include <sys/wait.h>

TEST(it_restores_the_terminal_keeps_the_edits_and_says_so)
{
    struct link pty;
    link_open(&pty, (struct link_options){.memory_limit = 48 << 20},
              (const char *[]){getenv("SCURRY"), "chase", "--paused", "--seed", "1", "--threads",
                               "1", NULL});
    assert_true(link_await(&pty, "PAUSED"));
    link_send(&pty, "wej2000000\rr");
    assert_true(link_await(&pty, "\033[?1049l"));
    assert_true(link_await(&pty, "unsaved edits are kept in"));
    assert_true(link_await(
        &pty, "scurry: out of memory; fewer agents or a smaller map would need less\r\n"));
    assert_true(link_await_end(&pty) && WIFEXITED(pty.status) && WEXITSTATUS(pty.status) == 2);
    struct termios mode;
    tcgetattr(pty.slave, &mode);
    assert_true(mode.c_lflag == pty.mode_before.c_lflag);
    link_close(&pty);
}

RUN_TESTS(CASE(it_restores_the_terminal_keeps_the_edits_and_says_so))
