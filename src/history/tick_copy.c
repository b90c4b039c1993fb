#include "history/tick_copy.h"

#include "base/memory.h"
#include "sim/state.h"

#include <stdlib.h>

struct tick_copy *tick_copy_create(const struct history *history)
{
    struct tick_copy *copy = allocate(1, sizeof *copy);
    copy->world = world_create_empty(&history->resolved);
    copy->first_tick = history->first_tick;
    tick_copy_take(copy, history);
    return copy;
}

void tick_copy_take(struct tick_copy *copy, const struct history *history)
{
    state_copy(copy->world, history->world);
    recorder_copy(&copy->recorder, &history->recorder);
    series_copy(&copy->series, &history->series);
    copy->probe = history->probe;
    copy->preset = history->scene.setup.preset;
    copy->end_tick = history->scene.end.tick;
    copy->applied = history->applied;
}

void tick_copy_destroy(struct tick_copy *copy)
{
    if (!copy)
        return;
    world_destroy(copy->world);
    recorder_free(&copy->recorder);
    free(copy);
}

void tick_copy_put_back(const struct tick_copy *copy, struct history *history)
{
    state_copy(history->world, copy->world);
    recorder_copy(&history->recorder, &copy->recorder);
    history_inspect(history, history->probe.kind, history->probe.id);
    if (history->probe.kind == copy->probe.kind && history->probe.id == copy->probe.id)
        history->probe = copy->probe;
    history_resume(history, copy->applied);
}
