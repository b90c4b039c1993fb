#include "history/rerun.h"

#include "base/numbers.h"
#include "base/task.h"

int inputs_translate(struct inputs *list, const struct inputs *more, const struct demo *from,
                     const struct demo *to)
{
    const int all = list->count + more->count;
    for (int i = 0; i < more->count; i++) {
        struct input input = more->items[i];
        if (input_translate(&input, from, to))
            inputs_add(list, input);
    }
    return all - list->count;
}

void settings_carry_over(const struct setup *from, struct setup *to)
{
    struct settings defaults;
    struct text error;
    settings_init(&defaults, from->demo, from->preset, &error);
    for (int i = 0; demo_param(from->demo, i); i++) {
        struct input set = {.type = INPUT_SET, .param = i, .value = from->settings.value[i]};
        if (set.value != defaults.value[i] && input_translate(&set, from->demo, to->demo))
            to->settings.value[set.param] = set.value;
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

struct history *rerun_play(struct rerun *rerun)
{
    const struct inputs *inputs = rerun->inputs;
    const int last_input = inputs->count > 0 ? inputs->items[inputs->count - 1].tick : 0;
    /* A step that fails spoils the history, so it is then played once more, and stopped in time. */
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
        history_follow(history, inputs);
        const int last = min_int(max_int(rerun->goal, last_input), limit);
        if (play_to(history, last, last) && play_to(history, min_int(rerun->goal, limit), last))
            return history;
        rerun->failure = history->world->failure;
        rerun->failed_tick = history->world->tick;
        history_destroy(history);
        if (!rerun->failure.cause.chars[0])
            return NULL;
    }
}
