#include "sim/observer.h"

#include "base/memory.h"

int observed_agent(const struct observer *observer, const struct herd *herd)
{
    const struct probe *probe = observer->probe;
    return probe && probe->kind == herd->kind ? find_id(herd->id, herd->count, probe->id)
                                              : NO_AGENT;
}

void observe_event(struct observer *observer, struct event event)
{
    struct events *events = observer->events;
    if (!events)
        return;
    events->items = grow(events->items, &events->capacity, events->count + 1, sizeof event);
    events->items[events->count++] = event;
}
