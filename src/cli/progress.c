#include "cli/progress.h"

#include "base/clock.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum { LINE_WIDTH = 60 };

struct progress progress_begin(const char *what)
{
    return (struct progress){what, clock_now(), clock_now(), .wanted = isatty(STDERR_FILENO),
                             .shares_screen = isatty(STDOUT_FILENO)};
}

bool progress_due(const struct progress *progress)
{
    const double interval = 0.25;
    return progress->wanted && clock_now() - progress->last_shown >= interval;
}

void progress_say(struct progress *progress, const char *news)
{
    char line[LINE_WIDTH + 1];
    snprintf(line, sizeof line, "%s: %s", progress->what, news);
    fprintf(stderr, "\r%-*s\r", LINE_WIDTH, line);
    progress->last_shown = clock_now();
    progress->showing = true;
}

void progress_update(struct progress *progress, double share)
{
    if (share <= 0 || !progress_due(progress))
        return;
    const long left = lround(fmin((clock_now() - progress->started) * (1 - share) / share, 1e8));
    progress_say(progress, text_of("%.0f%%, %ld:%02ld:%02ld left", floor(100 * share), left / 3600,
                                   left / 60 % 60, left % 60)
                               .chars);
}

void progress_clear(struct progress *progress)
{
    if (progress->showing)
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
    progress->showing = false;
}
