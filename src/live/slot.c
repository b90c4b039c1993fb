#include "live/slot.h"

struct restart slot_as_it_is(const struct slot *slot)
{
    const struct scene *scene = &slot->history->scene;
    struct restart restart = {
        .seed = scene->seed, .preset = scene->preset, .settings = slot_world(slot)->settings};
    const struct param *param;
    for (int i = 0; (param = demo_param(slot->demo, i)); i++)
        if (param->flags & PARAM_RESTART)
            restart.settings.value[i] = slot->wanted.value[i];
    return restart;
}

struct settings slot_defaults(const struct slot *slot)
{
    struct settings defaults;
    struct text error;
    settings_init(&defaults, slot->demo, slot->history->scene.preset, &error);
    return defaults;
}

void slot_edited_map(const struct slot *slot, struct map *map)
{
    map_copy(map, &slot_world(slot)->map);
    map_drop_buried_starts(map);
}

bool slot_restart(struct slot *slot, const struct restart *restart, struct text *error)
{
    struct scene scene = {.demo = slot->demo,
                          .seed = restart->seed,
                          .preset = restart->preset,
                          .settings = restart->settings};
    if (restart->map)
        map_copy(&scene.map, restart->map);
    else
        slot_edited_map(slot, &scene.map);
    struct history *history = history_begin(&scene, KEEP_ALL, error);
    if (!history)
        return false;
    if (slot->history && !restart->map)
        history->probe =
            (struct probe){.kind = slot->history->probe.kind, .id = slot->history->probe.id};
    history_destroy(slot->history);
    slot->history = history;
    slot->wanted = slot->started = restart->settings;
    slot->from_scene = false;
    slot->last_notice = NULL;
    slot->unsaved &= restart->map ? UNSAVED_TUNING : UNSAVED_TUNING | UNSAVED_WALLS;
    if (restart->map) {
        slot->cursor_free = slot->following = false;
        view_free(&slot->view);
    }
    return true;
}

bool slot_input(struct slot *slot, struct input input, struct text *refusal)
{
    static const unsigned work_in[INPUT_TYPES] = {
        [INPUT_WALL] = UNSAVED_WALLS, [INPUT_FLOOR] = UNSAVED_WALLS,
        [INPUT_ADD] = UNSAVED_AGENTS, [INPUT_REMOVE] = UNSAVED_AGENTS,
        [INPUT_SET] = UNSAVED_TUNING,
    };
    if (!history_input(slot->history, input, refusal))
        return false;
    if (input_is_edit(&input))
        slot->unsaved |= work_in[input.type];
    slot->from_scene = false;
    return true;
}

void slot_saved(struct slot *slot, unsigned work)
{
    const struct history *history = slot->history;
    for (int i = history->applied; i < history->scene.input_count; i++)
        if (input_is_edit(&history->scene.inputs[i]))
            return;
    slot->unsaved &= ~work;
}

struct agent slot_inspected(const struct slot *slot)
{
    return world_find(slot_world(slot), slot->history->probe.kind, slot->history->probe.id);
}

struct cell slot_cursor(struct slot *slot)
{
    const struct agent agent = slot_inspected(slot);
    if (!slot->cursor_free)
        slot->cursor = slot_world(slot)->target;
    else if (slot->following && agent.herd)
        slot->cursor = herd_cell(agent.herd, agent.index);
    return slot->cursor;
}

void slot_free(struct slot *slot)
{
    history_destroy(slot->history);
    view_free(&slot->view);
    slot->history = NULL;
}
