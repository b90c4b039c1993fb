/* What is wrong with one level, or worth knowing about it, as the searches of search/ find out. */
#ifndef SCURRY_CHECK_FINDINGS_H
#define SCURRY_CHECK_FINDINGS_H

#include "search/outwit.h"

enum finding_type {
    FINDING_UNREADABLE,
    FINDING_MISPLACED,
    FINDING_UNWINNABLE,
    FINDING_UNSETTLED,
    FINDING_SOFTLOCK,
    FINDING_SKIPPABLE,
    FINDING_STALLED,
    FINDING_UNREACHABLE,
    FINDING_CLEAR,
    FINDING_HIDEOUT,
    FINDING_TYPES
};

enum severity { NOT_SOUGHT, NOTED, FAILS };

extern const struct finding_row {
    const char *name;
    enum severity usual;
    const char *headline; /* for people who have not read the manual */
} finding_rows[FINDING_TYPES];

struct check_options {
    enum severity severity[FINDING_TYPES];
    struct outwit_options search; /* the effort and the memory, for each question */
    int seeds;
};

/* A run of the level that shows something. */
struct showing_run {
    struct inputs inputs;
    int ticks;
    uint64_t seed;
    bool quiet; /* the enemies are left out */
};

struct finding {
    enum finding_type type;
    bool fails, has_cell;
    struct cell cell;
    char *text;
    struct showing_run run;
};

/* Starts zeroed. With several seeds it has the findings of them all, and the worst times. */
struct judgement {
    struct finding *findings;
    int count, capacity;
    bool fails;
    struct cell corner; /* what the level's editor calls the cell 0,0, as the texts do */
    double effort;

    bool has_way;
    bool is_fastest;
    struct showing_run way;
    struct spare spare;
};

/* A task that is abandoned leaves the judgement unfinished. */
void judge_level(struct judgement *judgement, const struct setup *setup,
                 const struct check_options *options);
void judge_unreadable(struct judgement *judgement, const struct check_options *options,
                      const char *cause);
void judgement_free(struct judgement *judgement);

/* The start of that run. It shares the map. */
struct setup showing_run_setup(const struct showing_run *run, const struct setup *setup);

/* As "4.27 s", or "12 turns". */
struct text describe_time(const struct demo *demo, int ticks);

/* As "won in 4.27 s, with 0.40 s to spare"; and the second of those times. It needs a way. */
struct text describe_win(const struct demo *demo, const struct judgement *judgement);
struct text describe_slack(const struct demo *demo, const struct judgement *judgement);

#endif
