#include "history/rerun.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"

#include <stdlib.h>

/* The index in `to` of a parameter of `from`, if it takes the value; else NO_PARAM. */
static int same_param(const struct demo *from, int index, float value, const struct demo *to)
{
    const int found = demo_find_param(to, demo_param(from, index)->name);
    const struct param *param = found == NO_PARAM ? NULL : demo_param(to, found);
    return param && param_parse(param, param_format(param, value).chars, &value, &(struct text){0})
               ? found
               : NO_PARAM;
}

int playlist_add(struct playlist *list, const struct input *inputs, int count,
                 const struct demo *from, const struct demo *to)
{
    int unnamed = 0;
    for (int i = 0; i < count; i++) {
        struct input input = inputs[i];
        if (input.kind)
            input.kind = demo_find_kind(to, input.kind->name);
        if (input.type == INPUT_SET)
            input.param = same_param(from, input.param, input.value, to);
        if (input.param == NO_PARAM || (inputs[i].kind && !input.kind)) {
            unnamed++;
            continue;
        }
        list->inputs = grow(list->inputs, &list->capacity, list->count + 1, sizeof input);
        list->inputs[list->count++] = input;
    }
    return unnamed;
}

void playlist_free(struct playlist *list)
{
    free(list->inputs);
    *list = (struct playlist){0};
}

void settings_carry_over(const struct setup *from, struct setup *to)
{
    struct settings defaults;
    struct text error;
    settings_init(&defaults, from->demo, from->preset, &error);
    for (int i = 0; demo_param(from->demo, i); i++) {
        const float value = from->settings.value[i];
        const int index = same_param(from->demo, i, value, to->demo);
        if (value != defaults.value[i] && index != NO_PARAM)
            to->settings.value[index] = value;
    }
}

static bool play_to(struct history *history, int tick, int last)
{
    for (history_seek(history, tick); history_seeking(history);) {
        if (!history_advance(history))
            return false;
        task_report((double)history->world->tick / max_int(last, 1));
    }
    return true;
}

static bool play_until(struct history *history, struct rerun *rerun, int limit)
{
    const struct playlist *list = rerun->list;
    const int last = min_int(
        max_int(list->goal, list->count > 0 ? list->inputs[list->count - 1].tick : 0), limit);
    rerun->refused_edits = 0;
    for (rerun->played = 0;
         rerun->played < list->count && list->inputs[rerun->played].tick <= limit;
         rerun->played++) {
        const struct input *input = &list->inputs[rerun->played];
        if (!play_to(history, input->tick, last))
            return false;
        if (!history_input(history, *input, &(struct text){0}))
            rerun->refused_edits += input_is_edit(input);
    }
    return play_to(history, min_int(list->goal, limit), last);
}

struct history *rerun_play(struct rerun *rerun)
{
    /* A failure tears the history, so it is then played once more, and stopped in time. */
    for (int limit = MAX_TICKS;; limit = rerun->failed_tick - 1) {
        struct scene scene = {.setup = *rerun->setup};
        struct text error;
        map_copy(&scene.setup.map, &rerun->setup->map);
        struct history *history = history_begin(&scene, KEEP_ALL, &error);
        if (!history) {
            rerun->failure = (struct failure){.cause = error};
            return NULL;
        }
        history_set_budget(history, rerun->snapshot_budget, 1);
        history_inspect(history, rerun->inspected_kind, rerun->inspected_id);
        if (play_until(history, rerun, limit))
            return history;
        rerun->failure = history->world->failure;
        rerun->failed_tick = history->world->tick;
        history_destroy(history);
        if (!rerun->failure.cause.chars[0])
            return NULL;
    }
}
