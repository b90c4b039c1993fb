#include "live/slot.h"

static void forget_failure(struct slot *slot)
{
    slot->failed_tick = slot->unplayed_goal = 0;
    inputs_free(&slot->unplayed);
}

void slot_drop_second(struct slot *slot)
{
    tick_copy_destroy(slot->second.shown);
    versus_run_destroy(slot->second.run);
    slot->second = (struct second_world){.view = slot->second.view};
}

void slot_adopt(struct slot *slot, struct history *history, const struct settings *asked)
{
    struct tick_copy *shown = tick_copy_create(history);
    slot_drop_second(slot);
    tick_copy_destroy(slot->shown);
    history_destroy(slot->history);
    slot->shown = shown;
    slot->history = history;
    history->script = &slot->path;
    slot->goal = history->goal;
    slot->wanted = slot->started = *asked;
    slot->from_scene = false;
    slot->last_notice = NULL;
    forget_failure(slot);
}

void slot_publish(struct slot *slot)
{
    tick_copy_take(slot->shown, slot->history);
    slot->goal = slot->history->goal;
}

struct settings slot_with_wanted(const struct slot *slot, struct settings settings)
{
    const struct param *param;
    for (int i = 0; (param = demo_param(slot->demo, i)); i++)
        if (param->flags & PARAM_RESTART)
            settings.value[i] = slot->wanted.value[i];
    return settings;
}

struct settings slot_defaults(const struct slot *slot)
{
    struct settings defaults;
    struct text error;
    settings_init(&defaults, slot->demo, slot->shown ? slot->shown->preset : NULL, &error);
    return defaults;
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
    forget_failure(slot);
    return true;
}

void slot_saved(struct slot *slot, unsigned work)
{
    if (!history_has_later_edits(slot->history))
        slot->unsaved &= ~work;
}

void slot_return_cursor(struct slot *slot)
{
    slot->cursor_free = slot->inspecting = slot->following = false;
}

struct agent slot_inspected(const struct slot *slot, const struct world *world)
{
    const struct probe *probe = &slot->shown->probe;
    return slot->inspecting ? world_find(world, probe->kind, probe->id) : (struct agent){0};
}

struct cell slot_cursor(const struct slot *slot, const struct world *world)
{
    if (!slot->cursor_free)
        return world->target;
    const struct agent agent = slot_inspected(slot, world);
    return slot->following && agent.herd ? herd_cell(agent.herd, agent.index) : slot->cursor;
}

void slot_free(struct slot *slot)
{
    tick_copy_destroy(slot->shown);
    history_destroy(slot->history);
    view_free(&slot->view);
    slot_drop_second(slot);
    view_free(&slot->second.view);
    inputs_free(&slot->path);
    log_free(&slot->ghosts);
    forget_failure(slot);
    *slot = (struct slot){0};
}
