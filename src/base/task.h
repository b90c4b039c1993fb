/*
 * Long work that another thread, or a signal, may watch and call off. Every loop that can take
 * more than a moment asks task_abandoned() now and then, and if so leaves its result unfinished.
 */
#ifndef SCURRY_BASE_TASK_H
#define SCURRY_BASE_TASK_H

#include <stdatomic.h>
#include <stdbool.h>

/* Starts zeroed. */
struct task {
    _Atomic double abandon_at; /* by clock_now(); 0 for never */
    atomic_bool blocked;       /* on a file that has nothing to give yet */
    _Atomic double progress;   /* from 0 to 1 */
};

/* The task that this thread works for. Until it adopts another, that is the whole process's. */
struct task *task_current(void);
void task_adopt(struct task *task);

/* Makes it as new, for the next piece of work. */
void task_renew(struct task *task);

/* Calls the work off unless it ends within so many seconds. It is safe in a signal's handler. */
void task_abandon(struct task *task, double grace);

/* Once true, it stays so until the task is renewed. */
bool task_abandoned(void);

void task_report(double progress);

#endif
