#include "history/recorder.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

static int trailing_count(const struct herd *herd)
{
    return herd->kind->trail == TRAIL_NONE && !herd->kind->shines ? 0 : herd->count;
}

int recorder_load(const struct world *world)
{
    int count = 0;
    for (int h = 0; h < world->herd_count; h++)
        count += trailing_count(&world->herds[h]);
    return count;
}

static void copy_track(struct herd_places *to, struct herd_places from)
{
    to->count = from.count;
    if (to->count == 0)
        return;
    if (to->count > to->capacity) {
        to->id = grow(to->id, &to->capacity, to->count, sizeof *to->id);
        to->x = reallocate(to->x, to->capacity, sizeof *to->x);
        to->y = reallocate(to->y, to->capacity, sizeof *to->y);
    }
    memcpy(to->id, from.id, sizeof *to->id * to->count);
    memcpy(to->x, from.x, sizeof *to->x * to->count);
    memcpy(to->y, from.y, sizeof *to->y * to->count);
}

bool recorder_step(struct recorder *recorder, struct world *world, struct probe *probe)
{
    struct moment *moment = &recorder->ring[(world->tick + 1) % COUNT_OF(recorder->ring)];
    const bool recording = recorder_load(world) <= MOST_RECORDED;
    moment->serial = ++recorder->recorded;
    moment->tick = moment->events.count = 0;
    if (!world_step(world, &(struct observer){probe, recording ? &moment->events : NULL}))
        return false;
    moment->tick = recording ? world->tick : 0;
    for (int h = 0; recording && h < world->herd_count; h++) {
        const struct herd *herd = &world->herds[h];
        copy_track(&moment->tracks[h],
                   (struct herd_places){herd->id, herd->x, herd->y, .count = trailing_count(herd)});
    }
    return true;
}

void recorder_copy(struct recorder *to, const struct recorder *from)
{
    for (int i = 0; i < COUNT_OF(to->ring); i++) {
        struct moment *copy = &to->ring[i];
        const struct moment *moment = &from->ring[i];
        if (copy->serial == moment->serial)
            continue;
        copy->serial = moment->serial;
        copy->tick = moment->tick;
        for (int h = 0; moment->tick > 0 && h < MAX_HERDS; h++)
            copy_track(&copy->tracks[h], moment->tracks[h]);
        copy->events.count = 0;
        for (int e = 0; e < moment->events.count; e++)
            observe_event(&(struct observer){.events = &copy->events}, moment->events.items[e]);
    }
}

const struct moment *recorder_moment(const struct recorder *recorder, int tick)
{
    if (tick <= 0)
        return NULL;
    const struct moment *moment = &recorder->ring[tick % COUNT_OF(recorder->ring)];
    return moment->tick == tick ? moment : NULL;
}

void recorder_free(struct recorder *recorder)
{
    for (struct moment *moment = recorder->ring; moment < recorder->ring + COUNT_OF(recorder->ring);
         moment++) {
        for (int h = 0; h < MAX_HERDS; h++) {
            free(moment->tracks[h].id);
            free(moment->tracks[h].x);
            free(moment->tracks[h].y);
        }
        free(moment->events.items);
        *moment = (struct moment){0};
    }
}
