#include "live/tempo.h"

#include "base/bounds.h"

#include <math.h>

static double usual_rate(const struct tempo *tempo)
{
    return tempo->by_turns ? TURNS_PER_SECOND : TICKS_PER_SECOND;
}

static double ticks_per_second(const struct tempo *tempo)
{
    return ldexp(usual_rate(tempo), tempo->doublings);
}

void tempo_restart(struct tempo *tempo, double now)
{
    /* Half a tick's start keeps frames from falling on the very edge of ticks. */
    *tempo = (struct tempo){tempo->doublings, tempo->by_turns, .last = now, .owed = 0.5,
                            .measured_since = now};
}

void tempo_advance(struct tempo *tempo, double now)
{
    const double rate = ticks_per_second(tempo), most_owed = 2 + rate / 4;
    tempo->owed += (now - tempo->last) * rate;
    tempo->last = now;
    tempo->forgiven += fmax(tempo->owed - most_owed, 0);
    tempo->owed = fmin(tempo->owed, most_owed);

    const double span = now - tempo->measured_since;
    if (span < 1)
        return;
    tempo->real_speed = tempo->forgiven > 0 ? tempo->measured_ticks / span / usual_rate(tempo) : 0;
    tempo->measured_since = now;
    tempo->forgiven = tempo->measured_ticks = 0;
}

int tempo_owed(const struct tempo *tempo)
{
    return (int)tempo->owed;
}

void tempo_pay(struct tempo *tempo, int ticks)
{
    /* It may have been restarted while they ran. */
    tempo->owed = fmax(tempo->owed - ticks, 0);
    tempo->measured_ticks += ticks;
}

double tempo_next_tick(const struct tempo *tempo)
{
    return tempo->last + (1 - tempo->owed) / ticks_per_second(tempo);
}
