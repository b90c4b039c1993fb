/*
 * A search that adds loners only as they prove to matter. It solves the problem with some, tries
 * that way against all, and starts again with one that catches the player. No loner can help the
 * player, so a bound or a "no way" that holds for some of them holds for all. For the same reason
 * it may forget those that the player has left behind, and it remembers them farther back if one of
 * them spoils a way.
 */
#ifndef SCURRY_SEARCH_LAZY_H
#define SCURRY_SEARCH_LAZY_H

#include "search/best_first.h"

enum { MOST_CATCHERS = 8 };

enum adding {
    ADD_FIRST,   /* to catch the player */
    ADD_HARDEST, /* each of the first few is tried, and the one that delays the way most is kept */
    ADD_SEVERAL, /* all of the first few */
};

/* Starts zeroed but for the first two. */
struct lazy_search {
    struct problem *problem;
    enum adding adding;

    struct trial {
        struct best_first search;
        uint32_t catchers[MOST_CATCHERS]; /* of its way */
        int catcher_count;
    } trials[MOST_CATCHERS];
    int trial_count;
    const struct best_first *ended; /* exhausted, or with a way that nobody spoils; or NULL */
    int least;                      /* as in struct best_first */
    int64_t work;
};

/* Starts afresh, with any loners that it had come to. */
void lazy_restart(struct lazy_search *lazy, struct tactics tactics);

/* Goes on for about so much work. It learns nothing once the ledger is no longer GOING. */
void lazy_continue(struct lazy_search *lazy, int64_t work);

size_t lazy_bytes(const struct lazy_search *lazy);

/* It may then be restarted, with no loners. */
void lazy_free(struct lazy_search *lazy);

#endif
