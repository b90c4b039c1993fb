#include "base/interrupt.h"

#include "base/numbers.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

static atomic_int caught;

static void on_signal(int number)
{
    caught = number;
}

void interrupt_defer(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGQUIT, SIGHUP, SIGPIPE};
    for (int i = 0; i < COUNT_OF(signals); i++) {
        /* One that nohup has set aside stays so. */
        struct sigaction before;
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(signals[i],
                      &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
    }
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
