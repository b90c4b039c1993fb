/* Lets long work finish its row or save its scene before a signal ends the process. */
#ifndef SCURRY_BASE_INTERRUPT_H
#define SCURRY_BASE_INTERRUPT_H

/* Sets the handler of every signal that would end the process, other than by a crash. */
void interrupt_catch(void (*handler)(int number));

/* Catches them for interrupted() to report. A task that does not end soon after is abandoned. */
void interrupt_defer(void);

/* The signal that has come since then, or 0. */
int interrupted(void);

/* Unless the signal is 0, flushes the output and dies of it, so that the shell learns the cause. */
void interrupt_obey(int number);

#endif
