/* A folder with a scene for each finding, and one page that shows every level. */
#ifndef SCURRY_CHECK_REPORT_H
#define SCURRY_CHECK_REPORT_H

#include "check/findings.h"

/* Until it is whole, all is kept in a hidden folder inside the one that was asked for. */
struct report {
    struct text folder, staging, page; /* the page's name */
    FILE *rows, *cards;
    int longest; /* of the ways, in ticks */
};

/* One level's part of the page. */
struct report_entry {
    char *row, *card;
    int ticks;
    struct text error; /* empty unless a scene could not be written */
};

bool report_open(struct report *report, const char *folder, const char *page, struct text *error);

struct report_level {
    int index;
    const char *label, *note;  /* the second is on how it was read, and may be empty */
    const struct setup *setup; /* NULL if it could not be opened */
    const struct judgement *judgement;
};

/* Stages the level's scenes. It may run on any thread. */
struct report_entry report_render(const struct report *report, const struct report_level *level);

/* Entries must come in order. */
void report_add(struct report *report, const struct report_entry *entry);

struct report_words {
    const struct demo *demo;
    const char *verdict, *passed_over, *command;
    bool fails;
};

/* Puts it in place of the page of that name and its scenes, and touches no other file. */
bool report_commit(struct report *report, const struct report_words *words, struct text *error);

/* Drops whatever has not been committed. */
void report_close(struct report *report);

#endif
