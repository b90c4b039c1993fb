#include "sim/replay.h"

#include "base/memory.h"
#include "sim/tick.h"

#include <stdlib.h>

void inputs_add(struct inputs *inputs, struct input input)
{
    inputs->items = grow(inputs->items, &inputs->capacity, inputs->count + 1, sizeof input);
    inputs->items[inputs->count++] = input;
}

void inputs_free(struct inputs *inputs)
{
    free(inputs->items);
    *inputs = (struct inputs){0};
}

int inputs_before(const struct inputs *inputs, int tick)
{
    return ticks_before(inputs->items, inputs->count, sizeof *inputs->items, tick);
}

static bool is_same(const struct input *a, const struct input *b)
{
    return a->tick == b->tick && a->type == b->type && cell_equal(a->cell, b->cell) &&
           a->kind == b->kind && a->id == b->id && a->param == b->param && a->value == b->value &&
           a->move == b->move;
}

int inputs_in_common(const struct inputs *a, const struct inputs *b)
{
    int count = 0;
    while (count < a->count && count < b->count && is_same(&a->items[count], &b->items[count]))
        count++;
    return count;
}

bool replay_apply_due(struct replay *replay, struct text *refusal)
{
    const struct inputs *inputs = replay->inputs;
    const int first = replay->next;
    while (replay->next < inputs->count && inputs->items[replay->next].tick == replay->world->tick)
        replay->next++;
    return replay->next == first ||
           input_apply_all(replay->world, inputs->items + first, replay->next - first, refusal);
}

struct replay replay_begin(struct world *world, const struct inputs *inputs)
{
    struct replay replay = {world, inputs, inputs_before(inputs, world->tick)};
    struct text refusal;
    replay_apply_due(&replay, &refusal);
    return replay;
}

bool replay_step(struct replay *replay)
{
    struct text refusal;
    if (!world_step(replay->world, NULL))
        return false;
    replay_apply_due(replay, &refusal);
    return !world_has_failed(replay->world);
}
