#include "base/task.h"

#include "base/clock.h"

static struct task process;
static _Thread_local struct task *current = &process;

struct task *task_current(void)
{
    return current;
}

void task_adopt(struct task *task)
{
    current = task;
}

void task_renew(struct task *task)
{
    task->abandon_at = 0;
    task->progress = 0;
    task->blocked = false;
}

void task_abandon(struct task *task, double grace)
{
    const double before = task->abandon_at, now = clock_now() + grace;
    if (before == 0 || now < before)
        task->abandon_at = now;
}

bool task_abandoned(void)
{
    const double when = atomic_load_explicit(&current->abandon_at, memory_order_relaxed);
    return when != 0 && clock_now() >= when;
}

void task_report(double progress)
{
    atomic_store_explicit(&current->progress, progress, memory_order_relaxed);
}
