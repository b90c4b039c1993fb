/* --svg and --record: the files that a command writes beside its output. */
#ifndef SCURRY_CLI_PICTURES_H
#define SCURRY_CLI_PICTURES_H

#include "cli/request.h"
#include "history/history.h"
#include "view/cast.h"
#include "view/figure.h"
#include "view/screen.h"

/* Whether the files can be written, and would replace nothing but an older picture. */
bool pictures_allowed(const struct request *request, struct text *error);

/* The command line, quoted for a shell. The caller frees it. */
char *pictures_command(const struct request *request);

/*
 * Writes --svg, if it was given, with the subject and the level's name as its title. The summary
 * may have several lines. False, after reporting why, if that failed.
 */
bool pictures_save_figure(const struct request *request, const struct figure *figure,
                          const char *subject, const char *summary);

/* What --screen, --svg and --record all show. The ghosts are the log of --against. */
struct screen screen_of_run(const struct history *history, const struct log *ghosts);

/* The pictures of a run. All three functions do nothing if none was asked for. */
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

/* To be called at every tick. It has the history keep trails from when they will show. */
void filming_tick(struct filming *filming, struct history *history);

/* Writes the files, unless the run was cut short. False, after reporting why, if it did not. */
bool filming_end(struct filming *filming, const struct history *history, bool whole);

#endif
