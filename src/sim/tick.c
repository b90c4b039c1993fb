#include "sim/tick.h"

#include "base/memory.h"
#include "sim/game.h"

int observed_agent(const struct observer *observer, const struct herd *herd)
{
    const struct probe *probe = observer->probe;
    return probe && probe->kind == herd->kind ? find_id(herd->id, herd->count, probe->id)
                                              : NO_AGENT;
}

void observe_event(struct observer *observer, struct event event)
{
    struct events *events = observer->events;
    if (!events)
        return;
    events->items = grow(events->items, &events->capacity, events->count + 1, sizeof event);
    events->items[events->count++] = event;
}

/* There is no way on from the goal itself, nor to one that has been walled off. */
static bool find_way_to_goal(struct world *world, enum direction *way)
{
    *way = NO_DIRECTION;
    if (!world->stroll.has_goal)
        return true;
    if (!flood_from(&world->stroll_routes, &world->map, world->stroll.goal, ANY_LENGTH))
        return false;
    *way = flood_downhill(&world->stroll_routes, &world->map, world->target);
    return true;
}

static bool choose_goal(struct world *world)
{
    struct flood *region = &world->stroll_routes;
    if (!flood_from(region, &world->map, world->target, ANY_LENGTH))
        return false;
    const struct dice dice = dice_for(world->seed, hash_string("target"), world->tick, 0);
    world->stroll.has_goal = region->count > 1;
    if (world->stroll.has_goal)
        world->stroll.goal = cell_widen(region->order[1 + dice_below(dice, 0, region->count - 1)]);
    return true;
}

static bool stroll_to(struct world *world, struct cell cell)
{
    const bool ok = game_put(world, cell);
    game_update_tally(world);
    return ok;
}

/* The target goes along shortest routes, to one random cell of its region after another. */
static bool stroll(struct world *world)
{
    world->stroll.progress += world->settings.value[TARGET_SPEED];
    if (world->stroll.progress < TICKS_PER_SECOND)
        return true;
    world->stroll.progress -= TICKS_PER_SECOND;

    if (!map_open(&world->map, world->target))
        return stroll_to(world, map_nearest_open(&world->map, world->target));
    enum direction way;
    if (!find_way_to_goal(world, &way) ||
        (way == NO_DIRECTION && !(choose_goal(world) && find_way_to_goal(world, &way))))
        return false;
    return stroll_to(world, cell_step(world->target, way));
}

bool world_step(struct world *world, struct observer *observer)
{
    struct observer nobody = {0};
    observer = observer ? observer : &nobody;
    world->tick++;
    struct probe *probe = observer->probe;
    if (probe && probe->decision.tick == 0)
        *probe = (struct probe){.kind = probe->kind, .id = probe->id};
    const bool takes_turn = probe && world_find(world, probe->kind, probe->id).herd;

    if (world->settings.value[TARGET_SPEED] > 0 && !stroll(world))
        return false;
    world->declared.happened = false;
    for (int h = 0; world->tally && h < world->herd_count; h++)
        world->tally->declared[h].count = 0;
    for (struct population *population = world->populations;
         population < world->populations + world->population_count; population++) {
        world->uses |= USES_ANYTHING & ~population->behaviour->ignores;
        if (!population->behaviour->step(population, observer))
            return false;
    }
    game_update_tally(world);

    const struct agent agent =
        takes_turn ? world_find(world, probe->kind, probe->id) : (struct agent){0};
    if (agent.herd && agent.herd->population->behaviour->explain)
        agent.herd->population->behaviour->explain(agent.herd, agent.index, probe->note,
                                                   &probe->why);
    return true;
}

int ticks_before(const void *rows, int count, size_t row_size, int tick)
{
    int first = 0;
    for (int end = count; first < end;) {
        const int middle = first + (end - first) / 2;
        if (*(const int *)((const char *)rows + row_size * middle) < tick)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}
