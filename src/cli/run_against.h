/* run --against: finds where a game's log of its agents first differs from the rule. */
#ifndef SCURRY_CLI_RUN_AGAINST_H
#define SCURRY_CLI_RUN_AGAINST_H

#include "cli/request.h"
#include "history/history.h"

/* Zeroed, it compares nothing. */
struct comparison {
    const char *file;
    struct log log;
    double tolerance;  /* in cells */
    int agreed;        /* how many of the log's rows have agreed with the rule */
    double widest_gap; /* among those */
    bool diverged;     /* at the next row */
};

/* Reads any --against, and reports any note. Free its log whether or not it succeeds. */
bool against_open(struct comparison *comparison, const struct request *request,
                  const struct world *world, struct text *error);

/* To be called at every tick, until the comparison has diverged. */
void against_compare(struct comparison *comparison, const struct world *world);

/* Reports the verdict. To learn the rule's reason, it plays the history again. */
enum exit_code against_report(const struct comparison *comparison, struct history *history);

#endif
