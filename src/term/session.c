#include "term/session.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static bool is_set(const char *name)
{
    const char *value = getenv(name);
    return value && *value;
}

bool session_is_multiplexed(void)
{
    return is_set("TMUX") || is_set("STY");
}

/* A pane keeps the variables that it began with, but tmux knows those of the latest client. */
static bool tmux_client_is_remote(void)
{
    enum { PATIENCE_MILLISECONDS = 150 };
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    const pid_t child = fork();
    if (child == 0) {
        const int nothing = open("/dev/null", O_RDWR);
        dup2(nothing, STDIN_FILENO);
        dup2(ends[1], STDOUT_FILENO);
        dup2(nothing, STDERR_FILENO);
        execlp("tmux", "tmux", "show-environment", "SSH_CONNECTION", (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    char first = '-'; /* which marks a variable that the client lacks */
    const bool answered =
        poll(&(struct pollfd){.fd = ends[0], .events = POLLIN}, 1, PATIENCE_MILLISECONDS) == 1 &&
        read(ends[0], &first, 1) == 1;
    if (child > 0) {
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
    }
    close(ends[0]);
    return answered && first != '-';
}

bool session_is_remote(void)
{
    return is_set("SSH_CONNECTION") || is_set("SSH_CLIENT") || is_set("SSH_TTY") ||
           (is_set("TMUX") && tmux_client_is_remote());
}
