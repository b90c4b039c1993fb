/* The terminal as a device: its modes, its signals, and output that never blocks. */
#ifndef SCURRY_TERM_TTY_H
#define SCURRY_TERM_TTY_H

#include <stdbool.h>
#include <stddef.h>

/* What happened since the last tty_read(). */
struct tty_news {
    unsigned char bytes[4096];
    int byte_count;
    bool resized, hung_up;
    bool suspend;    /* by Ctrl-Z or by a signal */
    bool continued;  /* or found to be in the background */
    int stop_signal; /* one that asks the program to end, or 0 */
};

/* From here on, signals come as news, and a crash restores the terminal. */
bool tty_catch_signals(void);

/* Raw mode on and off. The restore codes undo whatever the program has switched on. */
void tty_enter(void);
void tty_leave(void);
void tty_set_restore_codes(const char *bytes, size_t size);
void tty_send_restore_codes(void);

/* Flushing writes as much of the queue as will go at once; tty_read() sees to the rest. */
void tty_queue(const void *bytes, size_t size);
void tty_flush(void);
bool tty_flushed(void);

/* Sleeps until there is news, the queue has drained, or clock_now() reaches the deadline. */
void tty_sleep(double deadline);
void tty_read(struct tty_news *news);

/* Ends the sleep, from any thread. */
void tty_wake(void);

void tty_size(int *columns, int *rows);

/* Whether the shell has the terminal, so that its keys and modes must be left alone. */
bool tty_in_background(void);

/* Stops the whole job as Ctrl-Z would have, and returns when it is continued. */
void tty_stop_job(void);

/* Keeps the job stopped while it is in the background. Returns 0, or a signal to end by. */
int tty_await_foreground(void);

#endif
