#include "sim/input.h"

#include "sim/spawn.h"

static struct herd *herd_of(struct world *world, const struct kind *kind)
{
    struct herd *herd = world->herds;
    while (herd->kind != kind)
        herd++;
    return herd;
}

static bool in_the_way(const struct herd *herd, struct cell cell)
{
    const struct behaviour *behaviour = herd->population->behaviour;
    for (int i = 0; herd->kind->body == BODY_WALKS && i < herd->count; i++)
        if (cell_equal(herd_cell(herd, i), cell) ||
            (behaviour->claims && behaviour->claims(herd, i, cell)))
            return true;
    return false;
}

static bool build_wall(struct world *world, struct cell cell, struct text *refusal)
{
    for (int h = 0; h < world->herd_count; h++)
        if (in_the_way(&world->herds[h], cell))
            return FAIL(refusal, "a %s is in the way at %d,%d", world->herds[h].kind->name, cell.x,
                        cell.y);
    if (world->map.open_count == 1 && map_open(&world->map, cell))
        return FAIL(refusal, "that is the last cell of floor");

    map_set_wall(&world->map, cell, true);
    for (struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++)
        for (int i = herd->count - 1; herd->kind->body == BODY_DRIFTS && i >= 0; i--)
            if (cell_equal(herd_cell(herd, i), cell))
                herd_remove(herd, &i, 1);
    for (int p = 0; p < world->population_count; p++)
        if (world->populations[p].behaviour->wall_built)
            world->populations[p].behaviour->wall_built(&world->populations[p], cell);
    return true;
}

static bool add_agent(struct world *world, const struct input *input, struct text *refusal)
{
    if (input->kind->body != BODY_FLIES && !map_open(&world->map, input->cell))
        return FAIL(refusal, "a %s needs floor, and %d,%d is a wall", input->kind->name,
                    input->cell.x, input->cell.y);
    if (world_agent_count(world) >= MAX_AGENTS)
        return FAIL(refusal, "the limit is %s agents", text_count(MAX_AGENTS).chars);
    spawn_at(herd_of(world, input->kind), (float)input->cell.x + 0.5F, (float)input->cell.y + 0.5F);
    return true;
}

static bool remove_agent(struct world *world, const struct input *input, struct text *refusal)
{
    const struct agent agent = world_find(world, input->kind, input->id);
    if (!agent.herd)
        return FAIL(refusal, "there is no %s %u", input->kind->name, input->id);
    herd_remove(herd_of(world, input->kind), &agent.index, 1);
    return true;
}

static bool set_param(struct world *world, const struct input *input, struct text *refusal)
{
    const struct param *param = demo_param(world->demo, input->param);
    if (param->flags & PARAM_RESTART)
        return FAIL(refusal, "%s changes only at a restart", param->name);
    struct settings changed = world->settings;
    changed.value[input->param] = input->value;
    if (!settings_check(&changed, world->demo, refusal))
        return false;
    world->settings = changed;
    return true;
}

bool input_apply(struct world *world, const struct input *input, struct text *refusal)
{
    if (!map_contains(&world->map, input->cell))
        return FAIL(refusal, "%d,%d is off the map", input->cell.x, input->cell.y);
    switch (input->type) {
    case INPUT_TARGET:
        world->target = input->cell;
        world->stroll = (struct stroll){0};
        world->settings.value[TARGET_SPEED] = 0;
        return true;
    case INPUT_WALL:
        return build_wall(world, input->cell, refusal);
    case INPUT_FLOOR:
        map_set_wall(&world->map, input->cell, false);
        return true;
    case INPUT_ADD:
        return add_agent(world, input, refusal);
    case INPUT_REMOVE:
        return remove_agent(world, input, refusal);
    default:
        return set_param(world, input, refusal);
    }
}

bool input_is_edit(const struct input *input)
{
    return input->type != INPUT_TARGET &&
           !(input->type == INPUT_SET && input->param == TARGET_SPEED);
}
