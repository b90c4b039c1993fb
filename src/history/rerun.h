/* The same inputs, played again to the same tick under another version of the rule. */
#ifndef SCURRY_HISTORY_RERUN_H
#define SCURRY_HISTORY_RERUN_H

#include "history/history.h"

/* Appends one demo's inputs as another knows them. Returns how many it has no name for. */
int inputs_translate(struct inputs *list, const struct inputs *more, const struct demo *from,
                     const struct demo *to);

/* Gives `to` every value that differs from the default in `from`, and that it has room for. */
void settings_carry_over(const struct setup *from, struct setup *to);

struct rerun {
    const struct setup *setup;
    const struct inputs *inputs;
    int goal;                          /* the tick to end up at */
    const struct kind *inspected_kind; /* may be NULL */
    uint32_t inspected_id;
    size_t snapshot_budget;

    struct failure failure;
    int failed_tick; /* 0 if none failed */
};

/*
 * A new history at the goal or, if the rule fails before that, just before it does. It is NULL if
 * the rule cannot even start, which the failure tells of, or if the task was abandoned.
 */
struct history *rerun_play(struct rerun *rerun);

#endif
