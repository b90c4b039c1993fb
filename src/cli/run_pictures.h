/* The pictures of scurry run: --screen and --svg of its last tick, and --record of them all. */
#ifndef SCURRY_CLI_RUN_PICTURES_H
#define SCURRY_CLI_RUN_PICTURES_H

#include "cli/request.h"
#include "history/history.h"
#include "view/cast.h"
#include "view/screen.h"

/* Its three functions do nothing if no picture was asked for. */
struct run_pictures {
    const struct request *request;
    const struct log *ghosts; /* the log of --against */
    int last_tick;
    char *command;
    struct cast *cast;
    struct view view;
    struct canvas canvas;
};

bool run_pictures_begin(struct run_pictures *pictures, const struct request *request,
                        const struct log *ghosts, int last_tick, struct text *error);

/* To be called at every tick. It turns trails on in time for them to show in a picture. */
void run_pictures_tick(struct run_pictures *pictures, struct history *history);

/* Prints and writes them, unless the run was cut short. False, after saying why, on failure. */
bool run_pictures_end(struct run_pictures *pictures, const struct history *history, bool whole);

#endif
