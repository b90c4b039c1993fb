/* One tick of a world, and what it tells an observer. Telling never changes the world. */
#ifndef SCURRY_SIM_TICK_H
#define SCURRY_SIM_TICK_H

#include "sim/world.h"

enum { MAX_NOTES = 16 };

/* Names one agent. Its rule copies out the values that it decided by, and then explains them. */
struct probe {
    const struct kind *kind;
    uint32_t id;
    double note[MAX_NOTES];
    struct text why; /* empty if the agent took no turn in the last tick */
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

#endif
