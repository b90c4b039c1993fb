#include "history/still.h"

#include "base/memory.h"
#include "sim/state.h"

#include <stdlib.h>
#include <string.h>

struct still *still_create(const struct history *history)
{
    struct still *still = allocate(1, sizeof *still);
    still->world = world_create_empty(&history->resolved);
    still_take(still, history);
    return still;
}

void still_take(struct still *still, const struct history *history)
{
    const struct series *series = &history->series;
    state_copy(still->world, history->world);
    recorder_copy(&still->recorder, &history->recorder);
    memcpy(still->series.samples, series->samples, sizeof *series->samples * series->count);
    still->series.count = series->count;
    still->series.halvings = series->halvings;
    still->probe = history->probe;
    still->preset = history->scene.setup.preset;
    still->end_tick = history->scene.end.tick;
    still->applied = history->applied;
}

void still_destroy(struct still *still)
{
    if (!still)
        return;
    world_destroy(still->world);
    recorder_free(&still->recorder);
    free(still);
}

void still_put_back(const struct still *still, struct history *history)
{
    state_copy(history->world, still->world);
    recorder_copy(&history->recorder, &still->recorder);
    history_inspect(history, history->probe.kind, history->probe.id);
    if (history->probe.kind == still->probe.kind && history->probe.id == still->probe.id)
        history->probe = still->probe;
    history_resume(history, still->applied);
}
