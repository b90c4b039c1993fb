/* The pictures of scurry run: --svg of its last tick, and --record of them all. */
#ifndef SCURRY_CLI_RUN_FILMING_H
#define SCURRY_CLI_RUN_FILMING_H

#include "cli/request.h"
#include "history/history.h"
#include "view/cast.h"
#include "view/screen.h"

/* What --screen, --svg and --record all show. The ghosts are the log of --against. */
struct screen screen_of_run(const struct history *history, const struct log *ghosts);

/* Its three functions do nothing if no picture was asked for. */
struct filming {
    const struct request *request;
    const struct log *ghosts;
    int last_tick;
    char *command;
    struct cast *cast;
    struct view view;
    struct canvas canvas;
};

bool filming_begin(struct filming *filming, const struct request *request, const struct log *ghosts,
                   int last_tick, struct text *error);

/* To be called at every tick. It turns trails on in time for them to show in a picture. */
void filming_tick(struct filming *filming, struct history *history);

/* Writes the files, unless the run was cut short. False, after reporting why, if it did not. */
bool filming_end(struct filming *filming, const struct history *history, bool whole);

#endif
