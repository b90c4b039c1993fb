#include "sim/input.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "sim/game.h"
#include "sim/spawn.h"

#include <stdlib.h>

/* An agent that is in a cell, or claims it. */
struct occupant {
    int agent;
    int next; /* in the same cell and herd: an index into batch.occupants plus 1, or 0 */
};

struct herd_changes {
    bool *is_gone; /* for each agent up to the last that has gone */
    int flag_count, flag_capacity;
    uint32_t *gone; /* their indexes */
    int gone_count, gone_capacity;
    int *first;       /* the occupant of each site, as in occupant.next; NULL until a wall is due */
    int listed_count; /* how many agents have been looked for on the sites */
};

/*
 * Inputs that apply together. To walk a herd for each would take quadratic time, so removed agents
 * keep their places until the end, and one walk finds who stands where the walls are to go.
 */
struct batch {
    struct world *world;
    int input_count;
    struct herd_changes changes[MAX_HERDS];
    int gone_count;
    uint32_t *sites; /* the map's indexes of the cells that are to be walls, rising */
    int site_count;
    struct cell least, most; /* the corners of a box round the sites */
    struct occupant *occupants;
    int occupant_count, occupant_capacity;
};

static void find_sites(struct batch *batch, const struct input *inputs)
{
    const struct map *map = &batch->world->map;
    int count = 0, capacity = 0;
    batch->least = (struct cell){map->width, map->height};
    for (const struct input *input = inputs; input < inputs + batch->input_count; input++) {
        const struct cell cell = input->cell;
        if (input->type != INPUT_WALL || !map_contains(map, cell))
            continue;
        batch->sites = grow(batch->sites, &capacity, count + 1, sizeof *batch->sites);
        batch->sites[count++] = map_index(map, cell);
        batch->least =
            (struct cell){min_int(batch->least.x, cell.x), min_int(batch->least.y, cell.y)};
        batch->most = (struct cell){max_int(batch->most.x, cell.x), max_int(batch->most.y, cell.y)};
    }
    batch->site_count = sort_distinct_ids(batch->sites, count);
}

static int site_of(const struct batch *batch, struct cell cell)
{
    return find_id(batch->sites, batch->site_count, map_index(&batch->world->map, cell));
}

/* Lists an agent on each site that it is in or claims. A claim reaches only the next cells. */
static void list_occupant(struct batch *batch, int h, int agent)
{
    const struct herd *herd = &batch->world->herds[h];
    const struct behaviour *behaviour = herd->population->behaviour;
    const int reach = herd->kind->body == BODY_WALKS && behaviour->claims;
    const struct cell own = herd_cell(herd, agent), least = batch->least, most = batch->most;
    for (int y = max_int(own.y - reach, least.y); y <= min_int(own.y + reach, most.y); y++) {
        for (int x = max_int(own.x - reach, least.x); x <= min_int(own.x + reach, most.x); x++) {
            const struct cell cell = {x, y};
            const bool there =
                cell_equal(cell, own) || (reach && behaviour->claims(herd, agent, cell));
            const int site = there ? site_of(batch, cell) : NO_AGENT;
            if (site == NO_AGENT)
                continue;
            int *first = &batch->changes[h].first[site];
            batch->occupants = grow(batch->occupants, &batch->occupant_capacity,
                                    batch->occupant_count + 1, sizeof *batch->occupants);
            batch->occupants[batch->occupant_count++] = (struct occupant){agent, *first};
            *first = batch->occupant_count;
        }
    }
}

static bool is_gone(const struct batch *batch, int h, int agent)
{
    const struct herd_changes *changes = &batch->changes[h];
    return changes->is_gone && agent < changes->flag_count && changes->is_gone[agent];
}

/* Any agent of a herd that is still on a site, or NO_AGENT. */
static int occupant_of(struct batch *batch, int h, int site)
{
    struct herd_changes *changes = &batch->changes[h];
    if (!changes->first)
        changes->first = allocate(batch->site_count, sizeof *changes->first);
    int *first = &changes->first[site];
    while (changes->listed_count < batch->world->herds[h].count)
        list_occupant(batch, h, changes->listed_count++);
    for (; *first && batch->occupants; *first = batch->occupants[*first - 1].next)
        if (!is_gone(batch, h, batch->occupants[*first - 1].agent))
            return batch->occupants[*first - 1].agent;
    return NO_AGENT;
}

static void mark_gone(struct batch *batch, int h, int agent)
{
    struct herd_changes *changes = &batch->changes[h];
    changes->is_gone = grow(changes->is_gone, &changes->flag_capacity, agent + 1, sizeof(bool));
    while (changes->flag_count <= agent)
        changes->is_gone[changes->flag_count++] = false;
    changes->is_gone[agent] = true;
    changes->gone = grow(changes->gone, &changes->gone_capacity, changes->gone_count + 1,
                         sizeof *changes->gone);
    changes->gone[changes->gone_count++] = agent;
    batch->gone_count++;
}

static void finish(struct batch *batch)
{
    for (int h = 0; h < batch->world->herd_count; h++) {
        struct herd_changes *changes = &batch->changes[h];
        sort_distinct_ids(changes->gone, changes->gone_count);
        herd_remove(&batch->world->herds[h], (const int *)changes->gone, changes->gone_count);
        free(changes->is_gone);
        free(changes->gone);
        free(changes->first);
    }
    free(batch->sites);
    free(batch->occupants);
}

static int herd_number(const struct world *world, const struct kind *kind)
{
    int h = 0;
    while (world->herds[h].kind != kind)
        h++;
    return h;
}

static bool build_wall(struct batch *batch, struct cell cell, struct text *refusal)
{
    struct world *world = batch->world;
    const int site = site_of(batch, cell);
    for (int h = 0; h < world->herd_count; h++)
        if (world->herds[h].kind->body == BODY_WALKS && occupant_of(batch, h, site) != NO_AGENT)
            return FAIL(refusal, "a %s is in the way at %d,%d", world->herds[h].kind->name, cell.x,
                        cell.y);
    if (world->map.open_count == 1 && map_open(&world->map, cell))
        return FAIL(refusal, "that is the last cell of floor");

    map_set_wall(&world->map, cell, true);
    for (int h = 0; h < world->herd_count; h++)
        for (int agent; world->herds[h].kind->body == BODY_DRIFTS &&
                        (agent = occupant_of(batch, h, site)) != NO_AGENT;)
            mark_gone(batch, h, agent);
    for (int p = 0; p < world->population_count; p++)
        if (world->populations[p].behaviour->wall_built)
            world->populations[p].behaviour->wall_built(&world->populations[p], cell);
    return true;
}

static bool add_agent(struct batch *batch, const struct input *input, struct text *refusal)
{
    struct world *world = batch->world;
    if (input->kind->body != BODY_FLIES && !map_open(&world->map, input->cell))
        return FAIL(refusal, "the %s needs floor, and %d,%d is a wall", input->kind->name,
                    input->cell.x, input->cell.y);
    if (world_agent_count(world) - batch->gone_count >= MAX_AGENTS)
        return FAIL(refusal, "the limit is %s agents", text_count(MAX_AGENTS).chars);
    struct herd *herd = &world->herds[herd_number(world, input->kind)];
    const uint32_t id = herd->population->next_id;
    const int agent = herd->count;
    spawn_at(herd, (float)input->cell.x + 0.5F, (float)input->cell.y + 0.5F);
    if (!world_has_failed(world))
        return true;
    *refusal = world->failure.cause;
    world->failure = (struct failure){0};
    herd->population->next_id = id;
    herd->count = agent;
    return false;
}

static bool remove_agent(struct batch *batch, const struct input *input, struct text *refusal)
{
    const struct agent agent = world_find(batch->world, input->kind, input->id);
    const int h = agent.herd ? (int)(agent.herd - batch->world->herds) : 0;
    if (!agent.herd || is_gone(batch, h, agent.index))
        return FAIL(refusal, "there is no %s %u", input->kind->name, input->id);
    mark_gone(batch, h, agent.index);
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

static bool move_player(struct world *world, const struct input *input, struct text *refusal)
{
    world->stroll = (struct stroll){0};
    world->settings.value[TARGET_SPEED] = 0;
    if (input->type == INPUT_MOVE ? game_play(world, input->move) : game_put(world, input->cell))
        return true;
    *refusal = world->failure.cause;
    return false;
}

static bool apply(struct batch *batch, const struct input *input, struct text *refusal)
{
    struct world *world = batch->world;
    if (!map_contains(&world->map, input->cell))
        return FAIL(refusal, "%d,%d is off the map", input->cell.x, input->cell.y);
    switch (input->type) {
    case INPUT_TARGET:
    case INPUT_MOVE:
        return move_player(world, input, refusal);
    case INPUT_WALL:
        return build_wall(batch, input->cell, refusal);
    case INPUT_FLOOR:
        map_set_wall(&world->map, input->cell, false);
        return true;
    case INPUT_ADD:
        return add_agent(batch, input, refusal);
    case INPUT_REMOVE:
        return remove_agent(batch, input, refusal);
    default:
        return set_param(world, input, refusal);
    }
}

static bool apply_batch(struct world *world, const struct input *inputs, int count,
                        struct text *refusal)
{
    struct batch batch = {.world = world, .input_count = count};
    find_sites(&batch, inputs);
    bool ok = true;
    struct text later_refusal;
    for (int i = 0; i < count; i++)
        ok &= apply(&batch, &inputs[i], ok ? refusal : &later_refusal);
    finish(&batch);
    game_update_tally(world);
    return ok;
}

bool input_apply_all(struct world *world, const struct input *inputs, int count,
                     struct text *refusal)
{
    /* A catch may last only from one input to the next, and a game's move may remove agents. */
    const int together = world->tally || demo_game(world->demo) ? 1 : count;
    bool ok = true;
    struct text later_refusal;
    for (int i = 0; i < count; i += together)
        ok &= apply_batch(world, inputs + i, together, ok ? refusal : &later_refusal);
    return ok;
}

bool input_translate(struct input *input, const struct demo *from, const struct demo *to)
{
    if (input->kind)
        return (input->kind = demo_find_kind(to, input->kind->name)) != NULL;
    if (input->type == INPUT_MOVE)
        return demo_game(to) && game_find_move(to, game_move_name(from, input->move), &input->move);
    if (input->type != INPUT_SET)
        return true;
    input->param = demo_find_param(to, demo_param(from, input->param)->name);
    const struct param *param = input->param == NO_PARAM ? NULL : demo_param(to, input->param);
    return param && param_parse(param, param_format(param, input->value).chars, &input->value,
                                &(struct text){0});
}

bool input_apply(struct world *world, const struct input *input, struct text *refusal)
{
    return input_apply_all(world, input, 1, refusal);
}

bool input_is_edit(const struct input *input)
{
    return input->type != INPUT_TARGET && input->type != INPUT_MOVE &&
           !(input->type == INPUT_SET && input->param == TARGET_SPEED);
}

void input_apply_to_setup(struct setup *setup, const struct input *input)
{
    /* A scene that was edited by hand may hold inputs that its world refused. */
    if (input->type == INPUT_FLOOR || (input->type == INPUT_WALL && setup->map.open_count > 1))
        map_set_wall(&setup->map, input->cell, input->type == INPUT_WALL);
    else if (input->type == INPUT_SET)
        setup->settings.value[input->param] = input->value;
    else if (input->type == INPUT_TARGET || input->type == INPUT_MOVE)
        setup->settings.value[TARGET_SPEED] = 0;
}
