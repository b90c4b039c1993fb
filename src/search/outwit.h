/*
 * A way for the player past the enemy: some way soon, then the fastest, or the proof that there is
 * none. Every way has been played in the real simulation.
 */
#ifndef SCURRY_SEARCH_OUTWIT_H
#define SCURRY_SEARCH_OUTWIT_H

#include "search/solution.h"

enum { USUAL_EFFORT = 10, USUAL_SEARCH_MIB = 1024, MOST_SEARCH_MIB = 4000 };

/* A pause this long before any step counts as all the time in the world. */
enum { AMPLE_SPARE = 5 * TICKS_PER_SECOND };

struct outwit_result;

/* All zeros asks for the fastest way to win, whatever the effort. */
struct outwit_options {
    bool hide; /* in place of a win, any cell where the player can then stand for ever */
    bool has_last_tick;
    int last_tick;  /* nothing after it counts; it is for a limit that the user gave */
    double effort;  /* counted, in units of about a second of one core; 0 for no limit */
    int memory_mib; /* 0 for the usual */
    bool any;       /* the first way will do */
    bool wants_spare;
    bool has_untouchable;
    uint32_t untouchable; /* the id of a game's agent that the way must never touch */

    /* Unless NULL, it is called often, and at once for each better way. */
    void (*progress)(void *context, const struct outwit_result *so_far);
    void *context;
};

enum verdict { VERDICT_UNSETTLED, VERDICT_FASTEST, VERDICT_FOUND, VERDICT_NONE };

/* Why a search ended. */
enum search_end {
    END_PROOF,
    END_FIRST_WAY,
    END_EFFORT,
    END_MEMORY,
    END_HORIZON, /* the rule uses dice or the tick, and no way ends within a generous time */
    END_ABANDONED,
    END_FAILURE, /* of the rule */
};

/* How long the player may pause before the tightest step, and still win along the same cells. */
struct spare {
    int ticks;     /* NO_TICK if it was not asked for, or is ample */
    int move;      /* the index of that step in the solution */
    bool at_least; /* the effort ran out, so it may be more, and no step is named */
};

struct outwit_result {
    enum verdict verdict;
    enum search_end end;
    struct solution solution;
    int ticks; /* at which the way ends, or NO_TICK */
    int least; /* no way ends before it; NO_TICK if there is none at all */
    int clear; /* at which the way would end with no enemy; NO_TICK if never, or not known */
    struct spare spare;

    bool cut_off;   /* by walls, from every goal */
    bool hopeless;  /* there is no way even with no enemy */
    bool bounded;   /* "none" is known only up to the last tick */
    int safe_until; /* in a hiding place; NO_TICK for ever */
    unsigned uses;  /* all that the agents were seen to use, such as USES_DICE */

    double effort, first_way_effort;
    size_t bytes;
    struct text swamped_by; /* a sentence with no full stop, if a limit ended it; it may be empty */
    struct text failure;    /* for END_FAILURE */
};

/*
 * From the world's present tick, with the first move on the next beat, which may be now. The target
 * is taken not to stroll. It prints nothing, asks task_abandoned(), and may be called inside
 * pool_for(). The result is the same for any number of threads.
 */
struct outwit_result outwit(const struct world *world, const struct outwit_options *options);
void outwit_result_free(struct outwit_result *result);

/* As "fastest". */
const char *verdict_name(enum verdict verdict);

/* For work that must end, even if the options set no limit. */
static inline double effort_or_usual(const struct outwit_options *options)
{
    return options->effort > 0 ? options->effort : USUAL_EFFORT;
}

static inline bool outwit_has_way(const struct outwit_result *result)
{
    return result->verdict == VERDICT_FASTEST || result->verdict == VERDICT_FOUND;
}

static inline bool outwit_has_tightest_step(const struct outwit_result *result)
{
    return result->spare.ticks != NO_TICK && !result->spare.at_least;
}

#endif
