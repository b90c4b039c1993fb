/*
 * Which shortcuts a search may take. They rest on what the rule's calls have been seen to use, so
 * the search starts again whenever a later call changes the plan.
 */
#ifndef SCURRY_SEARCH_PLAN_H
#define SCURRY_SEARCH_PLAN_H

#include "sim/world.h"

/* Starts zeroed. */
struct evidence {
    unsigned uses[MAX_HERDS];
    bool doubts_all; /* a way did not replay, so no shortcut is trusted */
};

unsigned evidence_uses(const struct evidence *evidence);

enum role {
    ROLE_SHARED, /* its agents are simulated together with all else that is shared */
    ROLE_LONER,  /* each affects nothing but the player, so is simulated alone, or left out */
    ROLE_ABSENT,
};

/* It has only bytes, so that plans can be compared whole. */
struct plan {
    uint8_t role[MAX_HERDS];
    bool timed[MAX_HERDS]; /* a loner's state includes the tick */
    bool named[MAX_HERDS]; /* an agent's state includes its id */
    bool has_shared, shared_is_timed, any_timed;
    bool has_facing;
    bool keeps_new_ids; /* else those born in the search are renumbered from the same id */
};

/* Work is counted in about the nanoseconds that it takes. */
#define WORK_PER_EFFORT 1e9

/* The account of one whole search. Starts zeroed. */
struct ledger {
    int64_t work;
    struct evidence evidence;
    struct plan plan, quiet_plan; /* the second leaves the enemies out */
    enum {
        GOING,
        PLAN_CHANGED,
        RULE_FAILED,
        ABANDONED
    } status; /* unless GOING, trust nothing new */
    struct text failure;
};

/* Makes the plans, at first or after a change, and sets it going. */
void ledger_begin(struct ledger *ledger, const struct world *world);

/* Takes in what a world's calls have been seen to use. Returns whether it is still going. */
bool ledger_review(struct ledger *ledger, const struct world *world);

/* For after the evidence has been changed by hand. */
void ledger_replan(struct ledger *ledger, const struct world *world);

/* For a world whose step or move was false. */
void ledger_note_failure(struct ledger *ledger, const struct world *world);

#endif
