/* Lets long work finish its row or save its scene before a signal ends the process. */
#ifndef SCURRY_CLI_INTERRUPT_H
#define SCURRY_CLI_INTERRUPT_H

#include <stdbool.h>

void interrupt_defer(void);
bool interrupted(void);

/* If a signal has come, flushes the output and dies of it. */
void interrupt_obey(void);

#endif
