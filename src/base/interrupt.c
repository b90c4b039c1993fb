#include "base/interrupt.h"

#include "base/numbers.h"
#include "base/task.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

static atomic_int caught;
static struct task *deferred;

static void on_signal(int number)
{
    const double grace = 0.5; /* for the tick in hand */
    caught = number;
    task_abandon(deferred, grace);
}

static void catch_signal(int number, void (*handler)(int))
{
    /* One that nohup has set aside stays so, and a profiler keeps its own. */
    struct sigaction before;
    if (sigaction(number, NULL, &before) == 0 && before.sa_handler == SIG_DFL)
        sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

void interrupt_catch(void (*handler)(int number))
{
    static const int signals[] = {
        SIGINT,  SIGTERM,   SIGQUIT,   SIGHUP,  SIGPIPE, SIGUSR1,
        SIGUSR2, SIGALRM,   SIGVTALRM, SIGPROF, SIGXCPU, SIGIO,
#ifdef __linux__
        SIGPWR,  SIGSTKFLT,
#endif
    };
    for (int i = 0; i < COUNT_OF(signals); i++)
        catch_signal(signals[i], handler);
#ifdef SIGRTMIN
    for (int number = SIGRTMIN; number <= SIGRTMAX; number++)
        catch_signal(number, handler);
#endif
}

void interrupt_defer(void)
{
    deferred = task_current();
    interrupt_catch(on_signal);
}

int interrupted(void)
{
    return caught;
}

void interrupt_obey(int number)
{
    if (number == 0)
        return;
    fflush(stdout);
    signal(number, SIG_DFL);
    raise(number);
}
