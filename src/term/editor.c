#include "term/editor.h"

#include "base/numbers.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

bool editor_run(const char *path, struct text *error)
{
    /* The keys that raise these are now the editor's; but its parent is suspended with it. */
    static const int lent[] = {SIGINT, SIGQUIT, SIGTSTP};
    struct sigaction ours[COUNT_OF(lent)];
    for (int i = 0; i < COUNT_OF(lent); i++)
        sigaction(lent[i],
                  &(struct sigaction){.sa_handler = lent[i] == SIGTSTP ? SIG_DFL : SIG_IGN},
                  &ours[i]);
    const char *folder = strchr("+-", *path) ? "./" : "";
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGINT, SIG_DFL);
        signal(SIGQUIT, SIG_DFL);
        signal(SIGXFSZ, SIG_DFL);
        /* The path stays an argument, and is never part of the command's text. */
        execl("/bin/sh", "sh", "-c", "eval \"exec ${VISUAL:-${EDITOR:-vi}}\"' \"$1$2\"'", "sh",
              folder, path, (char *)NULL);
        _exit(1);
    }
    int status = 1;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    for (int i = 0; i < COUNT_OF(lent); i++)
        sigaction(lent[i], &ours[i], NULL);
    return status == 0 || FAIL(error,
                               "The editor failed; name one in VISUAL or EDITOR, or save %.200s "
                               "from any other window",
                               path);
}
