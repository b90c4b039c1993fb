/* One tick of a world, and what it tells an observer. Telling never changes the world. */
#ifndef SCURRY_SIM_TICK_H
#define SCURRY_SIM_TICK_H

#include "sim/sketch.h"
#include "sim/world.h"

enum { MAX_NOTES = 16, MAX_SOURCE_LINES = 8192, MAX_SENSED = 48 };

/* The last call of a user's rule for an agent, which may be some ticks ago. */
struct decision {
    int tick;                          /* 0 if none has been seen */
    uint8_t ran[MAX_SOURCE_LINES / 8]; /* a bit for each line of the source, from 0 */
    int last_line, why_line;           /* from 1; 0 for none */
    struct text changes;
    struct mark sensed[MAX_SENSED]; /* the rays and routes that it asked about */
    int sensed_count;
};

/* Names one agent. Its rule copies out the values that it decided by, and then explains them. */
struct probe {
    const struct kind *kind;
    uint32_t id;
    double note[MAX_NOTES];
    struct text why; /* empty if the agent took no turn in the last tick, nor has a decision */
    struct decision decision;
};

/* How a sort of event is shown. */
struct event_type {
    const char *name;
    uint8_t colour;
    float radius; /* that its ripple grows to, in cells; 0 for a mere flash */
    bool rings_bell;
};

struct event {
    const struct event_type *type;
    float x, y;
    int ticks;    /* that its ripple lasts, up to MAX_TRAIL_TICKS */
    float amount; /* of whatever it brought or took, such as energy */
};

struct events {
    struct event *items;
    int count, capacity;
};

/* Either may be NULL. */
struct observer {
    struct probe *probe;
    struct events *events;
};

/* The index in this herd of the probe's agent, or NO_AGENT. */
int observed_agent(const struct observer *observer, const struct herd *herd);

void observe_event(struct observer *observer, struct event event);

/*
 * The observer may be NULL. It is false if a rule failed or the task was abandoned, and the world
 * is then half way between two ticks: it can only be restored or destroyed.
 */
bool world_step(struct world *world, struct observer *observer);

/* Of rows that each begin with a tick, and are in that order: how many come before this one. */
int ticks_before(const void *rows, int count, size_t row_size, int tick);

#endif
