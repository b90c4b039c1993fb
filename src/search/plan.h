/*
 * Which shortcuts a search may take. They rest on what the rule's calls have been seen to use, so
 * the search starts again whenever a later call changes the plan.
 */
#ifndef SCURRY_SEARCH_PLAN_H
#define SCURRY_SEARCH_PLAN_H

#include "sim/world.h"

/* The masks have a bit for each herd, or for each variable. */
struct plan {
    /* Each loner affects nothing but the player's life, so is simulated alone, or left out. */
    uint64_t loners;
    uint64_t extras, extra_variables; /* are put back as they began, before every beat */
    uint64_t shared;                  /* the rest, which are simulated together */
    uint64_t separable; /* of those, enemies that can be simulated alone in most beats */
    uint64_t hinderers; /* enemies that can affect only each other and the player's life */
    uint64_t sensed, sensed_variables; /* of what is shared, all that can affect a loner */
    uint64_t timed;                    /* whose state includes the tick */
    uint64_t named;                    /* whose state includes the id */
    uint64_t flags;
};

enum plan_flag {
    SHARED_IS_TIMED = 1,
    SENSED_IS_TIMED = 2,
    READS_FACING = 4,
    KEEPS_NEW_IDS = 8,    /* otherwise those born in the search are renumbered */
    LONERS_NEED_ALL = 16, /* the game's own calls would miss what a loner does not sense */
};

static inline bool has_bit(uint64_t mask, int bit)
{
    return mask >> bit & 1;
}

static inline bool plan_is_timed(const struct plan *plan)
{
    return plan->timed || plan->flags & SHARED_IS_TIMED;
}

/* Work is counted in about the nanoseconds that it takes. */
#define WORK_PER_EFFORT 1e9

enum ledger_status { GOING, PLAN_CHANGED, RULE_FAILED, ABANDONED };

/* The account of one whole search. Starts zeroed but for `shares_all`. */
struct ledger {
    bool shares_all;                   /* there are to be no loners */
    bool keeps_together;               /* there are to be no separable enemies */
    bool doubts_all;                   /* a way did not replay, so no shortcut is trusted */
    struct usage usage[MAX_HERDS + 1]; /* as in struct world */
    const struct world *start;         /* on a beat */
    struct plan plan;
    int64_t work;
    enum ledger_status status; /* unless GOING, trust nothing new */
    struct text failure;
};

static inline double ledger_effort(const struct ledger *ledger)
{
    return (double)ledger->work / WORK_PER_EFFORT;
}

/* Makes the plan, at first or after a change, and sets the ledger going. */
void ledger_begin(struct ledger *ledger, const struct world *start);

/* Takes in what a world's calls were seen to use, and returns whether the ledger is still going. */
bool ledger_review(struct ledger *ledger, const struct world *world);

/* The same for what another search of the same game has seen. */
void ledger_merge(struct ledger *ledger, const struct ledger *other);

/* These drop the separable enemies' shortcut, and every one. Each is false if there was none. */
bool ledger_keep_together(struct ledger *ledger);
bool ledger_doubt(struct ledger *ledger);

/* For a world whose step or move was false. */
void ledger_note_failure(struct ledger *ledger, const struct world *world);

unsigned ledger_uses(const struct ledger *ledger);

/* The herds that any call has been seen to look at or to change. */
uint64_t ledger_herds_heeded(const struct ledger *ledger);

/* Adds to a sum, and returns whether any of it was new. */
bool usage_add(struct usage *sum, const struct usage *more);

/* Whether calls that did this have changed more than their own agent. */
bool usage_affects_others(const struct usage *usage);

#endif
