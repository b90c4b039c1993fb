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

/* A run of the level that shows a finding, or the way to win. */
struct evidence {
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
    struct evidence evidence;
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
    bool by_chance; /* only one seed was tried, and another might give other findings */
    struct evidence way;
    struct spare spare;
};

void judgement_free(struct judgement *judgement);

/* The start of its run. It shares the map. */
struct setup evidence_setup(const struct evidence *evidence, const struct setup *setup);

/* As "won in 4.27 s, with 0.40 s to spare"; and the second of those times. It needs a way. */
struct text describe_win(const struct demo *demo, const struct judgement *judgement);
struct text describe_spare(const struct demo *demo, const struct judgement *judgement);

#endif
