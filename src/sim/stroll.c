#include "sim/stroll.h"

#include "sim/world.h"

/* There is no way on from the goal itself, nor to one that has been walled off. */
static enum direction way_to_goal(struct world *world)
{
    if (!world->stroll.has_goal)
        return NO_DIRECTION;
    flood_from(&world->stroll_routes, &world->map, world->stroll.goal, ANY_LENGTH);
    return flood_downhill(&world->stroll_routes, &world->map, world->target);
}

static void choose_goal(struct world *world)
{
    struct flood *region = &world->stroll_routes;
    flood_from(region, &world->map, world->target, ANY_LENGTH);
    world->stroll.has_goal = region->count > 1;
    if (!world->stroll.has_goal)
        return;
    const struct dice dice = dice_for(world->seed, hash_string("target"), world->tick, 0);
    world->stroll.goal = cell_widen(region->order[1 + dice_below(dice, 0, region->count - 1)]);
}

void stroll_step(struct world *world)
{
    const float speed = world->settings.value[TARGET_SPEED];
    world->stroll.progress += speed;
    if (world->stroll.progress < TICKS_PER_SECOND)
        return;
    world->stroll.progress -= TICKS_PER_SECOND;

    if (!map_open(&world->map, world->target)) {
        world->target = map_nearest_open(&world->map, world->target);
        return;
    }
    if (way_to_goal(world) == NO_DIRECTION)
        choose_goal(world);
    world->target = cell_step(world->target, way_to_goal(world));
}
