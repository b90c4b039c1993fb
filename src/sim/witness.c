#include "sim/witness.h"

#include "base/memory.h"

int witness_agent(const struct witness *witness, const struct herd *herd)
{
    const struct probe *probe = witness->probe;
    return probe && probe->kind == herd->kind ? find_id(herd->id, herd->count, probe->id)
                                              : NO_AGENT;
}

void witness_event(struct witness *witness, struct event event)
{
    struct events *events = witness->events;
    if (!events)
        return;
    events->items = grow(events->items, &events->capacity, events->count + 1, sizeof event);
    events->items[events->count++] = event;
}
