/* The live view, from taking the terminal over to saying what was kept. */
#ifndef SCURRY_LIVE_LIVE_H
#define SCURRY_LIVE_LIVE_H

#include "options/run_options.h"
#include "term/terminal.h"

struct live_options {
    struct terminal_options terminal;
    bool paused, unicode, bell;

    bool ambient;
    bool touring;     /* --ambient or --play goes from demo to demo, as none was named */
    const char *save; /* where to save the scene on any exit, or NULL */
    const char **versus;
    int versus_count;
    const char *record;  /* where to record the screen, or NULL */
    const char *command; /* as it was typed, for the recording */
};

/* The scene is as for workbench_open(). The note, if not empty, is shown first. */
enum exit_code live_run(const struct run_options *given, struct scene *scene,
                        const struct live_options *options, const char *note);

#endif
