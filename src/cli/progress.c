#include "cli/progress.h"

#include "base/clock.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum { LINE_WIDTH = 48 };

struct progress progress_begin(const char *what)
{
    return (struct progress){what, clock_now(), clock_now(), .wanted = isatty(STDERR_FILENO),
                             .shares_screen = isatty(STDOUT_FILENO)};
}

void progress_update(struct progress *progress, double share)
{
    const double interval = 0.25, now = clock_now();
    if (!progress->wanted || share <= 0 || now - progress->last_shown < interval)
        return;
    const long left = lround(fmin((now - progress->started) * (1 - share) / share, 1e8));
    char line[2 * LINE_WIDTH];
    snprintf(line, sizeof line, "%s: %.0f%%, %ld:%02ld:%02ld left", progress->what,
             floor(100 * share), left / 3600, left / 60 % 60, left % 60);
    fprintf(stderr, "\r%-*s\r", LINE_WIDTH, line);
    progress->last_shown = now;
    progress->showing = true;
}

void progress_clear(struct progress *progress)
{
    if (progress->showing)
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
    progress->showing = false;
}
