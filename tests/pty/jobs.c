/* Giving the terminal back to a shell: stopping, resuming, being killed and leaving early. */
#include "harness.h"
#include "link.h"

#include <sys/ioctl.h>

static struct link pty;

#define AWAIT(text) require(link_await(&pty, text), "no '%s' came", text)

/* With -b it tells of a job's end at once. */
static void start_shell(double round_trip, const char *command)
{
    link_open(&pty, (struct link_options){.round_trip = round_trip, .environment = {"PS1=ready> "}},
              (const char *[]){"bash", "--norc", "-b", "-i", NULL});
    AWAIT("ready> ");
    link_send(&pty, command);
}

TEST(ctrl_z_under_make_waits_for_answers_and_fg_resumes)
{
    start_shell(0.1, "MAKEFLAGS= make -f /dev/null --eval 'run: ; @$(SCURRY) wander'\r");
    assert_true(link_await_frames(&pty, 4));
    link_send(&pty, "\032");
    AWAIT("Stopped");
    const int stopped = pty.mark;
    AWAIT("ready> ");
    link_send(&pty, "fg\r");
    AWAIT("coverage");
    assert_lacks(pty.down.bytes + stopped, "0n");
    link_send(&pty, "q");
    AWAIT("ready> ");
    link_close(&pty);
}

TEST(kill_ends_a_stopped_job_and_keeps_its_edits)
{
    for (int after_bg = 0; after_bg < 2; after_bg++) {
        start_shell(0, "\"$SCURRY\" --paused\r");
        AWAIT("PAUSED");
        link_send(&pty, "a");
        AWAIT("Added");
        link_send(&pty, "\032");
        AWAIT("Stopped");
        if (after_bg) {
            link_send(&pty, "bg\r");
            AWAIT("Stopped");
        }
        link_send(&pty, "kill %1\r");
        AWAIT("edits are kept in");
        AWAIT("Terminated");
        link_close(&pty);
    }
}

TEST(kill_ends_a_job_that_began_in_the_background)
{
    start_shell(0, "\"$SCURRY\" &\r");
    AWAIT("Stopped");
    link_send(&pty, "kill %1\r");
    AWAIT("Terminated");
    assert_lacks(pty.down.bytes, "\033[?1049h");
    link_close(&pty);
}

TEST(quitting_before_the_first_answer_leaves_a_clean_prompt)
{
    link_open(&pty, (struct link_options){.round_trip = 1.5},
              (const char *[]){getenv("SCURRY"), NULL});
    link_send(&pty, "q");
    assert_true(link_await_end(&pty));
    int waiting = -1;
    tcsetattr(pty.slave, TCSANOW, &(struct termios){.c_cflag = CREAD | CS8});
    ioctl(pty.slave, FIONREAD, &waiting);
    assert_true(pty.up.size > 1 && pty.up.arrived == pty.up.size);
    assert_int_equal(waiting, 0);
    assert_lacks(pty.down.bytes, "[0n");
    link_close(&pty);
}

RUN_TESTS(CASE(ctrl_z_under_make_waits_for_answers_and_fg_resumes),
          CASE(kill_ends_a_stopped_job_and_keeps_its_edits),
          CASE(kill_ends_a_job_that_began_in_the_background),
          CASE(quitting_before_the_first_answer_leaves_a_clean_prompt))
