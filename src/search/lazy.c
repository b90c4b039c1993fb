#include "search/lazy.h"

#include "base/numbers.h"

void lazy_free(struct lazy_search *lazy)
{
    while (lazy->trial_count > 0)
        best_first_free(&lazy->trials[--lazy->trial_count].search);
    lazy->ended = NULL;
}

size_t lazy_bytes(const struct lazy_search *lazy)
{
    size_t bytes = 0;
    for (int i = 0; i < lazy->trial_count; i++)
        bytes += best_first_bytes(&lazy->trials[i].search);
    return bytes;
}

static struct words joined(const struct words *loners, const uint32_t *more, int count)
{
    struct words all = {0};
    for (int i = 0; i < loners->count + count; i++)
        *words_extend(&all, 1) = i < loners->count ? loners->items[i] : more[i - loners->count];
    return all;
}

static void begin_trial(struct lazy_search *lazy, struct tactics tactics, struct words loners)
{
    best_first_begin(&lazy->trials[lazy->trial_count++].search, lazy->problem, tactics, loners);
}

void lazy_restart(struct lazy_search *lazy, struct tactics tactics)
{
    const struct words loners = joined(&lazy->trials[0].search.loners, NULL, 0);
    lazy_free(lazy);
    begin_trial(lazy, tactics, loners);
}

static bool holds(const struct words *loners, uint32_t loner)
{
    for (int i = 0; i < loners->count; i++)
        if (loners->items[i] == loner)
            return true;
    return false;
}

/* Every trial has found a way, and every way has been spoilt. */
static void add_loners(struct lazy_search *lazy)
{
    struct trial *hardest = lazy->trials;
    for (struct trial *trial = hardest; trial < lazy->trials + lazy->trial_count; trial++)
        if (trial->search.way.ticks > hardest->search.way.ticks)
            hardest = trial;
    struct trial kept = *hardest;
    hardest->search.loners = (struct words){0};
    lazy_free(lazy);

    int newcomers = 0;
    for (int i = 0; i < kept.catcher_count; i++)
        if (!holds(&kept.search.loners, kept.catchers[i]))
            kept.catchers[newcomers++] = kept.catchers[i];
    struct tactics tactics = kept.search.tactics;
    if (newcomers == 0)
        tactics.behind += tactics.behind / 2 + 1;
    const int each = lazy->adding == ADD_HARDEST ? min_int(newcomers, 1) : newcomers;
    for (int i = 0; i < max_int(newcomers, 1); i += max_int(each, 1))
        begin_trial(lazy, tactics, joined(&kept.search.loners, kept.catchers + i, each));
    free(kept.search.loners.items);
}

static void continue_trial(struct lazy_search *lazy, struct trial *trial, int64_t work)
{
    struct best_first *search = &trial->search;
    const struct ledger *ledger = &lazy->problem->ledger;
    best_first_continue(search, work);
    if (search->status != SEARCHING)
        best_first_drop_states(search);
    if (search->status == WAY_FOUND && ledger->status == GOING)
        trial->catcher_count = problem_find_catchers(lazy->problem, &search->way, trial->catchers,
                                                     lazy->adding == ADD_FIRST ? 1 : MOST_CATCHERS);
    if (ledger->status != GOING)
        return;
    lazy->least = max_int(lazy->least, search->least);
    if (search->status == EXHAUSTED || (search->status == WAY_FOUND && trial->catcher_count == 0))
        lazy->ended = search;
}

void lazy_continue(struct lazy_search *lazy, int64_t work)
{
    const int64_t began = lazy->problem->ledger.work;
    struct trial *next = NULL;
    for (struct trial *trial = lazy->trials; trial < lazy->trials + lazy->trial_count; trial++)
        if (trial->search.status == SEARCHING && (!next || trial->search.work < next->search.work))
            next = trial;
    if (next)
        continue_trial(lazy, next, work);
    else
        add_loners(lazy);
    lazy->work += lazy->problem->ledger.work - began;
}
