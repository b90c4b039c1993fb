#include "history/recorder.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

static int trailing_count(const struct herd *herd)
{
    return herd->kind->trail == TRAIL_NONE ? 0 : herd->count;
}

int recorder_load(const struct world *world)
{
    int count = 0;
    for (int h = 0; h < world->herd_count; h++)
        count += trailing_count(&world->herds[h]);
    return count;
}

static void copy_track(struct track *track, const struct herd *herd)
{
    track->count = trailing_count(herd);
    if (track->count == 0)
        return;
    if (track->count > track->capacity) {
        track->id = grow(track->id, &track->capacity, track->count, sizeof *track->id);
        track->x = reallocate(track->x, track->capacity, sizeof *track->x);
        track->y = reallocate(track->y, track->capacity, sizeof *track->y);
    }
    memcpy(track->id, herd->id, sizeof *track->id * track->count);
    memcpy(track->x, herd->x, sizeof *track->x * track->count);
    memcpy(track->y, herd->y, sizeof *track->y * track->count);
}

void recorder_step(struct recorder *recorder, struct world *world, struct probe *probe)
{
    struct moment *moment = &recorder->ring[(world->tick + 1) % COUNT_OF(recorder->ring)];
    const bool recording = recorder_load(world) <= MOST_RECORDED;
    moment->events.count = 0;
    world_step(world, &(struct observer){probe, recording ? &moment->events : NULL});
    moment->tick = recording ? world->tick : 0;
    for (int h = 0; recording && h < world->herd_count; h++)
        copy_track(&moment->tracks[h], &world->herds[h]);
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
