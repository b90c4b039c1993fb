/* How many ticks real time has made due. Pause and speed live here, and never in a world. */
#ifndef SCURRY_LIVE_TEMPO_H
#define SCURRY_LIVE_TEMPO_H

#include <stdbool.h>

enum { SLOWEST = -4, FASTEST = 6, TURNS_PER_SECOND = 6 };

struct tempo {
    int doublings; /* the speed is two to this power */
    bool by_turns; /* a tick is a turn, and is shown for longer */
    double last;   /* when `owed` was brought up to date */
    double owed;

    double measured_since, forgiven;
    int measured_ticks;
    double real_speed; /* if it has lately fallen short of the speed; else 0 */
};

/* Starts afresh, owing nothing for the time gone by. */
void tempo_restart(struct tempo *tempo, double now);

/* Adds what has fallen due. What cannot be caught up soon is forgiven, and shows as real_speed. */
void tempo_advance(struct tempo *tempo, double now);

/* The whole ticks that are due; and counts some as done. */
int tempo_owed(const struct tempo *tempo);
void tempo_pay(struct tempo *tempo, int ticks);

double tempo_next_tick(const struct tempo *tempo);

#endif
