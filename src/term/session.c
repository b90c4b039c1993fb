#include "term/session.h"

#include "base/text.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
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

/* The start of what a command of tmux prints; empty if that takes more than a moment. */
static struct text ask_tmux(const char *command, const char *first, const char *second)
{
    enum { PATIENCE_MILLISECONDS = 150 };
    struct text answer = {0};
    int ends[2];
    if (!is_set("TMUX") || pipe(ends) != 0)
        return answer;
    const pid_t child = fork();
    if (child == 0) {
        const int nothing = open("/dev/null", O_RDWR);
        dup2(nothing, STDIN_FILENO);
        dup2(ends[1], STDOUT_FILENO);
        dup2(nothing, STDERR_FILENO);
        execlp("tmux", "tmux", command, first, second, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    if (poll(&(struct pollfd){.fd = ends[0], .events = POLLIN}, 1, PATIENCE_MILLISECONDS) != 1 ||
        read(ends[0], answer.chars, sizeof answer.chars - 1) < 0)
        answer.chars[0] = '\0';
    if (child > 0) {
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
    }
    close(ends[0]);
    return answer;
}

/* A pane keeps the variables that it began with, but tmux knows those of the latest client. */
static bool tmux_client_is_remote(void)
{
    return strchr(ask_tmux("show-environment", "SSH_CONNECTION", NULL).chars, '=') != NULL;
}

bool session_is_remote(void)
{
    return is_set("SSH_CONNECTION") || is_set("SSH_CLIENT") || is_set("SSH_TTY") ||
           tmux_client_is_remote();
}

bool session_tmux_colours(bool *has_true_colour)
{
    const struct text features = ask_tmux("display-message", "-p", "#{client_termfeatures}");
    *has_true_colour = has_word(features.chars, "RGB");
    return strcspn(features.chars, "\n") > 0;
}
